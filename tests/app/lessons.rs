use ringlab::app::lesson::{COURSE, course, fill};

use ringlab::scene::Shape;

use super::*;

fn mistake(text: &str) -> String {
    let error = Lesson::verified(text, &nothing_beside).unwrap_err();
    format!("{}: {}", error.line.unwrap_or(0), error.error.words(Lang::En))
}

#[test]
fn every_figure_has_a_value_and_every_marked_answer_agrees_with_the_engine() {
    for (name, text) in COURSE {
        let lesson = Lesson::verified(text, &nothing_beside)
            .unwrap_or_else(|error| panic!("{name}: {error:?}"));
        assert!(
            lesson.steps.iter().all(|step| step.choices.is_empty() || step.check.is_some()),
            "{name}"
        );
    }
}

#[test]
fn every_slide_fits_80x24_in_both_languages_with_every_answer() {
    for lesson in course() {
        let mut rig = Rig::presenting(lesson);
        for slide in lesson.slides() {
            let answers = if slide.revealed { lesson.steps[slide.step].choices.len() } else { 0 };
            for answer in [None].into_iter().chain((0..answers).map(Some)) {
                answer.map(|choice| rig.act(Action::Answer(choice)));
                for lang in [Lang::En, Lang::Zh] {
                    rig.act(Action::SetLanguage(lang));
                    let screen = rig.is_whole().screen();
                    let lines: Vec<_> = screen.lines().collect();
                    assert!(
                        lines[18].contains(" · ") && lines[19].len() > 1,
                        "the caption pushed the picture up:\n{screen}"
                    );
                    let caption = lines[19..23].concat();
                    assert!(!caption.is_empty() && !caption.contains(['{', '}', '…']), "{screen}");
                    assert_eq!(caption.contains(['。', '？']), lang == Lang::Zh, "{screen}");
                }
            }
            rig.key(Key::PageDown).settle();
        }
    }
}

/// The figures that a slide's words quote, and that are not in what `read` makes of its picture.
fn quoted_but_missing(read: impl Fn(&Rig) -> String) -> Vec<String> {
    let mut missing = vec![];
    for lesson in course() {
        let mut rig = Rig::presenting(lesson);
        for (click, slide) in (1..).zip(lesson.slides()) {
            let step = &lesson.steps[slide.step];
            let picture = read(&rig).replace(',', "");
            let whys = step.choices.iter().map(|choice| &choice.why).filter(|_| slide.revealed);
            let texts = whys.chain(&step.say).map(|words| words.get(Lang::En));
            let quoted = texts.flat_map(|text| text.split('{').skip(1));
            for (name, _) in quoted.filter_map(|rest| rest.split_once('}')) {
                let value = fill(&format!("{{{name}}}"), Lang::En, rig.app.results().as_ref());
                let is_there = |word: &str| word == "and" || picture.contains(word);
                if !value.replace(',', "").split(' ').all(is_there) {
                    missing
                        .push(format!("{} {click}: {name} is {value}", lesson.title.get(Lang::En)));
                }
            }
            rig.key(Key::PageDown).settle();
        }
    }
    missing
}

#[test]
fn every_figure_that_a_caption_quotes_is_in_its_picture() {
    let read = |rig: &Rig| {
        let scene = rig.draw().1;
        // A headline is rounded. Pointing at it gives the exact figure.
        let headlines =
            scene.marks.iter().filter(|mark| matches!(mark.shape, Shape::Headline { .. }));
        let exact = headlines.filter_map(|mark| Some(&*mark.meaning.as_ref()?.words));
        String::from_iter(rig.screen().lines().take(19).chain(scene.headlines()).chain(exact))
    };
    assert_eq!(quoted_but_missing(read), [""; 0]);
}

#[test]
fn every_figure_that_a_caption_quotes_is_in_its_description() {
    assert_eq!(quoted_but_missing(|rig| rig.scene(LAPTOP).description(Lang::En)), [""; 0]);
}

