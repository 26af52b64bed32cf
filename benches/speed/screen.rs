//! The program, driven as its event loop drives it.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ringlab::app::lesson::{COURSE, course};
use ringlab::app::{Action, App, Direction, Key, Lab, Playback, Setup, Shade, Shortcut, View};
use ringlab::engine::{Cluster, Keys, Scheme, Settings};
use ringlab::export::Painter;
use ringlab::paint::{CellSize, Look};
use ringlab::terminal::{Display, Frame, Protocol};
use ringlab::text::Lang;
use ringlab::ui;
use strum::VariantArray;

use super::{cluster, median, peak_memory, race};

/// For a frame in cells at 200×60.
const FRAME_TARGET: Duration = Duration::from_millis(2);

struct Screen {
    app: App,
    lab: Lab,
    buffer: Buffer,
    painter: Painter,
}

impl Screen {
    fn new(cluster: Cluster, keys: u64, (columns, rows): (u16, u16)) -> Self {
        let app = App::new(
            Setup { cluster, keys: Keys::generated(keys).unwrap() },
            Lang::En,
            Shade::Dark,
        );
        let buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        let mut screen = Self { app, lab: Lab::default(), buffer, painter: Painter::default() };
        screen.app.work_out(&mut screen.lab);
        screen
    }

    fn press(&mut self, key: char) {
        self.app.action_for(Key::Char(key)).map(|action| self.app.update(action));
        self.app.work_out(&mut self.lab);
    }

    fn enter(&mut self, line: &str) {
        self.app.update(Action::Line(line.into()));
        assert!(self.app.notice().is_none(), "{line}: {:?}", self.app.notice());
        self.app.work_out(&mut self.lab);
    }

    /// Returns the bytes that a terminal would be sent.
    fn draw(&mut self) -> usize {
        ui::draw(&self.app, Look::default(), &mut self.buffer);
        self.painter.changes(&self.buffer).len()
    }

    /// Plays the last change through, and returns the bytes of each frame.
    fn replay(&mut self) -> Vec<usize> {
        self.app.update(Action::PlayPause);
        let frame = || {
            self.app.next_tick()?;
            self.app.update(Action::Tick(Playback::FRAME));
            Some(self.draw())
        };
        std::iter::from_fn(frame).collect()
    }

    fn after_a_kill(mut self) -> Self {
        self.press('x');
        self.app.update(Action::Tick(Duration::from_secs(9)));
        self.draw();
        self
    }
}

pub fn memory() {
    let mut screen = Screen::new(
        Cluster::lettered(100, Settings { vnodes: 160, ..Settings::default() }).unwrap(),
        10_000_000,
        (200, 60),
    );
    let of_points = "kill B; add new; weight C 2; revive B; vnodes 170; seed 1; vnodes 160; seed 0; weight C 1; remove new";
    for (lines, changes, what) in [
        (of_points, 200, "of nodes, weights, points and seed"),
        (
            "hash md5; undo; redo; scheme modulo; scheme ring; undo; undo; undo",
            16,
            "more, of hash and scheme",
        ),
    ] {
        for line in lines.split("; ").cycle().take(changes) {
            screen.enter(line);
            screen.draw();
        }
        println!("10M keys, 100 × 160, {changes} changes {what}: peak {}", peak_memory());
    }
}

