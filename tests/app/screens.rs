use ratatui::style::Color;
use ringlab::app::Cue;
use ringlab::app::keymap::bindings;
use ringlab::engine::{Node, Scheme};
use strum::VariantArray;

use super::*;

/// The snapshots are in ASCII and mono, where the band is letters and so can be read in a diff.
#[test]
fn each_view_after_a_failure() {
    for (name, size, keys) in [
        ("ring_80x24", (80, 24), ""),
        ("ring_120x36", (120, 36), ""),
        ("versus", (80, 24), "2"),
        ("balance", (80, 24), "3"),
        ("cache", (80, 24), "4"),
        ("clients", (80, 24), "5"),
        ("schemes", (80, 24), "6"),
        ("trace", (80, 24), "/太阳\n"),
        ("zoom", (80, 24), "zzzzzzzzz"),
        ("help", (80, 24), "?"),
        ("settings", (80, 24), "s"),
        ("chinese", (80, 24), "s↑→s"),
    ] {
        let mut rig = Rig::usual();
        rig.size = size;
        rig.look.ascii = true;
        rig.act(Action::SetTheme(Shade::Mono));
        rig.press(KILL).press(keys).settle().is_whole();
        insta::assert_snapshot!(name, rig.screen());
    }
}

#[test]
fn a_failure_shows_the_documented_figures() {
    let mut rig = Rig::usual();
    for load in ["1,229", "2,204", "2,738", "1,620", "2,209"] {
        rig.shows(load);
    }
    rig.press(KILL).shows("C failed. Only its 2,738 keys moved").settle().shows("+935");
    rig.press("2").shows("7,987").shows("5,938 needlessly");
}

#[test]
fn nothing_is_cut_in_any_view_scheme_or_language() {
    for &scheme in Scheme::VARIANTS {
        let mut rig = Rig::new(setup(5, Settings { scheme, ..Settings::default() }, 2000));
        for keys in ["", "jx", "a", "/user:42\n", "\x1bz", "\x1b"] {
            rig.press(keys);
            for (view, _) in
                view_keys().filter(|&(_, view)| view != View::Balance || keys.is_empty())
            {
                for size in [(80, 24), (120, 36)] {
                    rig.size = size;
                    rig.press(&view.to_string())
                        .settle()
                        .is_whole()
                        .turn(Setting::Language)
                        .is_whole()
                        .turn(Setting::Language);
                }
            }
            rig.press("1");
        }
    }
}

#[test]
fn no_size_panics_and_a_small_one_says_what_it_needs() {
    let mut rig = Rig::usual();
    rig.press_all(&[KILL, TRACE, "k", ENTER]).wait(700);
    for keys in ["1", "2", "3", "4", "5", "6", "1z", "s", "4", "s?", "\x1bL", "\x1b/"] {
        rig.press(keys);
        for columns in [0, 1, 2, 9, 43, 44, 63, 64, 65, 79, 81, 300] {
            for rows in [0, 1, 5, 19, 20, 21, 23, 35, 36, 90] {
                rig.size = (columns, rows);
                let screen = rig.screen();
                let fits = columns >= 64 && rows >= 20 || columns >= 44 && rows >= 36;
                let asks = screen.contains("needs 64×20");
                assert_eq!(asks, !fits && rows > 0 && columns > 9, "{columns}×{rows}\n{screen}");
                assert_eq!(
                    screen.contains("4/5 up") || screen.contains("Esc close"),
                    fits,
                    "{screen}"
                );
            }
        }
    }
    rig.size = (50, 10);
    rig.shows("ringlab needs 64×20; this is 50×10.");
}

#[test]
fn with_every_node_down_the_screen_says_so_and_revive_works() {
    let mut rig = Rig::new(setup(2, Settings::default(), 100));
    rig.press_all(&[KILL, NEXT_NODE, KILL])
        .shows("no key has an owner")
        .press("r")
        .shows("100 keys found an owner again");
    rig.press("dd")
        .shows("no key has an owner")
        .press("x")
        .shows("There are no nodes")
        .press("a")
        .shows("A joined");
}

#[test]
fn revive_takes_the_selected_node_or_else_the_last_one_killed() {
    let mut rig = Rig::usual();
    rig.press_all(&[NEXT_NODE, KILL]);
    rig.press_all(&[PREVIOUS_NODE, PREVIOUS_NODE, KILL, PREVIOUS_NODE]);
    rig.press(REVIVE).shows("B came back").press(REVIVE).shows("D came back");
    rig.press("r").shows("No node is down");
}

