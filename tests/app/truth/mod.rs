//! Every figure that is said in words, against brute force, after random histories.
//!
//! Each sentence of the headlines, captions and descriptions is cut into its form and its values. A
//! form with a figure in it that `claims` does not know fails the test, so none can go unchecked.

mod claims;
mod facts;
#[allow(dead_code, reason = "the engine's tests use the rest")]
#[path = "../../engine/plain.rs"]
mod plain;

use proptest::prelude::*;
use proptest::sample::select;
use ringlab::app::View;
use ringlab::engine::{HashFn, Node, Scheme};
use ringlab::views::Speech;

use super::*;
use claims::Claim;
use facts::{Copies, Facts};

const KEYS: u64 = 300;

/// A sentence with `@` for each node, `#` for each number and `$` for a key in quotes.
struct Sentence {
    form: String,
    nodes: Vec<String>,
    numbers: Vec<String>,
    key: String,
}

impl Sentence {
    /// Nodes are called `QA`, `QB` and so on, which no other word is. A point's name, such as `QA#3`,
    /// is its node and its number.
    fn new(text: &str) -> Self {
        let mut own = Self { form: String::new(), nodes: vec![], numbers: vec![], key: "".into() };
        let mut rest = text;
        while let Some(letter) = rest.chars().next() {
            let length = match letter {
                'Q' => {
                    own.form.push('@');
                    own.nodes.push(rest[..2].into());
                    2 + usize::from(rest[2..].starts_with('#'))
                }
                '“' => {
                    let quoted = rest.split_inclusive('”').next().unwrap();
                    own.form.push('$');
                    own.key = quoted.trim_matches(['“', '”']).into();
                    quoted.len()
                }
                '0'..='9' | '<' | '>' => {
                    let is_of_number = |c: char| c.is_ascii_digit() || "<>,.%".contains(c);
                    let digits = rest.split(|c| !is_of_number(c)).next().unwrap();
                    let number = digits.trim_end_matches([',', '.']);
                    own.form.push('#');
                    own.numbers.push(number.replace(',', ""));
                    number.len()
                }
                _ => {
                    own.form.push(letter);
                    letter.len_utf8()
                }
            };
            rest = &rest[length..];
        }
        for (one, many) in [
            ("key", "keys"),
            ("node", "nodes"),
            ("virtual node", "virtual nodes"),
            ("copy", "copies"),
        ] {
            let [one, many] = [one, many].map(|word| format!("# {word}"));
            own.form = own.form.replace(&many, &one).replace(&one, &many);
        }
        own
    }
}

/// All that is said of the picture, in cells and in a page, and under it.
fn texts(rig: &Rig) -> Vec<String> {
    let speech = Speech::of(&rig.app, rig.app.results().as_ref());
    let mut texts = Vec::from_iter(speech.lines.into_iter().map(|(line, _)| line));
    for scene in [rig.draw().1, rig.scene(LAPTOP)] {
        texts.push(scene.title);
        texts.extend(scene.marks.into_iter().filter_map(|mark| Some(mark.meaning?.words)));
    }
    texts
}

/// In **vs % N** a sentence may be of either side, and so may the Ring view's account of a headline.
fn check(rig: &Rig, copies: &Copies) -> Result<(), String> {
    let state = rig.app.state();
    let before = state.history.before().map(|setup| setup.cluster.clone());
    let after = &state.setup().cluster;
    let modulo = Facts::new(before.as_ref().map(Cluster::as_modulo), after.as_modulo(), None);
    let counts_copies = state.view == View::Ring && after.settings().replicas > 1;
    let ours = Facts::new(before, after.clone(), Some(copies)).counting_copies(counts_copies);
    let real = state.history.what_if().map(|it| Facts::new(None, it.real.cluster.clone(), None));
    let row = state
        .history
        .row(false)
        .map(|row| (row.changes, Facts::new(Some(row.before), after.clone(), None)));
    let (real, row) = (real.as_ref(), row.as_ref());
    for text in texts(rig) {
        let mut previous = Sentence::new("");
        for words in text.split_inclusive(". ").map(str::trim) {
            let sentence = Sentence::new(words.trim_start_matches("Once more: "));
            let of = |facts| {
                Claim { sentence: &sentence, previous: &previous, facts, real, row }.holds()
            };
            let verdict = match of(&ours) {
                _ if words.contains("hash % N") && !words.contains("The ring") => of(&modulo),
                Some(false) if state.view == View::Versus || words.ends_with(" needlessly.") => {
                    of(&modulo)
                }
                verdict => verdict,
            };
            match verdict {
                None if !sentence.numbers.is_empty() => {
                    return Err(format!("unchecked: {}", sentence.form));
                }
                Some(false) => return Err(format!("false: {words} (in {text})")),
                None | Some(true) => previous = sentence,
            }
        }
    }
    Ok(())
}