pub fn frame() {
    let usual = Cluster::lettered(5, Settings::default()).unwrap();
    for (name, cluster) in [("5 × 8", usual), ("100 × 160", cluster(100, Scheme::Ring))] {
        let [mut few, mut many] = [10_000, 10_000_000]
            .map(|keys| Screen::new(cluster.clone(), keys, (200, 60)).after_a_kill());
        let frames = few.replay().len() as u32;
        let [few, many] = race(7, [&mut || drop(few.replay()), &mut || drop(many.replay())])
            .map(|time| time / frames);
        println!(
            "{name} at 200×60: {few:.2?} with 10k keys, {many:.2?} with 10M ({:.2}×); \
             the target is {FRAME_TARGET:?}, and a frame is due every {:?}",
            many.div_duration_f64(few),
            Playback::FRAME,
        );
        for size in [(80, 24), (120, 36), (200, 60)] {
            let bytes = Screen::new(cluster.clone(), 10_000, size).after_a_kill().replay();
            let mean = bytes.iter().sum::<usize>() / bytes.len();
            let most = bytes.iter().max().unwrap();
            println!("    bytes a frame at {}×{}: mean {mean}, most {most}", size.0, size.1);
        }
    }
    for view in View::VARIANTS {
        let [mut few, mut many] = [400, 4000].map(|nodes| {
            let mut screen = Screen::new(cluster(nodes, Scheme::Ring), 100_000, (200, 60));
            screen.enter(&format!("view {view}"));
            screen.after_a_kill()
        });
        let [few, many] = race(20, [&mut || _ = few.draw(), &mut || _ = many.draw()]);
        println!(
            "view {view} at 200×60, 400 → 4,000 nodes: {few:.2?} → {many:.2?} ({:.1}×)",
            many.div_duration_f64(few)
        );
    }
}

/// A kill at 5 × 160, played through in windows of 900 × 900 pixels, full HD and 5K.
pub fn pixels() {
    let windows = [((100, 55), 9, 18), ((192, 54), 10, 20), ((256, 72), 20, 40)];
    for protocol in [Protocol::Kitty, Protocol::Sixel { colours: 256 }] {
        for (size, width, height) in windows {
            let mut screen = Screen::new(cluster(5, Scheme::Ring), 10_000, size).after_a_kill();
            let mut display = Display::default();
            let mut times = vec![];
            let mut layouts = vec![];
            let mut bytes = 0;
            screen.app.update(Action::PlayPause);
            while screen.app.next_tick().is_some() {
                screen.app.update(Action::Tick(2 * Playback::FRAME));
                let start = std::time::Instant::now();
                let pixels = Some((protocol, CellSize { width, height }));
                let frame = Frame::new(&screen.app, Look::default(), size, pixels);
                layouts.push(start.elapsed());
                bytes += display.update(frame).text.len();
                times.push(start.elapsed());
            }
            let at_rest = times[times.len() - 1];
            times.sort();
            println!(
                "{protocol:?}, {}×{} pixels: median {:.1?}, at rest {at_rest:.1?}, {} kB a frame; keys wait {:.2?}",
                size.0 * width,
                size.1 * height,
                times[times.len() / 2],
                bytes / times.len() / 1000,
                median(layouts),
            );
        }
    }
}

/// From an action to a frame with all its figures: a kill in each view, and each step of each lesson.
pub fn views() {
    let time = |screen: &mut Screen, action| {
        let start = Instant::now();
        screen.app.update(action);
        screen.app.work_out(&mut screen.lab);
        screen.draw();
        start.elapsed()
    };
    for (nodes, vnodes, keys) in [(8, 8, 10_000), (100, 160, 1_000_000), (1000, 160, 10_000_000)] {
        let cluster = Cluster::lettered(nodes, Settings { vnodes, ..Settings::default() }).unwrap();
        let mut screen = Screen::new(cluster, keys, (120, 36));
        print!("{nodes} × {vnodes}, {keys} keys, a kill in each view:");
        for view in View::VARIANTS {
            screen.enter(&format!("view {view}"));
            let mut times = vec![];
            for _ in 0..3 {
                times.push(time(&mut screen, Action::Shortcut(Shortcut::KillRandom)));
                screen.press('r');
            }
            print!(" {view} {:.1?}", median(times));
        }
        println!();
    }
    for ((name, _), lesson) in COURSE.iter().zip(course()) {
        let mut screen = Screen::new(Setup::usual().cluster, 10_000, (120, 36));
        let mut times = vec![time(&mut screen, Action::Present(Box::new(lesson.clone())))];
        for _ in 1..lesson.slides().len() {
            times.push(time(&mut screen, Action::Step(Direction::Forward)));
        }
        let slowest = times.iter().copied().max().unwrap_or_default();
        println!("lesson {name}: a step takes {:.1?}, and at most {slowest:.1?}", median(times));
    }
}
