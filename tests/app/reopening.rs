//! What is reopened is what was on screen: by a link, by a saved lesson, or by the line that is
//! printed on quitting.

use clap::Parser;
use proptest::prelude::*;
use proptest::sample::select;
use ringlab::app::link::{self, Shelf};
use ringlab::app::{Grip, Session, Snapshot};
use ringlab::cli::Cli;
use ringlab::cli::reopen::Opening;
use ringlab::engine::{KeysBuilder, Position};
use ringlab::text::Lang;
use strum::VariantArray;

use super::*;

fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

fn session_of(arguments: &str) -> Session {
    Cli::parse_from(words(&format!("ringlab {arguments}"))).session(Lang::En).unwrap()
}

impl Rig {
    fn resuming(session: Session) -> Self {
        Self { app: App::resuming(session, Lang::En, Shade::Dark), ..Self::usual() }
    }

    fn by_link(&self, shelf: &mut Shelf) -> Self {
        let link = link::of(&self.app, shelf);
        let app = link::open(&link, &self.app, shelf).unwrap_or_else(|why| panic!("{link}: {why}"));
        Self { app, ..Self::usual() }
    }

    fn by_file(&self) -> Self {
        let lesson = Lesson::read(self.record().text.as_bytes(), &nothing_beside).unwrap();
        Self::resuming(lesson.snapshot().replay().unwrap())
    }

    /// The line that quitting would print, if the screen was opened with these arguments.
    fn line(&self, arguments: &str) -> Option<String> {
        let opening = Opening { session: session_of(arguments), arguments: Some(words(arguments)) };
        opening.line_for(self.app.session())
    }

    /// Every cell with its colours, at rest: as it is, and then in the views that look further back.
    fn pictures(&mut self) -> Vec<Vec<ratatui::buffer::Cell>> {
        self.size = (120, 36);
        // This clears any notice.
        self.act(Action::SetLanguage(Lang::En));
        let mut pictures = vec![self.settle().settle().cells()];
        for view in ["view ring", "view schemes", "view cache"] {
            pictures.push(self.enter(view).settle().cells());
        }
        pictures
    }
}

fn opened(arguments: &str) -> Rig {
    Rig::resuming(session_of(arguments))
}

#[track_caller]
fn assert_reopens(arguments: &str, mut rig: Rig) {
    let mut reopened = vec![
        ("link", rig.by_link(&mut Shelf::default())),
        ("file", rig.by_file()),
        ("shortest", Rig::resuming(Snapshot::shortest(rig.app.state()).replay().unwrap())),
    ];
    let line = rig.line(arguments);
    reopened.extend(line.as_ref().map(|line| ("line", opened(&line["ringlab".len()..]))));
    let state = rig.app.state().clone();
    let pictures = rig.pictures();
    for (way, mut other) in reopened {
        assert_eq!(other.app.state().setup(), state.setup(), "by {way}: {line:?}");
        assert!(
            other.pictures() == pictures,
            "by {way}: {line:?}\n{}\n{}",
            rig.screen(),
            other.screen()
        );
    }
}

const LINES: &[&str] = &[
    "kill a b",
    "kill a; revive a",
    "kill b; add Q zone=East",
    "revive a b",
    "remove a; add A",
    "replace b 7",
    "add 'a&b #1' 北京 weight=2",
    "add X; select a; add Y",
    "move a 5",
    "nodes 3",
    "nodes 7",
    "circle 100",
    "circle 0",
    "scheme ring",
    "scheme redis",
    "scheme bounded; factor 1.1",
    "scheme twemproxy; hash md5",
    "scheme ketama; eject on",
    "scheme rendezvous",
    "distribution modula",
    "replicas 1",
    "replicas 2",
    "seed 18446744073709551615",
    "settle",
    "reset",
    "trace 'two words'",
    "pin 7 ''",
    "figure bare",
    "highlight histogram",
    "skew 1.2; capacity 3",
];

