//! What must be so of a picture, whichever painter draws it.

use ringlab::app::Grip;
use ringlab::app::lesson::course;
use ringlab::engine::{Node, Position};
use ringlab::scene::{Rect, Shape};

use super::*;

/// Each piece of text that can be seen, and where it stands.
fn labels(scene: &Scene) -> Vec<(&str, Rect)> {
    let mut labels = vec![];
    for mark in scene.marks.iter().filter(|mark| mark.ink.opacity > 0.0) {
        if let Shape::Label { rect, words, .. } | Shape::Headline { rect, text: words } =
            &mark.shape
        {
            labels.push((&**words, *rect));
        }
    }
    labels
}

/// Text that is cut short, leaves the picture, or touches other text.
fn faults(scene: &Scene) -> Vec<String> {
    let mut faults = Vec::from_iter(scene.cut.iter().map(|words| format!("{words:?} is cut")));
    let labels = labels(scene);
    for (index, (words, rect)) in labels.iter().enumerate() {
        if !scene.bounds.inflate(1.01, 0.5).contains_rect(*rect) {
            faults.push(format!("{words:?} is outside"));
        }
        for (other, other_rect) in &labels[..index] {
            // A line's box is taller than its letters.
            if rect.inflate(-0.01, -0.2).overlaps(*other_rect) {
                faults.push(format!("{words:?} touches {other:?}"));
            }
        }
    }
    faults
}

impl Rig {
    /// In both painters and both languages.
    fn faults(&mut self, moment: &str) -> Vec<String> {
        let mut found = vec![];
        for lang in [Lang::Zh, Lang::En] {
            self.act(Action::SetLanguage(lang));
            let slide = views::slide(&self.app, &Vector::Still, Size::new(100.0, 60.0));
            let scenes = [
                ("cells", self.draw().1),
                ("laptop", self.scene(LAPTOP)),
                ("phone", self.scene(PHONE)),
                ("slide", slide),
            ];
            for (surface, scene) in scenes {
                let named = |fault| format!("{moment}, {surface}: {fault}");
                found.extend(faults(&scene).into_iter().map(named));
            }
        }
        found
    }
}

#[test]
fn no_label_is_cut_or_touches_another_in_any_step_of_any_lesson() {
    let mut found = vec![];
    for lesson in course() {
        let mut rig = Rig::presenting(lesson);
        for click in 1..=lesson.slides().len() {
            found.extend(rig.faults(&format!("{} {click}", lesson.title.get(Lang::En))));
            rig.key(Key::PageDown).settle();
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn no_label_is_cut_or_touches_another_from_two_nodes_to_thousands() {
    let mut found = vec![];
    for nodes in [2, 5, 12, 30, 300, 4096] {
        let mut rig = Rig::new(setup(nodes, Settings::default(), 20_000));
        for line in ["view ring", "kill B", "view versus", "view cache", "view ring; trace k"] {
            found.extend(rig.enter(line).faults(&format!("{nodes} nodes, {line}")));
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_click_in_a_page_lands_on_the_position_that_it_was_aimed_at() {
    let cluster = Cluster::new([Node::new("A").only_at([60])], Settings::on_circle(Some(100)));
    let rig = Rig::new(Setup { cluster: cluster.unwrap(), keys: Keys::numbered(100).unwrap() });
    let scene = rig.scene(LAPTOP);
    let band = scene.handles.as_ref().unwrap().band;
    for position in (0..55).chain(65..100) {
        for slip in [-0.4, 0.0, 0.4] {
            let spot = band.at((f64::from(position) + slip) / 100.0, band.middle());
            let action = scene.click(Pointer { x: spot.x, y: spot.y });
            let is_right =
                matches!(action, Action::Grab(Grip::Place(at)) if at == Position(position));
            assert!(is_right, "{position}: {action:?}");
        }
    }
}

#[test]
fn each_ribbon_is_as_wide_as_its_keys() {
    let scene = Rig::usual().enter("kill C").scene(LAPTOP);
    let mut widths = vec![];
    for mark in &scene.marks {
        if let (Shape::Line { width, .. }, Some(meaning)) = (&mark.shape, &mark.meaning)
            && meaning.kind == Some("ribbon")
        {
            widths.push(*width);
        }
    }
    assert_eq!(widths.len(), 4);
    for (width, keys) in widths.iter().zip([935.0, 782.0, 542.0, 479.0]) {
        assert!((width / widths[0] - keys / 935.0).abs() < 1e-9, "{widths:?}");
    }
}

#[test]
fn a_dozen_keys_are_listed_as_in_a_textbook() {
    let cluster = Cluster::lettered(4, Settings::on_circle(Some(100))).unwrap();
    let mut rig = Rig::new(Setup { cluster, keys: Keys::numbered(8).unwrap() });
    let screen = rig.enter("kill D; view versus").screen();
    let right = |line: &str| String::from_iter(line.chars().skip(40));
    let rows = Vec::from_iter(screen.lines().map(|line| right(line).replace(' ', "")));
    assert!(rows.contains(&"keyhash%4%3".into()), "{screen}");
    for key in 0..8 {
        let [was, now] =
            [4, 3].map(|nodes| format!("{}→{}", key % nodes, ["A", "B", "C", "D"][key % nodes]));
        assert!(rows.contains(&format!("{key}{key}{was}{now}")), "{key} in\n{screen}");
    }
}

#[test]
fn a_description_tells_who_is_down_and_every_holder() {
    let said = |rig: &Rig| rig.scene(LAPTOP).description(Lang::En);
    let failure = said(Rig::usual().enter("kill C"));
    for words in ["4/5 up", "C is down", "27%", "80%", "935 keys"] {
        assert!(failure.contains(words), "{failure}");
    }
    let mut rig = Rig::usual();
    let copies = said(rig.enter("replicas 3").enter("trace alice"));
    let holders = rig.scene(LAPTOP).headlines().join(" ");
    assert!(holders.len() == 5 && copies.contains(&holders), "{copies}");
    let cascade =
        said(Rig::usual().press_all(&[CACHE, PREPARE_CASCADE]).settle().press("x").settle());
    assert!(!cascade.contains("4/5 up") && cascade.contains("left standing: 0"), "{cascade}");
}