#[test]
fn no_question_marks_its_answer_and_each_stays_up_with_it() {
    for lesson in course() {
        let mut rig = Rig::presenting(lesson);
        for _ in lesson.slides() {
            if rig.app.player().unwrap().is_asking() {
                // A question about Chord shows the table that it starts from.
                assert!(
                    rig.app.marked().is_none() || rig.app.state().view == ringlab::app::View::Chord
                );
                assert_eq!(rig.app.state().traced(), None);
                let asked = rig.hides("✓").hides("keys that moved").screen();
                let ending = asked
                    .lines()
                    .skip(19)
                    .find(|line| line.ends_with('?'))
                    .unwrap()
                    .rsplit(". ")
                    .next()
                    .unwrap();
                // The verdict does not wait for the figures or the animation.
                rig.app.update(Action::Answer(0));
                rig.shows("✓").settle().shows(ending.rsplit(' ').next().unwrap());
            } else {
                rig.key(Key::PageDown).settle();
            }
        }
    }
}

#[test]
fn home_and_end_go_to_the_ends_and_a_typed_key_lands_on_the_line() {
    let mut rig = Rig::presenting(&course()[1]);
    let first = rig.screen();
    let steps = course()[1].slides().len();
    rig.key(Key::End).shows(&format!("{steps}/{steps}")).key(Key::Home).settle();
    assert_eq!(rig.screen(), first);
    rig.press("/alice\n").shows("“alice” hashes to 1302400470").shows("2³²−1").answers(&[]);
}

#[test]
fn going_back_and_improvising_restore_exact_screens() {
    for lesson in [&course()[2], &course()[5]] {
        let mut rig = Rig::presenting(lesson);
        let mut screens = vec![rig.draw().0];
        for _ in 1..lesson.slides().len() {
            screens.push(
                rig.press_all(&[ADD, KILL_RANDOM])
                    .turn(Setting::Seed)
                    .press_all(&[TRACE, "z", ENTER])
                    .key(Key::Right)
                    .settle()
                    .draw()
                    .0,
            );
        }
        for screen in screens.iter().rev().skip(1) {
            assert_eq!(*screen, rig.key(Key::PageUp).settle().draw().0);
        }
    }
}

#[test]
fn a_question_gives_nothing_away_and_explains_the_answer_picked() {
    let mut rig = Rig::presenting(&course()[0]);
    while !rig.app.player().unwrap().is_asking() {
        rig.key(Key::PageDown);
    }
    rig.answers(&[]);
    rig.press("3").shows("No. It is often said").shows("67.2%").press("2").shows("Right.");
}

#[test]
fn a_clicker_alone_runs_the_whole_course_and_its_other_buttons_are_harmless() {
    let mut rig = Rig::usual();
    rig.act(Action::Menu).key(Key::Esc).key(Key::PageDown);
    for _ in 0..course().iter().map(|lesson| lesson.slides().len()).sum() {
        rig.app.update(rig.app.action_for(Key::PageDown).unwrap());
        let before = format!("{:?}", rig.app.state());
        for key in [Key::Esc, Key::Char('.'), Key::Char('b')] {
            assert_eq!(rig.app.action_for(key).and_then(|action| rig.app.update(action)), None);
        }
        assert_eq!(format!("{:?}", rig.app.state()), before);
    }
    let player = rig.app.player().unwrap();
    assert_eq!((player.number, player.at + 1), (Some(course().len() - 1), player.slides.len()));
}

/// This file is never edited: it stands for those that users have saved.
#[test]
fn format_1_keeps_opening() {
    let lesson =
        Lesson::verified(include_str!("../inputs/format-1.toml"), &nothing_beside).unwrap();
    let mut rig = Rig::presenting(&lesson);
    rig.key(Key::PageDown).shows("2,738 keys moved");
    assert_eq!(lesson.slides().len(), 8);
}