#[derive(Clone, Debug)]
enum Step {
    Key(char),
    Turn(Setting, Direction),
    Line(&'static str),
}

fn step() -> impl Strategy<Value = Step> {
    // Balance takes long, and depends on nothing that the other views do not.
    let views = view_keys().filter(|&(_, view)| view != View::Balance).map(|(key, _)| key);
    let keys = Vec::from_iter("aaxxxXrrdjjk++-]uuuuUUzZlp ".chars().chain(views));
    let settings = Vec::from_iter(Setting::VARIANTS.iter().copied().filter(|it| !it.is_of_look()));
    let turn = (select(settings), select(&[Direction::Back, Direction::Forward][..]));
    prop_oneof![
        3 => select(keys).prop_map(Step::Key),
        1 => turn.prop_map(|(setting, direction)| Step::Turn(setting, direction)),
        3 => select(LINES).prop_map(Step::Line),
    ]
}

const OPENINGS: &[&str] = &[
    "--keys 300",
    "--keys 300 --replicas 2",
    "--keys 300 --nodes h:1,h:2,h:3,h:4 --scheme redis --kill h:2",
    "--circle 100 --nodes A@10,B@40+55,70 --replicas 2",
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_way_of_reopening_gives_the_same_picture(
        arguments in select(OPENINGS),
        steps in prop::collection::vec(step(), 0..70),
    ) {
        let mut rig = opened(arguments);
        for step in steps {
            let action = match step {
                Step::Key(key) => rig.app.action_for(Key::Char(key)),
                Step::Turn(setting, direction) => Some(Action::Turn(setting, direction)),
                Step::Line(line) => Some(Action::Line(line.into())),
            };
            if let Some(action) = action {
                rig.app.update(action);
            }
        }
        assert_reopens(arguments, rig);
    }
}

#[test]
fn the_line_keeps_the_settings_that_lie_dormant() {
    for (arguments, keys) in [
        ("", "+:scheme modulo\n:scheme ring\n"),
        ("--scheme bounded", ":factor 1.5\n:scheme ring\n"),
        ("--scheme ketama", ":eject on\n:scheme redis\n:scheme nginx\n"),
        ("--scheme bounded", ":move A 5\na"),
    ] {
        let mut rig = opened(arguments);
        rig.press(keys);
        assert!(rig.line(arguments).is_some(), "{keys}");
        assert_reopens(arguments, rig);
    }
}

#[test]
fn the_line_is_as_plain_as_it_can_be() {
    let line = |arguments, keys| opened(arguments).press(keys).line(arguments).unwrap();
    assert_eq!(
        line("", "+x2"),
        "ringlab --change 'vnodes 40' --then 'kill C' --then 'view versus'"
    );
    assert_eq!(line("", "x+"), "ringlab --change 'kill C' --then 'with vnodes 40'");
    assert_eq!(
        line("--replicas 2", "xjx"),
        "ringlab --replicas 2 --change 'kill C' --then 'kill D'"
    );
}

#[test]
fn a_long_history_keeps_its_loss_and_its_tags_in_a_short_link() {
    let mut rig = opened("--vnodes 160");
    for _ in 0..15 {
        rig.enter("add newcomer other").enter("remove newcomer").enter("replace other third");
        rig.enter("remove third");
    }
    rig.enter("remove C").enter("add C").enter("replicas 2").enter("kill A").enter("kill B");
    let link = link::of(&rig.app, &mut Shelf::default());
    assert_eq!(link.matches("change=").count(), 2, "{link}");
    rig.by_link(&mut Shelf::default()).settle().settle().answers(&["1,253"]);
    assert_reopens("--vnodes 160", rig);
}

#[test]
fn a_link_into_a_lesson_has_the_answer_and_all_that_was_done_since() {
    let mut rig = Rig::usual();
    rig.act(Action::Choose(8)).enter("step 2").press("1");
    assert_eq!(
        rig.by_link(&mut Shelf::default()).settle().settle().screen(),
        rig.settle().screen()
    );
    for _ in 0..15 {
        rig.press_all(&[KILL, REVIVE, NEXT_NODE]);
    }
    assert_eq!(
        rig.by_link(&mut Shelf::default()).settle().settle().screen(),
        rig.settle().screen()
    );
}

#[test]
fn an_earlier_link_finds_its_own_key_file() {
    let mut shelf = Shelf::default();
    let mut link_with = |count| {
        let mut list = KeysBuilder::default();
        (0..count).for_each(|key: u32| list.push(key.to_string().as_bytes(), 1).unwrap());
        let rig = Rig::new(Setup { keys: list.finish().unwrap(), ..Setup::usual() });
        link::of(&rig.app, &mut shelf)
    };
    let links = [link_with(200), link_with(300), "keys=file".into()];
    let keys = |link: String| {
        link::open(&link, &Rig::usual().app, &shelf).unwrap().state().setup().keys.len()
    };
    assert_eq!(links.map(keys), [200, 300, 300]);
}

/// As release 0.2.0 wrote them.
#[test]
fn released_links_keep_their_meaning() {
    for (link, shown) in [
        ("change=kill%20C&view=versus&show=pin%20k;%20trace%20k", "“k” hashes"),
        ("change=kill%20C&view=cache&show=pin%20k;%20trace%20k", "The database peaked"),
        ("show=zoom%20%7B%20centre%20=%200,%20level%20=%204%20%7D", "×16"),
        ("view=clients&show=skew%201.2;%20capacity%203.0;%20clients%203", "Clients: 3"),
        ("start=%7B%20nodes%20=%203%20%7D&change=add%20%225%22", "5 joined"),
        ("change=vnodes%201&view=ring&show=trace%20k%20from%20A", "The look-up of k"),
        ("change=vnodes%201&show=fingers%20A&view=ring", "the fingers of A"),
        ("lesson=ring&step=5&change=kill%20A", "A failed"),
    ] {
        let app = link::open(link, &Rig::usual().app, &Shelf::default()).unwrap();
        Rig { app, ..Rig::usual() }.settle().settle().shows(shown);
    }
}

#[test]
fn a_suspected_redis_master_is_still_only_suspected_when_reopened() {
    let arguments = "--nodes-file tests/configs/redis-events/one-suspected.txt";
    let mut rig = opened(arguments);
    rig.settle().shows("Requests for").hides("CLUSTERDOWN");
    assert_reopens(arguments, rig);
    let mut rig = opened(arguments);
    rig.enter("add new:1");
    assert_reopens(arguments, rig);
}

#[test]
fn a_preview_is_no_part_of_a_link() {
    for preview in [Action::Grab(Grip::Place(Position(5))), Action::SetCount(40)] {
        let mut rig = Rig::usual();
        rig.enter("kill C").act(preview.clone());
        assert!(rig.app.session().is_previewing());
        assert_eq!(link::of(&rig.app, &mut Shelf::default()), "change=kill%20C");
        rig.act(Action::Practise(7)).key(Key::Right).act(preview);
        assert!(rig.app.session().is_previewing());
        assert_eq!(link::of(&rig.app, &mut Shelf::default()), "practice=7");
    }
}

#[test]
fn a_node_with_both_placed_and_hashed_points_on_a_small_circle_can_be_a_start() {
    let mut rig = Rig::usual();
    rig.enter("circle 100; nodes A@10,40").enter("loosen; vnodes 3");
    let loosened = Rig::new(rig.app.state().setup().clone());
    assert_eq!(
        loosened.by_link(&mut Shelf::default()).app.state().setup(),
        rig.app.state().setup()
    );
    assert_eq!(loosened.by_file().app.state().setup(), rig.app.state().setup());
}

#[test]
fn every_setting_that_can_be_turned_shows_and_is_reopened() {
    for scheme in ["ring", "bounded", "maglev", "twemproxy", "nginx", "java-fnv"] {
        let arguments = format!("--keys 300 --nodes a:1,b:1,c:1 --scheme {scheme}");
        for setting in opened(&arguments).app.settings() {
            let mut rig = opened(&arguments);
            if setting.value_in(rig.app.state().setup(), Lang::En).is_none() {
                continue;
            }
            let title = |rig: &mut Rig| rig.settle().scene(LAPTOP).description(Lang::En);
            let before = title(&mut rig);
            rig.act(Action::Turn(setting, Direction::Forward)).enter("settle");
            assert_ne!(title(&mut rig), before, "{setting:?} under {scheme}");
            assert!(rig.line(&arguments).is_some(), "{setting:?} under {scheme}");
            assert_reopens(&arguments, rig);
        }
    }
}