#[test]
fn refusals_name_their_cause() {
    Rig::usual().press("[").shows("A weight must be a whole number from 1 up");
    Rig::usual().press_all(&[ADD_NAMED, "B", ENTER]).shows("already a node called \"B\"");
    Rig::usual()
        .turn(Setting::Scheme)
        .press(MORE_VNODES)
        .shows("The modulo scheme does not support a virtual-node count");
    Rig::usual()
        .press(HEAVIER)
        .turn(Setting::Scheme)
        .turn(Setting::Scheme)
        .shows("passing over java-fnv");
}

#[test]
fn needless_moves_are_explained() {
    let ketama = Settings { scheme: Scheme::Ketama, ..Settings::default() };
    Rig::new(setup(24, ketama, 10_000)).press("a").shows("virtual nodes were recomputed");
    let java = Settings { scheme: Scheme::JavaFnv, ..Settings::default() };
    Rig::new(setup(6, java, 10_000))
        .shows("a circle of 2³¹")
        .press("d")
        .shows("named by list position");
}

#[test]
fn the_animation_pauses_replays_yields_to_a_key_and_then_rests() {
    let mut rig = Rig::usual();
    assert_eq!(rig.app.next_tick(), None);
    rig.press("x").wait(1100).press(" ").wait(5000);
    assert_eq!((rig.app.playback().progress(Cue::Change), rig.app.next_tick()), (0.5, None));
    rig.press("a").shows("F joined");
    assert_eq!(rig.app.playback().progress(Cue::Change), 0.0);
    assert_eq!(rig.wait(2200).app.next_tick(), None);
    assert!(rig.press(" ").app.playback().is_playing());
    assert_eq!(rig.turn(Setting::Speed).turn(Setting::Speed).press(KILL).app.next_tick(), None);
}

#[test]
fn the_cascade_takes_two_keys_and_more_points_absorb_it() {
    let mut rig = Rig::usual();
    rig.press(CACHE)
        .turn(Setting::Cascade)
        .settle()
        .press("x")
        .settle()
        .shows("failed in turn: B, C, A and D");
    rig.press_all(&[UNDO, &MORE_VNODES.repeat(3), KILL]).settle().shows("160 virtual nodes");
    rig.shows("No node has failed from overload");
}

#[test]
fn switching_scheme_keeps_the_comparison_on_the_last_real_change() {
    Rig::usual()
        .press_all(&[KILL, SCHEMES])
        .turn(Setting::Scheme)
        .turn(Setting::Scheme)
        .turn(Setting::Scheme)
        .shows("ketama · 4/5 up")
        .shows("C failed")
        .shows("27.4%")
        .shows("79.9%");
}

#[test]
fn a_long_walk_keeps_the_points_that_take_the_key() {
    let screen = Rig::usual()
        .turn(Setting::Replicas)
        .press_all(&[KILL, NEXT_NODE, KILL, TRACE, "user:42", ENTER])
        .screen();
    assert_eq!(screen.matches('✓').count(), 2, "{screen}");
}

#[test]
fn a_trace_brings_the_zoom_strip_to_its_key() {
    Rig::usual().press_all(&[&ZOOM_IN.repeat(6), TRACE, "a", ENTER]).shows("◉");
}

#[test]
fn long_names_keep_the_part_that_differs() {
    let names = [
        "cache-prod-us-east-1a-001.example.com",
        "cache-prod-us-east-1a-002.example.com",
        "北京缓存服务器一号",
        "北京缓存服务器二号",
        "x.org",
    ];
    let cluster = Cluster::new(names.map(Node::new), Settings::default()).unwrap();
    let mut rig = Rig::new(Setup { cluster, keys: Keys::generated(10).unwrap() });
    rig.shows("…001").shows("…002").shows("务器一").shows("务器二");
    rig.press_all(&[PREVIOUS_NODE, KILL]).shows("…002 (cache-prod");
}

#[test]
fn a_traced_key_stays_pinned_through_changes() {
    let mut rig = Rig::usual();
    rig.press("/太阳\n")
        .shows("“太阳” hashes to 2459081844")
        .press_all(&[KILL, ADD, MORE_VNODES, MORE_VNODES, UNDO])
        .shows("太阳");
}

#[test]
fn too_many_replicas_are_said_to_be_too_many() {
    Rig::new(setup(2, Settings::default(), 100))
        .turn(Setting::Replicas)
        .turn(Setting::Replicas)
        .press_all(&[TRACE, "k", ENTER])
        .shows("3 copies are wanted");
}