#[test]
fn a_format_1_kill_still_ejects_and_a_format_2_kill_does_so_only_if_told() {
    let steps = "[[step]]\ndo = [{ kill = 'C' }]\n[[step]]\ndo = [{ start = { nodes = 3 } }, { scheme = 'twemproxy' }, 'settle', { kill = 'A' }]";
    for (head, ejects) in [
        ("format = 1\n[start]", [true, true]),
        ("format = 2\n[start]", [false, false]),
        ("format = 2\n[start]\neject = true", [true, false]),
    ] {
        let text = format!("{head}\nscheme = 'ketama'\n{steps}");
        let mut rig = Rig::presenting(&Lesson::verified(&text, &nothing_beside).unwrap());
        for ejects in ejects {
            rig.shows(if ejects { "Only its" } else { "No key moved" }).key(Key::PageDown);
        }
    }
}

/// This file is never edited either.
#[test]
fn format_2_keeps_opening_and_its_undo_keeps_its_meaning() {
    let lesson =
        Lesson::verified(include_str!("../inputs/format-2.toml"), &nothing_beside).unwrap();
    assert_eq!(lesson.slides().len(), 16);
    let outdated = Vec::from_iter(lesson.steps.iter().filter_map(|step| step.outdated.as_deref()));
    assert_eq!(outdated, ["753", "B", "60"]);
    Rig::presenting(&lesson).enter("step 3").shows("5 nodes are up");
}

/// Nor is this one.
#[test]
fn format_3_keeps_opening_with_its_numbered_nodes_hashed() {
    let text = include_str!("../inputs/format-3.toml");
    let lesson = Lesson::verified(text, &nothing_beside).unwrap();
    let outdated = Vec::from_iter(lesson.steps.iter().filter_map(|step| step.outdated.as_deref()));
    assert_eq!(outdated, ["33.3%"]);
    assert!(mistake(&text.replace("format = 3", "format = 4")).contains("100 replicas"));
}

#[test]
fn a_new_lesson_is_held_to_the_corrected_figures() {
    let text = include_str!("../inputs/format-2.toml").replace("format = 2", "format = 4");
    assert!(mistake(&text).contains("already down"));
    let text = text.replace("{ kill = \"A\" }, { revive = \"A\" }", "");
    assert!(mistake(&text).contains("lost is 753"));
}

#[test]
fn an_old_question_that_a_correction_has_outdated_opens_and_says_so() {
    let body = "[start]\nvnodes = 160\nreplicas = 2\n[[step]]\nsay = 'Lost?'\nreveal = [{ remove = 'A' }, { remove = 'B' }]\ncheck = 'lost'\n\
        choice = [{ say = 'some', why = '{lost}', right = true, is = 1253 }, { say = 'none', why = '', is = 0 }]\n[[step]]\nsay = 'End.'";
    let mut rig = Rig::presenting(
        &Lesson::verified(&format!("format = 1\n{body}"), &nothing_beside).unwrap(),
    );
    rig.shows("from an older ringlab").press("1").shows("lost is 0").hides("Right.");
    rig.key(Key::PageDown).shows("End.").hides("does not hold");
    assert!(mistake(&format!("format = 4\n{body}")).contains("lost is 0"));
}

#[test]
fn a_lesson_sets_the_users_cluster_and_history_aside_and_the_menu_returns_to_them() {
    let nodes = ["red", "green", "blue"].map(ringlab::engine::Node::new);
    let cluster = Cluster::new(nodes, Settings::default()).unwrap();
    let mut rig = Rig::new(Setup { cluster, keys: Keys::generated(10_000).unwrap() });
    let own = rig.press_all(&[KILL, ADD, ADD]).settle().screen();
    rig.key(Key::PageDown).key(Key::PageDown).shows("Why hash % N").press("L2").shows("The ring");
    assert_eq!(rig.choose("Back to").settle().screen(), own);

    // A lesson's cluster that was kept is the user's too, and neither is lost to the other.
    let kept = rig.press("L3").choose("Leave").press("a").settle().screen();
    assert_eq!(rig.choose("Back to").screen(), own);
    assert_eq!(rig.choose("Back to").screen(), kept);
    rig.choose("Back to").press_all(&[UNDO, UNDO, UNDO]).shows("3/3 up").shows("green");
}