/// `{node}` stands for a listed node, `{new}` for a fresh name and `{n}` for a small number.
const LINES: &[&str] = &[
    "kill {node}",
    "kill {node}",
    "kill {node}",
    "revive {node}",
    "revive {node}",
    "remove {node}",
    "add {new}",
    "replace {node} {new}",
    "weight {node} {n}",
    "vnodes {n}",
    "vnodes 6{n}",
    "seed {n}",
    "select {node}",
    "trace key:{n}",
    "unpin",
    "view ring",
    "view versus",
];
/// These rewrite the past, which the plain account of copies does not follow.
const TRAVELS: &[&str] = &["undo", "redo", "settle", "with vnodes {n}0"];

fn name(index: usize) -> String {
    format!("Q{}", ringlab::engine::letter_name(index))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_figure_in_words_is_true(
        (scheme, replicas) in select(&[
            (Scheme::Ring, 1), (Scheme::Ring, 1), (Scheme::Ring, 2), (Scheme::Ring, 3),
            (Scheme::Rendezvous, 1), (Scheme::Jump, 1),
        ][..]),
        steps in prop::collection::vec((0..LINES.len() + TRAVELS.len(), 0..8usize, 1..5u32), 14),
    ) {
        let settings = Settings { scheme, replicas, ..Settings::default() };
        let cluster = Cluster::new((0..5).map(name).map(Node::new), settings).unwrap();
        let mut copies = Copies::new(&cluster);
        let mut rig = Rig::new(Setup { cluster, keys: Keys::generated(KEYS).unwrap() });
        let mut history = vec![];
        for (serial, (line, node, number)) in steps.into_iter().enumerate() {
            let lines = if replicas == 1 { [LINES, TRAVELS].concat() } else { LINES.into() };
            let was = rig.app.state().setup().cluster.clone();
            let (_, node) = was.nodes().nth(node % was.len()).unwrap();
            let line = lines[line % lines.len()];
            if was.up().count() == 1 && (line.starts_with("kill") || line.starts_with("remove")) {
                continue;
            }
            let line = line.replace("{node}", &node.name).replace("{new}", &name(5 + serial));
            let line = line.replace("{n}", &number.to_string());
            rig.act(Action::Line(line.clone())).settle();
            if rig.app.notice().is_some() {
                continue;
            }
            history.push(line);
            copies.follow(&rig.app.state().setup().cluster);
            if let Err(fault) = check(&rig, &copies) {
                prop_assert!(false, "{fault}\nunder {scheme} with {replicas}, after {history:?}");
            }
        }
    }
}

#[test]
fn the_old_peak_is_given_with_its_own_node() {
    Rig::usual().press(MORE_VNODES).shows("on B, the").shows("was C, 1.37×");
}

#[test]
fn a_node_that_died_earlier_is_only_down_and_one_that_left_is_not_down() {
    let described = |rig: &Rig| rig.scene(LAPTOP).description(Lang::En);
    let words = described(Rig::usual().enter("kill C").enter("add F"));
    assert!(words.contains("C is down.") && !words.contains("had"), "{words}");
    let words = described(Rig::usual().enter("vnodes 1").enter("remove C"));
    assert!(words.contains("C has left") && !words.contains("down"), "{words}");
}
