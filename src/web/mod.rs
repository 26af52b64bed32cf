//! The second front end: the same app in a web page. It runs in a worker, which is given messages
//! and gives back frames; `script/app.js` is the page's end of that.

mod buttons;
mod files;
mod frame;
mod input;
mod menu;

use std::time::Duration;

use strum::VariantArray;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::app::practice::SEEDS;
use crate::app::{
    Action, App, Command, Effect, Lab, Layer, Notice, Setup, Shade, Show, StudyRecord, link,
};
use crate::engine::Progress;
use crate::export;
use crate::export::page::{self, Words, packed};
use crate::paint::svg::{self, Vector};
use crate::paint::{Look, Theme};
use crate::scene::{LINE, Scene, Size};
use crate::text::{Lang, shorten};
use crate::views::{self, Tone};
use files::{Files, Work};
use frame::{Frame, PromptField, Reply, SettingRow, SliderField};
use input::{Input, Message};
use menu::Menu;

/// The lab stops at its first result after so many milliseconds, to let input in.
const SLICE: f64 = 12.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

#[wasm_bindgen]
pub struct Page {
    app: App,
    lab: Lab,
    files: Files,
    /// The room for the picture, in a scene's units.
    size: Size,
    scene: Scene,
    /// The picture that the page was last given.
    svg: String,
    /// The language and theme that the page was last told of.
    framed: Option<(Lang, Shade)>,
    /// The address, and whether anything that may change it has happened since it was worked out.
    link: String,
    is_link_stale: bool,
    /// Names and packed contents.
    downloads: Vec<(String, String)>,
    /// Whether the page is in another site's frame or sandbox, which may drop downloads unseen.
    is_guest: bool,
    /// It has none when a site writes it straight into a frame.
    has_address: bool,
    /// What the page has asked for, in the order of asking.
    replies: Vec<Reply>,
    /// Whether a node has just been pressed, so that its own buttons are offered.
    has_node_menu: bool,
    /// The record that is in the browser's storage, as far as is known here.
    kept: StudyRecord,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(chinese: bool, shade: usize, is_guest: bool, has_address: bool) -> Self {
        let lang = if chinese { Lang::Zh } else { Lang::En };
        let app = App::new(Setup::usual(), lang, Shade::VARIANTS[shade % Shade::VARIANTS.len()]);
        Self {
            app,
            lab: Lab::default(),
            files: Files::default(),
            size: Size::new(100.0, 50.0),
            scene: Scene::default(),
            svg: String::new(),
            framed: None,
            link: String::new(),
            is_link_stale: true,
            downloads: vec![],
            is_guest,
            has_address,
            replies: vec![],
            has_node_menu: false,
            kept: StudyRecord::default(),
        }
    }

    /// `message` is JSON. `bytes` are a file's, if it tells of one.
    pub fn send(&mut self, message: &str, bytes: &[u8]) {
        // Only a stored record that has been damaged can fail to be read.
        let Ok(message) = serde_json::from_str(message) else { return };
        // A drag only previews. It is the lift that makes a change.
        self.is_link_stale |= !matches!(
            message,
            Message::Tick(_) | Message::Input(Input::Hover(..) | Input::Drag(..))
        );
        let is_press = matches!(message, Message::Input(Input::Down(..)));
        if !matches!(
            message,
            Message::Tick(_)
                | Message::Size(..)
                | Message::Recall(_)
                | Message::Input(Input::Hover(..) | Input::Drag(..) | Input::Lift(()))
        ) {
            self.has_node_menu = false;
        }
        let outcome = match message {
            Message::Size(width, height) => {
                self.size = Size::new(width, height);
                Ok(vec![])
            }
            Message::Tick(milliseconds) => {
                Ok(vec![Action::Tick(Duration::from_secs_f64(milliseconds.max(0.0) / 1000.0))])
            }
            Message::Link(link) => self.follow(&link),
            Message::File(file) => self.files.open(&file, bytes, self.app.lang()),
            Message::Guess(()) => self.reply(Reply::Guess(files::guess(bytes))),
            Message::Copy(()) => {
                let work = Work::of(&self.app, &mut self.files.shelf);
                self.reply(Reply::Work(work))
            }
            Message::Saved(name) => Ok(vec![Action::Notify(self.downloaded(&name))]),
            Message::Dropped(()) => {
                self.files.forget_side_files();
                Ok(vec![])
            }
            Message::Lesson(index) => Ok(Vec::from_iter(self.files.lesson(index))),
            Message::Recall(record) => {
                self.kept = record.clone();
                Ok(vec![Action::Recall(record)])
            }
            Message::Input(input) => Ok(Vec::from_iter(input.action(&self.app, &self.scene))),
        };
        for action in outcome.unwrap_or_else(|words| vec![Action::Notify(Notice::Problem(words))]) {
            self.has_node_menu |=
                is_press && selects(&action) && self.app.unanswered_practice().is_none();
            self.act(action);
        }
    }

