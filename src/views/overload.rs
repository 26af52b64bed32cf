//! View 4 when the question is about the nodes: hot keys, and a cascade that travels round the ring.

use super::headline::Headline;
use super::layout;
use super::panels::{answer, traffic};
use super::pictures::ring::{self, Seat};
use super::subject::{Beats, Subject};
use crate::app::{Analysis, App, CacheReport, Cue, Rival};
use crate::engine::Burden;
use crate::scene::{Board, Cut, Ink, LINE, Rect, Text, Vec2};
use crate::text::{Lang, round_share, share};

/// The simulated seconds that one failure takes to play on the ring.
const BEAT: f64 = 6.0;

fn burden(report: &CacheReport, progress: f64) -> &Burden {
    let now = &report.seconds[report.until(progress).len() - 1];
    &Rival::Ours.outcome(now).burden
}

fn most(shares: &[f64]) -> f64 {
    shares.iter().copied().fold(0.0, f64::max)
}

pub fn sentence(analysis: &Analysis, report: &CacheReport, progress: f64, lang: Lang) -> String {
    let burden = burden(report, progress);
    let fallen =
        Vec::from_iter(burden.overloaded.iter().map(|&id| analysis.labels.of(&burden.cluster[id])));
    match burden.capacity {
        None => lang.hot_node(share(most(&burden.keys)), share(most(&burden.traffic))),
        Some(_) if fallen.is_empty() => lang.none_overloaded(),
        Some(_) => lang.cascaded(lang.list(&fallen)),
    }
}

pub fn lay_out(
    board: &mut Board,
    area: Rect,
    app: &App,
    analysis: &Analysis,
    report: &CacheReport,
) {
    let progress = app.playback().progress(Cue::Traffic);
    let burden = burden(report, progress);
    let (picture, mut side) = layout::picture_and_side(area, 0.0);

    let mut top = side.take_top(Headline::height_in(board, area) + answer::WORDS);
    let (title, headlines) = headlines(burden, board.lang);
    board.tell(board.lang.sentence(title.clone()));
    board.title(&mut top, title);
    Headline::lay_out_row(board, top, &headlines);
    let burdens = report.seconds.iter().map(|second| &Rival::Ours.outcome(second).burden);
    let highest = burdens.map(|burden| most(&burden.traffic)).fold(0.0, f64::max);
    let scale = highest.max(burden.capacity.unwrap_or(0.0) * 1.25).clamp(f64::MIN_POSITIVE, 1.0);
    side.take_top(if side.rows() > 8 { LINE } else { 0.0 });
    traffic::lay_out(board, side, analysis, burden, scale);

    // The ring shows the latest failure.
    let latest = report.cascade[..burden.overloaded.len().min(report.cascade.len())].last();
    let (since, transition) =
        latest.map_or((CacheReport::LEAD_IN, &analysis.ours), |(second, it)| (*second, it));
    let now = CacheReport::LEAD_IN as f64 + progress * CacheReport::AFTERMATH as f64;
    let beats = Beats::at(if progress < 1.0 { (now - since as f64) / BEAT } else { 1.0 });
    let subject = Subject::new(app, analysis, transition);
    let subject = Subject { beats, shows_change: transition.before.is_some(), ..subject };
    let seats = ring::lay_out(board, picture, &subject);
    number_the_fallen(board, &subject, &seats, burden);
}

fn headlines(burden: &Burden, lang: Lang) -> (String, Vec<Headline>) {
    if burden.capacity.is_some() {
        let fallen = burden.overloaded.len();
        let name = if fallen == 0 { lang.it_holds() } else { lang.a_cascade() };
        let headline = Headline::new(fallen, Ink::verdict(fallen == 0), name, lang.means_cascade());
        return (
            lang.felled_by_overload(),
            vec![headline.note([Text::plain(lang.still_up(burden.cluster.up().count()))])],
        );
    }
    let keys = most(&burden.keys);
    let requests = most(&burden.traffic);
    let meaning = lang.hot_node(share(keys), share(requests));
    let headlines = vec![
        Headline::new(round_share(keys), Ink::TEXT, lang.of_the_keys(), meaning.clone()),
        Headline::new(
            round_share(requests),
            Ink::verdict(requests < 1.25 * keys),
            lang.of_the_requests(),
            meaning,
        ),
    ];
    (lang.most_on_a_node(), headlines)
}

/// Beside each machine that failed from overload, its place in the order.
fn number_the_fallen(board: &mut Board, subject: &Subject, seats: &[Seat], burden: &Burden) {
    for (order, &node) in (1..).zip(&burden.overloaded) {
        let Some(id) = subject.migration().find(&burden.cluster[node].name) else {
            continue;
        };
        let Some(seat) = seats.iter().find(|seat| seat.id == Some(id)) else { continue };
        let text = Text::chip(order, Ink::BAD);
        let size = board.measure(&text);
        let reach = (seat.rect.width() + size.width) / 2.0 + 0.55;
        let places = [-reach, reach].map(|across| {
            Rect::from_center_size(seat.rect.center() + Vec2::new(across, 0.0), size)
        });
        let meaning = board.lang.means_order(order);
        if let Some(mark) = board.place(text, places) {
            mark.means("order", meaning);
        }
    }
}