#[test]
fn a_click_selects_a_node() {
    let mut rig = Rig::usual();
    let row = rig.screen().lines().position(|line| line.contains("2,738")).unwrap();
    let action = rig.draw().1.click(Pointer::on_cell(60, row as u16));
    rig.act(action).press("x").shows("C failed");
}

#[test]
fn control_characters_in_names_and_keys_are_shown_as_escapes() {
    let cluster = Cluster::new([Node::new("a\x1b[2J\u{9b}")], Settings::default()).unwrap();
    let mut rig = Rig::new(Setup { cluster, keys: Keys::generated(10).unwrap() });
    rig.act(Action::run(Show::Trace("\x07\u{202e}".into())))
        .shows("\\u{7}\\u{202e}")
        .shows("a\\u{1b}[2J");
    assert!(!rig.screen().contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn ascii_mono_and_256_colours_keep_their_promises_in_every_view() {
    let mut rig = Rig::usual();
    rig.press_all(&[NEXT_NODE, KILL, TRACE, "k", ENTER, PAUSE]);
    for keys in ["1", "2", "3", "4", "5", "6", "1z", "s", "s?", "\x1bL", "2", "\x1b"] {
        rig.press(keys).wait(1400);
        let colours = |rig: &Rig| {
            Vec::from_iter(rig.draw().0.content.iter().flat_map(|cell| [cell.fg, cell.bg]))
        };
        rig.act(Action::SetTheme(Shade::Light)).look =
            Look { truecolor: false, ascii: true, ..Look::default() };
        assert!(rig.screen().replace(['中', '文', '语', '言'], "").is_ascii(), "{}", rig.screen());
        assert!(
            colours(&rig)
                .iter()
                .all(|colour| matches!(colour, Color::Reset | Color::Indexed(16..)))
        );
        rig.act(Action::SetTheme(Shade::Mono));
        assert!(colours(&rig).iter().all(|&colour| colour == Color::Reset));
    }
}

#[test]
fn one_page_of_help_and_the_manual_list_every_binding() {
    let manual = include_str!("../../docs/screen.md");
    for lang in [Lang::En, Lang::Zh] {
        let mut rig = Rig::usual();
        rig.act(Action::SetLanguage(lang));
        rig.size = (44, 36);
        rig.press("?").is_whole().size = (64, 20);
        let page = rig.is_whole().screen();
        for (binding, (_, help)) in bindings().iter().filter_map(|it| Some((it, it.help?))) {
            let label = binding.label();
            assert!(page.contains(&help(lang)), "{label}");
            assert!(label.split(' ').all(|key| manual.contains(&format!("`{key}`"))), "{label}");
        }
    }
}

#[test]
fn addresses_show_their_hosts_and_zones_show_on_the_ring_and_in_the_trace() {
    let node = |index: usize| Node::new(format!("10.0.1.1{index}:11211"));
    let keys = Keys::generated(1000).unwrap();
    let mut rig = Rig::new(Setup {
        cluster: Cluster::new((1..6).map(node), Settings::default()).unwrap(),
        keys: keys.clone(),
    });
    rig.shows("[.13]").shows(" .15 ");

    let zoned = [("A", 10, "east"), ("B", 20, "east"), ("C", 30, "west")]
        .map(|(name, at, zone)| Node::new(name).only_at([at << 26]).in_zone(zone));
    let cluster = Cluster::new(zoned, Settings { replicas: 2, ..Settings::default() }).unwrap();
    let mut rig = Rig::new(Setup { cluster, keys });
    rig.size = (120, 36);
    rig.shows("west").press("/key:0\n").shows("east same zone").shows("west ✓");
}

#[test]
fn a_narrow_pane_puts_the_answer_below_the_ring_and_cuts_nothing() {
    let mut rig = Rig::usual();
    rig.size = (48, 42);
    let screen = rig.press(KILL).settle().screen();
    let row = |text| screen.lines().position(|line| line.contains(text)).unwrap();
    assert!(row("×C×") < row("of keys moved") && row("of keys moved") < row("2,991"), "{screen}");
    for keys in ["1", "2", "3", "4", "5", "6", "1/k\n", "4s↓↓→x", "?", "\x1bL"] {
        rig.press(keys)
            .settle()
            .is_whole()
            .turn(Setting::Language)
            .is_whole()
            .turn(Setting::Language);
    }
    for lesson in ringlab::app::lesson::course() {
        rig.act(Action::Present(Box::new(lesson.clone()))).press("\x1b");
        for _ in lesson.slides() {
            rig.settle().is_whole().key(Key::PageDown);
        }
    }
}
