//! View 7, Chord: a node's fingers, a look-up, or what a change does to the tables.

mod panels;

use super::Subject;
use super::headline::Headline;
use super::layout;
use super::pictures::ring::{self, Link};
use crate::app::{App, Cue, Focus, Pointing, Results, chord_refusal, sentences};
use crate::engine::{Chord, Finger, Member, Position};
use crate::scene::{Board, Cut, LINE, Need, Rect, Spot};
use crate::text::{Lang, shorten};

/// What is shown of Chord.
struct ChordView<'a> {
    subject: Subject<'a>,
    chord: Chord,
    /// Each row that the last change altered, as it was and as it is.
    changes: Vec<[Finger; 2]>,
    aspect: Aspect<'a>,
}

enum Aspect<'a> {
    Table(Member),
    Route { from: Member, key: &'a str, position: Position, hops: Vec<Finger> },
    Changes,
}

pub fn lay_out(board: &mut Board, area: Rect, app: &App, results: &Results) {
    let view = match ChordView::new(app, results) {
        Ok(view) => view,
        Err(reason) => return layout::explain(board, area, &reason),
    };
    let (picture, side) = layout::picture_and_side(board, area, 0.0);
    let headline = Headline::need(board, area);
    let rows = Need::needed("fingers", 4.0 * LINE).growing();
    // On a phone only what comes straight after the ring is in sight.
    let places = if area.is_narrow() {
        let [side, top] = board.column(side, [rows, headline]);
        top.zip(side)
    } else {
        let [top, _, side] = board.column(side, [headline, board.gap(), rows]);
        top.zip(side)
    };
    let Some((top, side)) = places else { return };
    view.headline(results.hops, board.lang).lay_out(board, top);
    let pointer = match app.pointing() {
        Some(Pointing::At(pointer)) => Some(Spot::new(pointer.x, pointer.y)),
        Some(Pointing::Mark(_)) | None => None,
    };
    let made = app.playback().progress(Cue::Route);
    let lit = view.lay_out_rows(board, side, made, pointer);

    let lang = board.lang;
    let (links, legend) = match &view.aspect {
        Aspect::Table(member) => {
            (view.chord.fingers(*member).map(Link::by_its_start).collect(), lang.legend_finger())
        }
        Aspect::Changes => {
            let fingers = view.changes.iter().map(|&[_, now]| Link::by_its_start(now));
            (fingers.collect(), lang.legend_changed_finger())
        }
        Aspect::Route { hops, .. } => {
            let beats = made * hops.len() as f64;
            let link = |(&hop, beat)| Link::as_a_hop(hop, beats - f64::from(beat));
            (Vec::from_iter(hops.iter().zip(0u32..).map(link)), lang.legend_hop())
        }
    };
    ring::with_fingers(board, picture, &view.subject, &links, &lit, legend);
}

pub fn sentences(app: &App, results: &Results) -> [String; 2] {
    let lang = app.lang();
    let view = match ChordView::new(app, results) {
        Ok(view) => view,
        Err(_) => return [lang.chord_is(), String::new()],
    };
    match &view.aspect {
        Aspect::Table(member) => {
            let known = view.known_to(*member);
            let others = view.chord.members().len() - 1;
            [lang.knows_only(view.name(*member), known, others), lang.finger_rule(member.position)]
        }
        Aspect::Route { from, key, hops, .. } if hops.is_empty() => {
            [lang.owns_it_already(view.name(*from), shorten(key, 24)), String::new()]
        }
        Aspect::Route { from, key, hops, .. } => {
            let path = [*from].into_iter().chain(hops.iter().map(|hop| hop.owner));
            let path = Vec::from_iter(path.map(|member| view.name(member))).join(" → ");
            [lang.route_taken(shorten(key, 24), path), lang.route_rule()]
        }
        Aspect::Changes => [
            sentences::headline(results.analysis, lang).unwrap_or_default(),
            lang.once_settled(view.changed_tables(), view.changes.len()),
        ],
    }
}

impl<'a> ChordView<'a> {
    /// Or else the reason why there is nothing to show.
    fn new(app: &'a App, results: &Results<'a>) -> Result<Self, String> {
        let lang = app.lang();
        let state = app.state();
        let analysis = results.analysis;
        let cluster = &analysis.after.cluster;
        // Only someone who is exploring is offered the remedy as a button.
        let chord = Chord::new(cluster).map_err(|error| {
            lang.sentence(if app.is_exploring() {
                lang.chord_cause(&error)
            } else {
                chord_refusal(&error, cluster, lang)
            })
        })?;
        let before = analysis.ours.before.as_ref().and_then(|it| Chord::new(it.cluster()).ok());
        let changes = before.as_ref().map_or(vec![], |before| chord.changes_from(before));
        let aspect = if state.focus == Focus::Change && before.is_some() {
            Aspect::Changes
        } else {
            let from = selected(app, &chord, lang)?;
            match state.traced() {
                None => Aspect::Table(from),
                Some(key) => {
                    let position = analysis.ours.after.position(key.as_bytes());
                    Aspect::Route { from, key, position, hops: chord.route(from, position) }
                }
            }
        };
        let subject = Subject {
            shows_selected: false,
            shows_change: false,
            ..Subject::new(app, analysis, &analysis.ours)
        };
        Ok(Self { subject, chord, changes, aspect })
    }

    fn name(&self, member: Member) -> &str {
        self.subject.label(&self.chord.cluster()[member.node])
    }

    /// How many other nodes are in a node's table.
    fn known_to(&self, member: Member) -> usize {
        let mut known = Vec::from_iter(self.chord.fingers(member).map(|finger| finger.owner));
        known.retain(|&other| other != member);
        known.dedup();
        known.len()
    }

    fn changed_tables(&self) -> usize {
        Chord::tables_among(&self.changes)
    }
}

fn selected(app: &App, chord: &Chord, lang: Lang) -> Result<Member, String> {
    // A question is often about the table of a node that has not been shown.
    let state = if app.is_asking() { app.session().as_scripted() } else { app.state() };
    let node = state.selected().ok_or_else(|| lang.no_owner_at_all())?;
    let member = chord.cluster().find(&node.name).ok().and_then(|id| chord.member(id));
    member.ok_or_else(|| lang.sentence(lang.has_no_fingers(shorten(&node.name, 24))))
}
