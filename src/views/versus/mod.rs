//! View 2: the scheme beside `hash % N`, with the same keys and the same change.

mod streams;
mod table;

use super::headline::Headline;
use super::panels::answer;
use super::panels::stacks::Panel;
use super::pictures::legend::{self, LegendEntry};
use super::subject::Beats;
use super::worked::Worked;
use super::{Subject, layout};
use crate::app::{App, Results, Rival};
use crate::scene::{Align, Board, Cut, Ground, Ink, LINE, Need, Rect, Text};
use crate::text::{Lang, count};

/// The ribbons stand beside the stacks where they can have so much of the width.
const RIBBONS: f64 = 15.0;
/// With fewer rows in a grid, the name of a side stands beside its figure, and not above it.
const TITLED_ROWS: usize = 19;

pub fn lay_out(board: &mut Board, area: Rect, app: &App, results: &Results) {
    let analysis = results.analysis;
    // What the two sides moved is the subject here, whatever the Ring view is looking at. Where
    // `hash % N` cannot make the change, they are compared at rest.
    let subject = |transition| {
        let subject = Subject::new(app, analysis, transition);
        let shows_change = subject.transition.before.is_some() && analysis.has_rival();
        let beats = if shows_change { subject.beats } else { Beats::at(1.0) };
        Subject { shows_change, beats, ..subject }
    };
    let ours = subject(&analysis.ours);
    let key = Worked::key_for_both(&ours, results.modulo);
    let modulo = results.modulo.map(subject);

    let mut area = board.snap(area.centred(area.height() * 3.0, layout::tallest(board, area)));
    let headline = Headline::need(board, area);
    let margin = if area.width() >= 100.0 { 3.0 } else { 1.0 };
    let [half, _] = area.pair().map(|half| half.padded(margin, 0.0));
    // Names need no legend, and the headline makes do with two rows sooner than they turn into dots.
    let panel = Panel::fit(board, half.width(), &ours, modulo.as_ref());
    let names = panel.and_then(|panel| panel.height_for_names(board, half.height() - 2.0 * LINE));
    let has_names = names.is_some();
    let foot = if has_names { None } else { board.take_foot(area.pair()[1]) };
    let has_row = !has_names && foot.is_none();
    let below = area.take_bottom(if has_row { LINE + board.measures.air } else { 0.0 });
    // The two sides are of one size, so that their stacks are packed alike.
    let [left, right] = area.pair();
    let halves = [left, right.with_size(left.size())].map(|half| half.padded(margin, 0.0));
    let side = |subject, peer, rival| {
        let total =
            results.total.and_then(|total| answer::in_all(subject, total, rival, board.lang));
        Side { subject, peer, key: key.as_deref(), total, headline, names }
    };
    let left = side(&ours, modulo.as_ref(), Rival::Ours);
    let other = modulo.as_ref().map(|modulo| side(modulo, Some(&ours), Rival::Modulo));
    let entries = left.lay_out(board, halves[0]);
    match other {
        Some(side) => drop(side.lay_out(board, halves[1])),
        None => layout::waiting(board, right),
    }
    legend::lay_out(
        board,
        foot.unwrap_or(below.centred(below.width(), LINE)),
        Align::Centre,
        entries,
    );
}

struct Side<'a> {
    subject: &'a Subject<'a>,
    peer: Option<&'a Subject<'a>>,
    /// The one that is worked.
    key: Option<&'a str>,
    /// The note of what a row of changes moved.
    total: Option<Text>,
    headline: Need,
    /// The height of the stacks, if they are of names.
    names: Option<f64>,
}

impl Side<'_> {
    /// Returns the legend's entries.
    fn lay_out(&self, board: &mut Board, area: Rect) -> Vec<LegendEntry> {
        let subject = self.subject;
        let has_table = table::fits(board, area, subject);
        let has_names = self.names.is_some();
        let has_ribbons = board.draws_curves() && subject.shows_change && !has_names;
        let fit =
            |width| if has_table { None } else { Panel::fit(board, width, subject, self.peer) };
        let ribbons = (area.width() * 0.3).max(RIBBONS);
        let beside =
            fit(area.width() - ribbons - 2.0).filter(|it| has_ribbons && !it.is_staggered());
        let is_beside = beside.is_some();
        let panel = beside.or_else(|| fit(area.width()));

        let body = match (&panel, self.names) {
            (Some(_), Some(height)) => Need::needed("stacks", height),
            (Some(panel), None) => {
                let [least, good] = panel.heights(board);
                Need::needed("stacks", least).wishing(good)
            }
            (None, _) if has_table => table::need(subject),
            (None, _) => Need::needed("flows", 4.0 * LINE),
        };
        // A class's names say it all, unless one of them is pinned.
        let key = if has_names && subject.pins.is_empty() { None } else { self.key };
        let mut headline = headline(subject, board.lang).note(self.total.clone());
        let name = Text::bold(title(subject, board.lang), headline.figure[0].ink);
        let name = name.sized(board.measures.largest_type);
        let title = Need::useful("title", LINE * name.lettering.size);
        let needs = [
            title.when(area.rows() >= TITLED_ROWS || !board.measures.has_grid),
            self.headline,
            board.gap(),
            Need::useful("working", 2.0 * LINE + 2.0 * board.measures.air).when(key.is_some()),
            body.growing(),
            Need::useful("ribbons", 5.0 * LINE)
                .wishing(7.0 * LINE)
                .when(has_ribbons && panel.is_some() && !is_beside),
        ];
        let [title, Some(top), _, working, Some(mut body), below] = board.column(area, needs)
        else {
            return vec![];
        };
        board.tell(board.lang.sentence(name.words.clone()));
        match title {
            Some(row) => drop(board.write(row, Align::Left, name)),
            None => headline.title = Some(name.on(Ground::Chip).sized(1.0)),
        }
        headline.lay_out(board, top);
        let worked = key.map(|key| Worked::new(subject, key));
        if let Some((mut area, worked)) = working.zip(worked.as_ref()) {
            let size = board.measures.type_for(area.height() / 2.0 + 0.4);
            for line in worked.lines(subject, board.lang) {
                let texts = line.into_iter().map(|text| text.sized(size).optional());
                board.row(area.take_top(LINE + board.measures.air), Align::Left, texts);
            }
            worked.tell(board, subject);
        }
        let Some(panel) = panel else {
            if has_table {
                table::lay_out(board, body, subject);
            } else {
                streams::lay_out(board, body, subject);
            }
            return vec![];
        };
        if let Some(area) = below.or_else(|| is_beside.then(|| body.take_right(ribbons))) {
            streams::lay_out(board, area, subject);
        }
        body.take_right(if is_beside { 2.0 } else { 0.0 });
        panel.lay_out(board, body)
    }
}

fn title(subject: &Subject, lang: Lang) -> String {
    let cluster = subject.cluster();
    if cluster.scheme().is_plain_ring() { lang.the_ring() } else { layout::rule_name(cluster) }
}

fn headline(subject: &Subject, lang: Lang) -> Headline {
    if !subject.shows_change && subject.spells_out {
        return answer::peak_now(subject, lang);
    }
    if !subject.shows_change {
        let mut headline = answer::moved(subject, lang.nothing_changed(), lang);
        headline.figure[0].ink = Ink::MUTED;
        return headline;
    }
    let note = match subject.migration().needless_moves() {
        Some(needless @ 1..) => Some(lang.needlessly(count(needless))),
        _ => answer::whose(subject, lang),
    };
    answer::moved(subject, answer::disturbance(subject, lang), lang)
        .note(note.map(|words| Text::plain(words).optional()))
}
