//! Everything in a page that is not the picture.

use serde_json::{Value, json};
use strum::VariantArray;

use crate::app::{App, Layer, View};
use crate::export::svg::hex;
use crate::text::{Lang, count, safe};
use crate::ui::{Drawn, Heading, Speech, Theme, prompting, view_name};

/// More nodes and points than this are not read out one by one.
const MOST_DESCRIBED: usize = 12;

/// What is said of the moment that has been drawn.
pub fn words(app: &App, drawn: &Drawn) -> Value {
    let mut speech = Speech::of(app, app.results().as_ref());
    let texts = speech.lines.iter_mut().chain(&mut speech.verdict).map(|(text, _)| text);
    for text in texts.chain(speech.answers.iter_mut().map(|(text, _)| text)) {
        *text = Vec::from_iter(text.lines().map(safe)).join("\n");
    }
    let prompt = match app.layer() {
        Layer::Prompt(prompt) => {
            let ((label, advice), line) = (prompting(app, prompt), prompt.input.value());
            let units = |bytes: usize| line[..bytes].encode_utf16().count();
            let chosen = prompt
                .mistake
                .as_ref()
                .map_or(prompt.typed().len()..prompt.typed().len(), |(bytes, _)| bytes.clone());
            let advice = prompt.mistake.as_ref().map_or(advice, |(_, words)| words.clone());
            json!({ "label": label, "line": line, "from": units(chosen.start), "to": units(chosen.end), "advice": safe(&advice), "wrong": prompt.mistake.is_some() })
        }
        Layer::Picture | Layer::Holding(_) | Layer::Help { .. } | Layer::Menu { .. } => Value::Null,
    };
    let heading = Heading::of(app);
    json!({
        "title": heading.as_ref().map(|heading| safe(&heading.title)),
        "place": heading.as_ref().map(|heading| &heading.place),
        "speech": speech,
        "picked": app.player().and_then(|player| player.picked().filter(|_| player.slide().revealed)),
        "description": safe(&description(app, drawn)),
        "explanation": drawn.explanation.as_deref().map(safe),
        "prompt": prompt,
        "practising": app.practice().is_some(),
        "next": app.open_practice().map(|it| if it.typed.is_empty() { "show_answer" } else { "check" }),
    })
}

/// The picture, for someone who cannot see it. It tells no more than the picture does.
fn description(app: &App, drawn: &Drawn) -> String {
    let (lang, state) = (app.lang(), app.state());
    let (cluster, keys) = (&state.setup().cluster, state.setup().keys.len() as u64);
    let up = lang.nodes_up(cluster.up().count(), cluster.len());
    let mut parts =
        vec![lang.picture_of(view_name(state.view, lang), cluster.scheme(), up, lang.keys(keys))];
    parts.extend(drawn.meanings.iter().cloned());
    if let Some(census) =
        app.results().map(|it| &it.analysis.ours.after).filter(|_| state.view == View::Ring)
    {
        let ring =
            census.placement().ring().filter(|ring| (1..=MOST_DESCRIBED).contains(&ring.len()));
        let points = ring
            .iter()
            .flat_map(|ring| ring.points())
            .map(|it| lang.is_at(cluster[it.node].tag(), count(it.position.0.into())));
        let pins = state.pins.iter().map(|key| {
            lang.is_at(format!("“{key}”"), count(census.position(key.as_bytes()).0.into()))
        });
        let places = Vec::from_iter(points.chain(pins));
        parts.extend((!places.is_empty()).then(|| lang.sentence(lang.list(&places))));
    }
    lang.join(&parts)
}

/// The page's language, colours and the names of its buttons.
pub fn frame_of(lang: Lang, theme: &Theme) -> Value {
    let colours = [
        ("paper", theme.paper),
        ("text", theme.text),
        ("muted", theme.muted),
        ("faint", theme.faint),
        ("accent", theme.accent),
        ("good", theme.good),
        ("bad", theme.bad),
    ];
    let mut names =
        serde_json::Map::from_iter(lang.controls().map(|(id, name)| (id.into(), name.into())));
    names.extend(
        View::VARIANTS
            .iter()
            .enumerate()
            .map(|(index, &view)| (format!("view{index}"), view_name(view, lang).into())),
    );
    json!({
        "lang": lang.tag(),
        "dark": theme.paper.is_dark(),
        "colours": Value::from_iter(colours.map(|(name, colour)| (name, hex(colour)))),
        "names": names,
    })
}
