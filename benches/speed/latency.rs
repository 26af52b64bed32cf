//! The real binary on a terminal: from writing a key until a frame has the final figures. A second
//! app in this process is given the same input first, and says what those figures are.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ringlab::app::{Action, App, Grip, Key, Lab, Pointer, Setup, Shade};
use ringlab::engine::{Cluster, Keys, Settings};
use ringlab::paint::Look;
use ringlab::scene::Scene;
use ringlab::text::Lang;
use ringlab::ui;
use ringlab::views::Speech;

use super::median;

const SIZE: (u16, u16) = (200, 60);
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

struct Twins {
    app: App,
    lab: Lab,
    child: Box<dyn Child + Send + Sync>,
    writer: Box<dyn Write + Send>,
    frames: Receiver<(Instant, Vec<u8>)>,
    terminal: vt100::Parser,
}

impl Twins {
    fn new(nodes: usize, vnodes: u32) -> Self {
        let size = PtySize { cols: SIZE.0, rows: SIZE.1, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_ringlab"));
        command.args(
            format!("--nodes {nodes} --vnodes {vnodes} --keys 10M --theme dark --lang en")
                .split(' '),
        );
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, frames) = channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            let mut frame = vec![];
            while let Ok(count @ 1..) = reader.read(&mut chunk) {
                frame.extend(&chunk[..count]);
                if frame.ends_with(END_OF_FRAME) {
                    let _ = sender.send((Instant::now(), std::mem::take(&mut frame)));
                }
            }
        });
        let cluster = Cluster::lettered(nodes, Settings { vnodes, ..Settings::default() }).unwrap();
        let setup = Setup { cluster, keys: Keys::generated(10_000_000).unwrap() };
        let mut twins = Self {
            app: App::new(setup, Lang::En, Shade::Dark),
            lab: Lab::default(),
            child,
            writer: pair.master.take_writer().unwrap(),
            frames,
            terminal: vt100::Parser::new(SIZE.1.try_into().unwrap(), SIZE.0.try_into().unwrap(), 0),
        };
        twins.app.work_out(&mut twins.lab);
        while !twins.terminal.screen().contents().contains("A key belongs") {
            twins.terminal.process(&twins.frames.recv_timeout(Duration::from_secs(60)).unwrap().1);
        }
        twins
    }

    fn draw(&self) -> (Buffer, Scene) {
        let mut frame = Buffer::empty(Rect::new(0, 0, SIZE.0, SIZE.1));
        let scene = ui::draw(&self.app, Look::default(), &mut frame);
        (frame, scene)
    }

    fn press(&mut self, key: char) -> Duration {
        self.send(self.app.action_for(Key::Char(key)).unwrap(), &key.to_string())
    }

    /// The line is typed first, and the time is from its Enter.
    fn enter(&mut self, line: &str) -> Duration {
        self.writer.write_all(format!(":{line}").as_bytes()).unwrap();
        self.send(Action::Line(line.into()), "\r")
    }

    fn send(&mut self, action: Action, bytes: &str) -> Duration {
        self.app.update(action);
        self.app.work_out(&mut self.lab);
        let lines = Speech::of(&self.app, self.app.results().as_ref()).lines;
        std::thread::sleep(Duration::from_millis(150));
        self.frames.try_iter().for_each(|(_, frame)| self.terminal.process(&frame));
        let start = Instant::now();
        self.writer.write_all(bytes.as_bytes()).unwrap();
        loop {
            let (at, frame) = self.frames.recv_timeout(Duration::from_secs(60)).unwrap();
            self.terminal.process(&frame);
            let screen = self.terminal.screen().contents();
            if lines.iter().all(|(line, _)| screen.contains(line)) {
                return at - start;
            }
        }
    }
}

impl Drop for Twins {
    fn drop(&mut self) {
        self.child.kill().unwrap();
    }
}

fn report(what: &str, times: impl Iterator<Item = Duration>) {
    let times = Vec::from_iter(times);
    let worst = times.iter().copied().max().unwrap();
    println!("{what}: {:.1?} (worst {worst:.1?})", median(times));
}

pub fn latency() {
    let mut twins = Twins::new(100, 160);
    for (what, keys) in
        [("kill, revive", "xr"), ("add, remove", "ad"), ("undo, redo", "uU"), ("weight", "][")]
    {
        report(what, keys.chars().cycle().take(20).map(|key| twins.press(key)));
    }
    for lines in [
        ["vnodes 170", "vnodes 160"],
        ["seed 1", "seed 0"],
        ["replicas 2", "replicas 1"],
        ["hash md5", "hash xxh3"],
        ["scheme modulo", "scheme ring"],
        ["keys 1M", "keys 10M"],
    ] {
        report(&lines.join(", "), lines.iter().cycle().take(6).map(|line| twins.enter(line)));
    }
    twins.press('m');
    report("a point moved by key", (0..20).map(|_| twins.press('l')));

    // Only a ring that shows its points can be dragged.
    let mut twins = Twins::new(5, 8);
    let mut cells = (0..SIZE.1).flat_map(|row| (0..SIZE.0).map(move |column| (column, row)));
    let (_, scene) = twins.draw();
    let click = |(column, row)| scene.click(Pointer::on_cell(column, row));
    let mouse = |code, column: u16, row: u16| format!("\x1b[<{code};{};{}M", column + 1, row + 1);
    let (start, row) =
        cells.find(|&cell| matches!(click(cell), Action::Grab(Grip::Point(..)))).unwrap();
    twins.send(click((start, row)), &mouse(0, start, row));
    let drag = |column| {
        twins.send(
            scene.drag(Pointer::on_cell(column, row), false).unwrap(),
            &mouse(32, column, row),
        )
    };
    report("a point dragged, 5 × 8", (start + 1..=start + 20).map(drag));
}
