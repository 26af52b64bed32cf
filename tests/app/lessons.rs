use ringlab::app::Command;
use ringlab::app::lesson::{COURSE, Lesson, course};
use ringlab::engine::{KeysBuilder, Node, Scheme};

use super::*;

fn presenting(lesson: &Lesson) -> Rig {
    let mut rig = Rig::usual();
    rig.app.present(lesson.clone(), None);
    rig.settle(50);
    rig
}

fn mistake(text: &str) -> String {
    let error = Lesson::verified(text, None).unwrap_err();
    format!("{}: {}", error.line.unwrap_or(0), error.error.words(Lang::En))
}

#[test]
fn every_figure_has_a_value_and_every_marked_answer_agrees_with_the_engine() {
    for (name, text) in COURSE {
        let lesson =
            Lesson::verified(text, None).unwrap_or_else(|error| panic!("{name}: {error:?}"));
        assert!(
            lesson.steps.iter().all(|step| step.choices.is_empty() || step.check.is_some()),
            "{name}"
        );
    }
}

#[test]
fn every_slide_fits_80x24_in_both_languages_with_every_answer() {
    for lesson in course() {
        let mut rig = presenting(lesson);
        for slide in lesson.slides() {
            let answers = if slide.revealed { lesson.steps[slide.step].choices.len() } else { 0 };
            for answer in [None].into_iter().chain((0..answers).map(Some)) {
                answer.map(|choice| rig.act(Action::Answer(choice)));
                for lang in [Lang::En, Lang::Zh] {
                    rig.app.lang = lang;
                    let screen = rig.is_whole().screen();
                    let lines: Vec<_> = screen.lines().collect();
                    assert!(
                        lines[18].starts_with('─'),
                        "the caption pushed the picture up:\n{screen}"
                    );
                    let caption = lines[19..23].concat();
                    assert!(!caption.is_empty() && !caption.contains(['{', '}', '…']), "{screen}");
                    assert_eq!(caption.contains(['。', '？']), lang == Lang::Zh, "{screen}");
                }
            }
            rig.key(KeyCode::PageDown).settle(50);
        }
    }
}

#[test]
fn going_back_and_improvising_restore_exact_screens() {
    for lesson in [&course()[2], &course()[5]] {
        let mut rig = presenting(lesson);
        let mut screens = vec![rig.draw().0];
        for _ in 1..lesson.slides().len() {
            screens.push(rig.press("aXn/z\n").key(KeyCode::Right).settle(50).draw().0);
        }
        for screen in screens.iter().rev().skip(1) {
            assert_eq!(*screen, rig.key(KeyCode::PageUp).settle(50).draw().0);
        }
    }
}

#[test]
fn a_question_gives_nothing_away_and_explains_the_answer_picked() {
    let mut rig = presenting(&course()[0]);
    while !rig.app.player.as_ref().unwrap().is_asking() {
        rig.key(KeyCode::PageDown);
    }
    assert!(!rig.screen().contains("keys that moved") && !rig.screen().contains("67.2%"));
    rig.press("3").shows("No. It is often said").shows("67.2%").press("2").shows("Right.");
}

#[test]
fn a_clicker_alone_runs_the_whole_course_and_its_other_buttons_are_harmless() {
    let mut rig = Rig::usual();
    rig.act(Action::Menu).key(KeyCode::Esc).key(KeyCode::PageDown);
    for _ in 0..course().iter().map(|lesson| lesson.slides().len()).sum() {
        rig.app.update(rig.app.action_for(KeyCode::PageDown.into()).unwrap());
        let before = format!("{:?}", rig.app.state);
        for key in [KeyCode::Esc, KeyCode::F(5), KeyCode::Char('.'), KeyCode::Char('b')] {
            assert_eq!(
                rig.app.action_for(key.into()).and_then(|action| rig.app.update(action)),
                None
            );
        }
        assert_eq!(format!("{:?}", rig.app.state), before);
    }
    let player = rig.app.player.unwrap();
    assert_eq!((player.number, player.at + 1), (Some(7), player.slides.len()));
}

