//! The one next step that the screen offers. From the opening picture it leads through the three
//! demonstrations: a failure, the same under `hash % N`, and virtual nodes.

use crate::app::keymap::Scope;
use crate::app::language::written;
use crate::app::sentences::called;
use crate::app::{Action, App, Change, Command, Edit, Key, Layer, Show, Travel, View};
use crate::engine::{Chord, ChordError, Cluster, Feature, Scheme};
use crate::text::{Lang, shorten};

/// The tour goes on to so many virtual nodes, which is what real clients have.
const MANY_VNODES: u32 = 160;

pub struct Offer {
    pub key: Key,
    pub words: String,
    pub action: Action,
}

impl App {
    pub fn offer(&self) -> Option<Offer> {
        let is_free = matches!(self.layer, Layer::Picture) && !self.is_in(Scope::Settings);
        if !self.is_exploring() || !is_free {
            return None;
        }
        if self.state().view == View::Chord {
            return self.remedy_for_chord();
        }
        // Whoever has been through a lesson needs no tour.
        if self.record.has_begun() {
            return None;
        }
        let (letter, words) = self.next_stop()?;
        let key = Key::Char(letter);
        Some(Offer { key, words, action: self.action_for(key)? })
    }

    fn next_stop(&self) -> Option<(char, String)> {
        let lang = self.lang;
        let state = self.state();
        let cluster = &state.setup().cluster;
        let mut done = Vec::from_iter(self.since_reset());
        let is_kill = |command: &&Command| matches!(command, Command::Edit(Edit::Kill(_)));
        let is_failure = matches!(state.history.made(), Some(Change::Killed(_)));
        match done.iter().position(is_kill) {
            Some(kill) if is_failure => drop(done.drain(..kill)),
            Some(_) => return None,
            // The program may have been opened on a failure.
            None if is_failure => {}
            None => {
                let node =
                    self.selected().ok().filter(|node| node.up && cluster.up().count() > 1)?;
                let labels = &self.results()?.analysis.labels;
                return Some(('x', lang.offer_kill(called(node, labels))));
            }
        }
        let has_seen = |view| state.view == view || done.contains(&&Show::View(view).into());
        let has_vnodes =
            cluster.scheme().supports(Feature::Vnodes) && cluster.settings().circle.is_none();
        let wants_more =
            has_vnodes && cluster.settings().vnodes < MANY_VNODES && !has_seen(View::Balance);
        Some(match state.view {
            _ if !has_seen(View::Versus) => ('2', lang.offer_versus()),
            _ if !has_seen(View::Cache) => ('4', lang.offer_cache()),
            View::Ring if wants_more && self.what_if().is_some() => ('+', lang.offer_still_more()),
            View::Ring if wants_more => ('+', lang.offer_vnodes()),
            _ if wants_more => ('1', lang.offer_ring()),
            _ if has_vnodes && !has_seen(View::Balance) => ('3', lang.offer_balance()),
            View::Balance => ('L', lang.offer_lessons()),
            _ => return None,
        })
    }

    fn since_reset(&self) -> impl Iterator<Item = &Command> {
        let log = self.session.log();
        let reset = log.iter().rposition(|step| step.contains(&Travel::Reset.into()));
        log[reset.unwrap_or(0)..].iter().flatten()
    }

    /// The change that lets Chord run, if it cannot.
    pub(in crate::app) fn remedy_for_chord(&self) -> Option<Offer> {
        let error = Chord::new(&self.state().setup().cluster).err()?;
        let words = match error {
            ChordError::Scheme(_) => self.lang.offer_scheme_ring(),
            ChordError::Circle(size) => self.lang.offer_circle(size.next_power_of_two()),
            ChordError::Points(_) => self.lang.offer_one_position(),
            ChordError::Shared(..) => self.lang.offer_removal(),
        };
        let action = Action::Do(vec![remedy(&error).into(), Travel::Settle.into()]);
        Some(Offer { key: Key::Enter, words, action })
    }
}

fn remedy(error: &ChordError) -> Edit {
    match error {
        ChordError::Scheme(_) => Edit::Scheme(Scheme::Ring),
        ChordError::Circle(size) => Edit::Circle(size.next_power_of_two()),
        ChordError::Points(node) => match node.placed[..] {
            [first, _, ..] => Edit::Move(node.name.clone(), vec![first.0]),
            _ if node.weight > 1 => Edit::Weight(node.name.clone(), 1),
            _ => Edit::Vnodes(1),
        },
        ChordError::Shared(_, second) => Edit::Remove(second.clone()),
    }
}

/// Why Chord cannot run on a cluster, and the change to type that would let it.
pub fn chord_refusal(error: &ChordError, cluster: &Cluster, lang: Lang) -> String {
    let cause = lang.chord_cause(error);
    match written(&[remedy(error).into()], cluster) {
        Some(line) => lang.change_that(cause, shorten(&line, 60)),
        None => cause,
    }
}