    /// Does a slice of the lab's work, and returns the frame as JSON.
    pub fn frame(&mut self) -> String {
        let is_complete = |app: &App| app.results().is_some_and(|results| results.complete);
        if !is_complete(&self.app) {
            let progress = Progress::new();
            let start = now();
            // The slider's knob must not wait for the trials of its chart.
            let has_just_moved = self.app.state().has_chart() && self.app.results().is_none();
            let slice = if has_just_moved { 0.0 } else { SLICE };
            self.lab.work_out(&self.app.state().request(), &progress, |_| {
                if now() - start >= slice {
                    progress.cancel();
                }
            });
            self.app.update(Action::Found(Box::new(self.lab.findings().clone())));
        }
        if std::mem::take(&mut self.is_link_stale) {
            self.link = link::of(&self.app, &mut self.files.shelf);
        }
        let app = &self.app;
        let theme = Theme::new(app.shade(), Look::default());
        self.scene =
            views::picture(app, &Vector::Live, views::scrolling_size(app, self.size).to_rect());
        let shown = std::mem::replace(&mut self.svg, svg::paint(&self.scene, &theme));
        let look = Some((app.lang(), app.shade()));
        let kept = std::mem::replace(&mut self.kept, app.record().clone());
        let is_new_look = std::mem::replace(&mut self.framed, look) != look;
        let words = Words::of(app, &self.scene);
        let node = if self.has_node_menu { app.state().selected() } else { None };
        let frame = Frame {
            look: is_new_look.then(|| page::Look::new(app.lang(), &theme)),
            picture: (shown != self.svg).then_some(&self.svg),
            record: (kept != self.kept).then_some(&self.kept),
            shade: app.shade() as usize,
            cursor: input::cursor(app, &self.scene),
            grips: input::grips(&self.scene),
            slider: SliderField::of(app, &self.scene),
            untouched: is_untouched(app, &words),
            words,
            prompt: PromptField::of(app),
            buttons: buttons::all(app, self.has_address),
            what_if: app.what_if().map(|what_if| what_if.title(app.lang())),
            node: node.map(|node| shorten(&node.name, 24)),
            settings: SettingRow::all(app),
            menu: matches!(app.layer(), Layer::Menu { .. })
                .then(|| Menu::of(app, &self.files.shelf)),
            help: matches!(app.layer(), Layer::Help).then(|| input::help(app.lang())),
            answering: app.unanswered_practice().is_some(),
            link: &self.link,
            caveats: link::caveats(&self.link, app.lang()),
            replies: std::mem::take(&mut self.replies),
            downloads: std::mem::take(&mut self.downloads),
            playing: app.next_tick().is_some(),
            working: !is_complete(app),
        };
        serde_json::to_string(&frame).expect("its maps have text for keys")
    }
}

/// Whether the user has done nothing yet, and there is nothing that they must be told.
fn is_untouched(app: &App, words: &Words) -> bool {
    let is_notice = |(_, tone): &(String, Tone)| matches!(tone, Tone::Problem | Tone::Advice);
    app.is_exploring()
        && !app.session().can_undo()
        && app.chosen_setting().is_none()
        && !words.speech.lines.iter().any(is_notice)
}

fn selects(action: &Action) -> bool {
    matches!(action, Action::Do(commands) if matches!(commands[..], [Command::Show(Show::Select(_))]))
}

impl Page {
    fn reply(&mut self, reply: Reply) -> Result<Vec<Action>, String> {
        self.replies.push(reply);
        Ok(vec![])
    }

    fn follow(&mut self, link: &str) -> Result<Vec<Action>, String> {
        self.app = link::open(link, &self.app, &self.files.shelf)?;
        Ok(vec![])
    }

    /// A browser does not tell a page whether a download was allowed.
    fn downloaded(&self, names: &str) -> Notice {
        let lang = self.app.lang();
        Notice::Info(if self.is_guest {
            lang.download_asked(names)
        } else {
            lang.downloaded(names)
        })
    }

    fn act(&mut self, action: Action) {
        let saved = match self.app.update(action) {
            Some(Effect::SaveLesson) => files::lesson_of(&self.app),
            Some(Effect::SaveScreen) => {
                // A slide has its words too.
                let rows = (self.size.height / LINE) as u16 + 6;
                let slide = export::still(&self.app, (self.size.width as u16, rows));
                Ok(vec![("ringlab-screen.svg".into(), packed(slide.as_bytes()))])
            }
            Some(Effect::Practise) => {
                return self.act(Action::Practise((random() * SEEDS as f64) as u64));
            }
            Some(Effect::Graphics(_)) => Err(self.app.lang().graphics_in_page()),
            Some(Effect::Quit | Effect::Suspend | Effect::Repaint) | None => return,
        };
        let lang = self.app.lang();
        let notice = saved.map_or_else(Notice::Problem, |files| {
            let names = lang.list(&Vec::from_iter(files.iter().map(|(name, _)| name)));
            self.downloads.extend(files);
            self.downloaded(&names)
        });
        self.app.update(Action::Notify(notice));
    }
}