#[test]
fn a_saved_session_replays_exactly_with_the_users_nodes_and_keys() {
    for odd_key in [&b"\"quoted\" \t \xe5\xa4\xaa"[..], b"\xff not text\r"] {
        let mut list = KeysBuilder::default();
        list.push(odd_key, 3).unwrap();
        (0..50).for_each(|i| list.push(format!("k{i}").as_bytes(), 1).unwrap());
        let nodes =
            [Node::new("北京 \"1\"\n").weighted(3), Node::new("h:1"), Node::new("h:2").at([7, !0])];
        let cluster =
            Cluster::new(nodes, Settings { seed: u64::MAX, ..Settings::default() }).unwrap();
        let mut rig = Rig::new(Setup { cluster, keys: list.finish().unwrap() });
        rig.press("X+a]uUjjd/{x}\nzzlHRR4((}5)1uu");

        let (recording, folder) =
            (rig.app.record("own.keys").unwrap(), tempfile::tempdir().unwrap());
        assert_eq!(recording.keys.is_some(), str::from_utf8(odd_key).is_err());
        if let Some(keys) = recording.keys {
            let mut file = std::fs::File::create(folder.path().join("own.keys")).unwrap();
            ringlab::input::write_keys(&keys, &mut file).unwrap();
        }
        let lesson = Lesson::verified(&recording.text, Some(folder.path())).unwrap();
        let mut replay = presenting(&lesson);
        for _ in lesson.slides() {
            replay.key(KeyCode::PageDown);
        }
        assert_eq!(replay.app.request().after, rig.app.request().after);
        assert_eq!(replay.app.request().before, rig.app.request().before);
        let looks = |it: &Rig| {
            (
                it.app.state.pins.clone(),
                it.app.state.zoom,
                it.app.state.traffic,
                it.app.state.selected().cloned(),
            )
        };
        assert_eq!(looks(&replay), looks(&rig));
    }
}

#[test]
fn a_session_saved_inside_a_lesson_replays_too() {
    let mut rig = presenting(&course()[1]);
    for _ in 0..6 {
        rig.key(KeyCode::PageDown);
    }
    rig.act(Action::Do(Command::Scheme(Scheme::Redis))).press("a");
    let lesson = Lesson::verified(&rig.app.record("unused.keys").unwrap().text, None).unwrap();
    let mut replay = presenting(&lesson);
    for _ in lesson.slides() {
        replay.key(KeyCode::PageDown);
    }
    assert_eq!(replay.app.state.setup(), rig.app.state.setup());
}

/// This file is never edited: it stands for those that users have saved.
#[test]
fn format_1_keeps_opening() {
    let lesson = Lesson::verified(include_str!("../inputs/format-1.toml"), None).unwrap();
    let mut rig = presenting(&lesson);
    rig.key(KeyCode::PageDown).shows("2,738 keys moved");
    assert_eq!(lesson.slides().len(), 8);
}

#[test]
fn the_manuals_example_is_a_lesson() {
    let example = include_str!("../../docs/lessons.md").split("```toml\n").nth(1).unwrap();
    assert_eq!(
        Lesson::verified(example.split("```").next().unwrap(), None).unwrap().slides().len(),
        3
    );
}

#[test]
fn a_mistake_is_reported_with_its_line_and_cause() {
    for (body, expected) in [
        ("[[step]]\nsay = 'unclosed", "3: "),
        ("[[step]]\nsey = 'x'", "3: unknown field `sey`"),
        ("[[step]]\ndo = [\n{ kill = 'A' },\n{ kill = 'Z' }]", "5: there is no node called \"Z\""),
        ("[[step]]\ndo = [{ kil = 'A' }]", "3: unknown variant `kil`"),
        ("[[step]]\n\nsay = '{nonsense}'", "4: there is no figure called {nonsense}"),
        ("[[step]]\nsay = '{load:Z}'", "3: {load:Z} has no value"),
        ("[[step]]\nsay = '{db_peak}'", "3: {db_peak} has no value"),
        (
            "[[step]]\ndo = { kill = 'A' }",
            "3: invalid type: map, expected a sequence (commands stand in",
        ),
        (
            "[[step]]\nsay = '?'\nchoice = [{ say = 'a', why = '', right = true, is = 4 }, { say = 'b', why = '' }]",
            "2: a choice has is",
        ),
        ("[[step]]\nsay = '{keys'", "2: a brace has no partner"),
        ("[start]\nnodes = 5000\n[[step]]", "2: over the limit of 4,096 nodes"),
        ("[start]\nkeys_file = '../secret.keys'\n[[step]]", "3: keys_file must be the bare name"),
        ("[[step]]\nsay = '?'\nchoice = [{ say = 'a', why = 'b' }]", "2: a question needs"),
        (
            "[[step]]\nsay = '?'\ncheck = 'nodes'\nchoice = [{ say = 'a', why = '', right = true, is = '4' }, { say = 'b', why = '' }]",
            "4: nodes is 5",
        ),
    ] {
        let found = mistake(&format!("format = 1\n{body}"));
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(
        mistake("format = 2\nhologram = true").starts_with("1: this lesson is in format version 2")
    );
}