#[test]
fn the_manuals_example_is_a_lesson() {
    let example = include_str!("../../docs/lessons.md").split("```toml\n").nth(1).unwrap();
    assert_eq!(
        Lesson::verified(example.split("```").next().unwrap(), &nothing_beside)
            .unwrap()
            .slides()
            .len(),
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
        (
            "[[step]]\ncode = \"\\n\\n\\n\\n\\n\\n\\n\\n\\n\"",
            "2: a step's code has at most 8 lines",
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
        let found = mistake(&format!("format = 4\n{body}"));
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(
        mistake("format = 99\nhologram = true")
            .starts_with("1: this lesson is in format version 99")
    );
}

#[test]
fn a_lesson_of_many_steps_goes_forward_back_and_to_either_end() {
    let steps = (0..20_000).map(|step| format!("[[step]]\ndo=[{{seed={step}}}]\n"));
    let text = format!("format = 2\n{}", String::from_iter(steps));
    let mut rig = Rig::presenting(&Lesson::parse(&text, &nothing_beside).unwrap());
    rig.key(Key::End).shows("seed 19999").key(Key::PageUp).shows("seed 19998");
    rig.press_all(&[UNDO, UNDO, KILL])
        .shows("seed 19996")
        .key(Key::PageUp)
        .shows("seed 19998")
        .shows("5/5 up");
    rig.press(":step 8\n").shows("seed 7").key(Key::PageDown).shows("seed 8");
    rig.key(Key::Home).shows("1/20000").hides("seed");
}

#[test]
fn under_weights_the_busiest_node_is_the_one_with_the_peak() {
    // A has 70 keys against a fair share of 75, and B has 30 against 25.
    let text = "format = 2
        [start]
        circle = 100
        nodes = [{ name = 'A', weight = 3, at = [70] }, { name = 'B', at = [0] }]
        [[step]]
        say = '{busiest} has {busiest_share}, or {peak} times its share.'";
    let lesson = Lesson::verified(text, &nothing_beside).unwrap();
    Rig::presenting(&lesson).shows("B has 30.0%, or 1.20 times");
}

#[test]
fn no_click_on_a_node_gives_away_the_answer_to_a_question() {
    for lesson in course() {
        let mut rig = Rig::presenting(lesson);
        for _ in lesson.slides() {
            if rig.app.is_asking() {
                let described = rig.scene(LAPTOP).description(Lang::En);
                assert!(
                    !described.contains("stores") && !described.contains(" owns "),
                    "{described}"
                );
                let cluster = rig.app.state().setup().cluster.clone();
                for (_, node) in cluster.nodes().take(8) {
                    rig.act(Action::run(Show::Select(node.name.clone())));
                    assert_eq!(rig.scene(LAPTOP).description(Lang::En), described);
                }
            }
            rig.key(Key::PageDown).settle();
        }
    }
}

#[test]
fn only_the_question_itself_stays_up_over_its_answer() {
    let mut rig = Rig::presenting(&course()[9]);
    rig.enter("step 4").shows("That is the table of 7").key(Key::Right).settle();
    rig.hides("table of 7").shows("Which node is finger 4 of node 20?");
}

#[test]
fn the_course_calls_a_virtual_node_by_that_name() {
    for (name, text) in COURSE {
        let text = text.replace("points at", "").replace("pointed at", "");
        assert!(!text.contains("point"), "{name}");
    }
}

/// A link names a lesson's click by its number, so clicks can be added only at the end.
#[test]
fn every_released_question_is_at_the_click_where_it_was() {
    let released: [&[usize]; 10] = [
        &[5, 8],
        &[5, 9],
        &[2, 6],
        &[7, 11],
        &[2, 5],
        &[1, 5, 8],
        &[6],
        &[6],
        &[2, 4, 7, 9],
        &[4, 7, 11],
    ];
    for (lesson, clicks) in course().iter().zip(released) {
        let slides = lesson.slides().into_iter().enumerate();
        assert_eq!(Vec::from_iter(slides.filter(|(_, it)| it.revealed).map(|(at, _)| at)), clicks);
    }
}
