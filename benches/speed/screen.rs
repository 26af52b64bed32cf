//! The program, driven as its event loop drives it.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ringlab::app::{Action, App, Key, Lab, Playback, Setup, Shade};
use ringlab::engine::{Cluster, Keys, Scheme, Settings};
use ringlab::export::Painter;
use ringlab::text::Lang;
use ringlab::ui::{self, Look};

use super::{cluster, race};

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
        screen.app.study(&mut screen.lab);
        screen
    }

    fn press(&mut self, key: char) {
        self.app.action_for(Key::Char(key)).map(|action| self.app.update(action));
        self.app.study(&mut self.lab);
    }

    /// Returns the bytes that a terminal would be sent.
    fn draw(&mut self) -> usize {
        ui::draw(&self.app, Look::default(), &mut self.buffer);
        self.painter.paint(&self.buffer).unwrap().len()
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
    let mut screen = Screen::new(cluster(100, Scheme::Ring), 10_000_000, (200, 60));
    let peak = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let kib = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
        });
        kib.map_or("not measured on this system".into(), |kib| format!("{:.0} MiB", kib / 1024.0))
    };
    for (keys, changes, what) in [
        ("Xa]r+n-d", 200, "of nodes, weights, points and seed"),
        ("HuUsSu", 18, "more, of hash and scheme"),
    ] {
        for key in keys.chars().cycle().take(changes) {
            screen.press(key);
            screen.draw();
        }
        println!("10M keys, 100 × 160, {changes} changes {what}: peak {}", peak());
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
            "{name} at 200×60: {few:.2?} with 10k keys, {many:.2?} with 10M ({:.2}×)",
            many.div_duration_f64(few)
        );
        for size in [(80, 24), (120, 36), (200, 60)] {
            let bytes = Screen::new(cluster.clone(), 10_000, size).after_a_kill().replay();
            let (mean, most) =
                (bytes.iter().sum::<usize>() / bytes.len(), bytes.iter().max().unwrap());
            println!("    bytes a frame at {}×{}: mean {mean}, most {most}", size.0, size.1);
        }
    }
    for view in '1'..='6' {
        let [mut few, mut many] = [400, 4000].map(|nodes| {
            let mut screen = Screen::new(cluster(nodes, Scheme::Ring), 100_000, (200, 60));
            screen.press(view);
            screen.after_a_kill()
        });
        let [few, many] = race(20, [&mut || _ = few.draw(), &mut || _ = many.draw()]);
        println!(
            "view {view} at 200×60, 400 → 4,000 nodes: {few:.2?} → {many:.2?} ({:.1}×)",
            many.div_duration_f64(few)
        );
    }
}

/// The real binary on a terminal: from writing a key until a whole frame has come back.
pub fn latency() {
    use std::io::{Read, Write};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

    let pair =
        native_pty_system().openpty(PtySize { rows: 60, cols: 200, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_ringlab"));
    command.args("--nodes 1000 --vnodes 160 --keys 10M --theme dark".split(' '));
    let mut child = pair.slave.spawn_command(command).unwrap();
    let (mut reader, mut writer) =
        (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    let (sender, frames) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let (mut chunk, mut frame) = ([0; 1 << 16], vec![]);
        while let Ok(count @ 1..) = reader.read(&mut chunk) {
            frame.extend(&chunk[..count]);
            if frame.ends_with(END_OF_FRAME) {
                let _ = sender.send((Instant::now(), std::mem::take(&mut frame)));
            }
        }
    });
    let mut terminal = vt100::Parser::new(60.try_into().unwrap(), 200.try_into().unwrap(), 0);
    // The first frame to show the new count of live nodes is the answer to the key.
    let mut time = |key: char, expected: &str| {
        frames.try_iter().for_each(|(_, frame)| terminal.process(&frame));
        let start = Instant::now();
        writer.write_all(&[key as u8]).unwrap();
        let mut answers = frames.iter().filter(|(_, frame)| {
            terminal.process(frame);
            terminal.screen().contents().contains(expected)
        });
        let elapsed = answers.next().unwrap().0 - start;
        std::thread::sleep(Duration::from_millis(150));
        elapsed
    };
    time('1', "keys per node");
    for view in "234561".chars() {
        time(view, "1000/1000 up");
        std::thread::sleep(Duration::from_secs(3));
        let mut times = Vec::from_iter(
            (0..15).flat_map(|_| [time('x', "999/1000 up"), time('r', "1000/1000 up")]),
        );
        times.sort();
        println!(
            "view {view}, 1000 × 160, 10M keys, 200×60: median {:.1?}, worst of 30 {:.1?}",
            times[15], times[29]
        );
    }
    child.kill().unwrap();
}
