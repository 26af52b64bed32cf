//! Each test waits for something to appear; the deadline only ends a test that has failed.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtyPair, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Screen};

mod graphics;
mod tmux;

const DEADLINE: Duration = Duration::from_secs(60);

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    writer: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    folder: tempfile::TempDir,
}

fn open(rows: u16, cols: u16) -> PtyPair {
    native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap()
}

impl Terminal {
    /// `$RINGLAB` is the binary.
    fn run(script: &str) -> Self {
        let pair = open(24, 80);
        let mut command = CommandBuilder::new("sh");
        let folder = tempfile::tempdir().unwrap();
        command.args(["-c", script]);
        command.cwd(folder.path());
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap());
        command.env("TERM", "xterm-256color");
        command.env("RINGLAB", super::BINARY);
        command.env("THIS_TEST", std::env::current_exe().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Self {
            master: pair.master,
            writer,
            child,
            output,
            parser: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            folder,
        }
    }

    fn ringlab(arguments: &str) -> Self {
        let mut terminal = Self::run(&format!("exec \"$RINGLAB\" --theme dark {arguments}"));
        terminal.sees("next clockwise");
        terminal
    }

    fn types(&mut self, text: &str) -> &mut Self {
        self.writer.write_all(text.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Screen) -> bool) -> &mut Self {
        while !done(self.parser.screen()) {
            match self.output.recv_timeout(DEADLINE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(error) => {
                    panic!("{error}, with this on screen:\n{}", self.parser.screen().contents())
                }
            }
        }
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(text))
    }

    #[track_caller]
    fn is_restored(&mut self) -> &mut Self {
        self.until(|screen| {
            let modes =
                screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
            !modes && screen.mouse_protocol_mode() == MouseProtocolMode::None
        })
    }

    /// Reads to the end, and checks that the terminal is as it was found.
    #[track_caller]
    fn ends_with(&mut self, code: u32) {
        loop {
            match self.output.recv_timeout(DEADLINE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(error) => break assert_eq!(error, RecvTimeoutError::Disconnected),
            }
        }
        assert_eq!(
            self.child.wait().unwrap().exit_code(),
            code,
            "{}",
            self.parser.screen().contents()
        );
        self.is_restored();
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
    }

    fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }
}

#[test]
fn a_node_is_killed_by_key_and_by_mouse_and_quitting_restores_the_terminal() {
    let mut terminal = Terminal::ringlab("");
    terminal.types("x").sees("C failed. Only its 2,738 keys moved").sees("C held");
    terminal.types("\x1b[<0;54;12M").types("x").sees("B failed");
    terminal.types("/\x1b[200~太阳\nq\x1b[201~\r").sees("2459081844").types("q").ends_with(0);
    Terminal::ringlab("").types("/\x03").ends_with(0);
}

#[test]
fn practice_opens_from_the_command_line_and_from_the_menu_and_a_case_opens_traced() {
    let mut terminal = Terminal::run("exec \"$RINGLAB\" practice --theme dark --seed 1");
    terminal.sees("seed 1 ").types("a\r").sees(" of 1 right");
    terminal.types("L1").sees("1/").types("L0").sees(" of 1 right");
    terminal.types("q").ends_with(0);
    let mut terminal =
        Terminal::run("exec \"$RINGLAB\" --theme dark --circle 100 --nodes A@10,B@20 --trace 10");
    terminal.sees("at or after 10 is A").types("q").ends_with(0);
}

#[test]
fn signals_restore_the_terminal() {
    for (name, code) in [("TERM", 143), ("INT", 130), ("HUP", 129)] {
        Terminal::ringlab("").signal(name).ends_with(code);
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_takes_it_again() {
    let mut terminal =
        Terminal::run("set -m; \"$RINGLAB\" --theme dark; echo stopped; read line; fg");
    terminal
        .sees("next clockwise")
        .types("x")
        .sees("C failed")
        .types("\x1a")
        .sees("stopped")
        .is_restored();
    terminal.types("\n").sees("C failed").types("r").sees("C came back").types("q").ends_with(0);
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_and_is_shown() {
    if std::env::var_os("THIS_TEST").is_some() {
        let _tty = ringlab::terminal::Tty::new(true).unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
        return;
    }
    Terminal::run("exec \"$THIS_TEST\" --nocapture a_panic_on_any_thread")
        .sees("on purpose")
        .ends_with(101);
}

#[test]
fn closing_the_terminal_ends_the_process() {
    let pair = open(24, 80);
    // The shell ignores the hang-up and stays, so ringlab is sent no signal.
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", "trap '' HUP; \"$0\" --theme dark; exit 7", super::BINARY]);
    let mut child = pair.slave.spawn_command(command).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
    drop(pair);
    let (sender, ended) = channel();
    std::thread::spawn(move || sender.send(child.wait().unwrap().exit_code()));
    assert_eq!(ended.recv_timeout(DEADLINE), Ok(7));
}

#[test]
fn a_bad_file_is_reported_before_the_screen_opens() {
    let mut terminal =
        Terminal::run("printf 'a\\nb 0\\n' > n.txt; exec \"$RINGLAB\" --nodes-file n.txt");
    terminal.sees("n.txt, line 2: the weight \"0\"").ends_with(1);
}

#[test]
fn keys_come_from_a_pipe_and_a_light_background_is_followed() {
    let mut terminal = Terminal::run("printf 'a\\nb\\na\\n' | \"$RINGLAB\" --keys-file -");
    terminal.output.recv_timeout(DEADLINE).unwrap();
    terminal.types("\x1b]11;rgb:ffff/ffff/ffff\x07\x1b[?62c").sees("nodes share 2 keys");
    assert_eq!(terminal.parser.screen().cell(10, 0).unwrap().bgcolor(), vt100::Color::Default);
    terminal.types("q").ends_with(0);
}

#[test]
fn a_late_answer_about_the_background_is_no_keys_wherever_it_is_cut() {
    for answer in ["\x1b]11;rgb:fafa/dede/eded\x07", "\x1b]11;rgb:fafa/dede/eded\x1b\\"] {
        for cut in [0, 1, 2, 12, answer.len() - 1] {
            let mut terminal = Terminal::run("exec \"$RINGLAB\"");
            let ink = |screen: &Screen| screen.cell(0, 1).unwrap().bgcolor();
            let dark =
                ink(terminal.sees("next clockwise").types("?").sees("add a node").parser.screen());
            terminal.types(&answer[..cut]);
            // An Esc closes the help, which shows that it came alone.
            if cut == 1 {
                terminal.until(|screen| !screen.contents().contains("add a node"));
            }
            terminal.types(&answer[cut..]).until(|screen| ink(screen) != dark);
            terminal.types(if cut == 1 { "" } else { "?" }).types("\x1bxu").sees("othing to undo");
            assert_eq!(std::fs::read_dir(&terminal.folder).unwrap().count(), 0);
            terminal.types("q").ends_with(0);
        }
    }
}

#[test]
fn ctrl_c_ends_the_program_in_a_paste_or_a_reply_that_has_no_end() {
    for start in ["\x1b[200~kill", "\x1b]11;rgb:fa", "\x1b[<35;1"] {
        Terminal::ringlab("").types(start).types("\x03").ends_with(0);
    }
}

#[test]
fn replies_that_come_after_q_are_not_left_to_the_shell() {
    let mut terminal = Terminal::run("\"$RINGLAB\"; echo ended; read line; echo \"got [$line]\"");
    terminal.sees("next clockwise").types("q\x1b]11;rgb:00/00/00\x07");
    std::thread::sleep(Duration::from_millis(50));
    terminal.types("\x1b[?62c").sees("ended").types("ls\n").sees("got [ls]");
}

#[test]
fn a_job_that_is_stopped_or_in_the_background_can_be_killed() {
    let kill = "kill %1; kill -CONT %1; until ! kill -0 %1; do sleep 0.1; done; echo gone";
    for before in ["", "bg; wait %1; "] {
        let mut terminal =
            Terminal::run(&format!("set -m; \"$RINGLAB\" --theme dark; {before}{kill}"));
        terminal.sees("next clockwise").types("x").sees("C failed").types("\x1a");
        terminal.sees("--change 'kill C'").sees("gone").is_restored();
    }
}

#[test]
fn a_long_burst_of_input_is_read_to_its_end() {
    Terminal::ringlab("")
        .types(&("jk".repeat(1500) + "x"))
        .sees("C failed")
        .types("\x03")
        .ends_with(0);
}

#[test]
fn a_terminal_that_cannot_draw_or_be_read_is_told_so() {
    Terminal::run("TERM=dumb exec \"$RINGLAB\"").sees("ringlab report").ends_with(1);
    // A terminal that is open only for writing is still one, and every read of it fails.
    let mut terminal = Terminal::run("exec \"$RINGLAB\" --theme dark 0>/dev/tty");
    terminal.sees("cannot read keys").ends_with(1);
}

#[test]
fn windows_terminal_gets_24_bit_colour() {
    for (variable, is_rgb) in [("WT_SESSION=1", true), ("", false)] {
        let mut terminal = Terminal::run(&format!("{variable} \"$RINGLAB\" --theme dark"));
        let ink = terminal.sees("next clockwise").parser.screen().cell(0, 1).unwrap().bgcolor();
        assert_eq!(matches!(ink, vt100::Color::Rgb(..)), is_rgb);
        terminal.types("q").ends_with(0);
    }
}

#[test]
fn a_limit_on_file_size_is_reported_and_leaves_nothing_behind() {
    let mut terminal = Terminal::run("ulimit -f 0; exec \"$RINGLAB\" --theme dark");
    terminal
        .sees("next clockwise")
        .types("w")
        .sees("too large")
        .until(|screen| !screen.contents().contains(".tmp"))
        .types("xe")
        .sees("4/5 up")
        .sees("too large");
    terminal.types("q").ends_with(0);
    assert_eq!(std::fs::read_dir(&terminal.folder).unwrap().count(), 0);
}

#[test]
fn a_resize_redraws_and_a_key_does_not_wait_for_slow_work() {
    let mut terminal =
        Terminal::run("exec \"$RINGLAB\" --theme dark --scheme rendezvous --nodes 4096 --keys 20M");
    terminal.sees("working").types("?").sees("add a node by name");
    terminal.resize(10, 50).sees("this is 50×10").types("q").ends_with(0);
}

#[test]
fn a_slow_command_shows_how_far_it_has_come() {
    let slow = "report --keys 10M --nodes 4000 --scheme rendezvous --worst";
    Terminal::run(&format!("exec \"$RINGLAB\" {slow}")).sees("░").sees("%").signal("TERM");
}

#[test]
fn so_does_one_that_prints_to_a_file() {
    let script = "exec \"$RINGLAB\" lookup --keys 100M > owners.tsv";
    Terminal::run(script).sees("░").sees("%").signal("TERM");
}

#[test]
fn saving_never_overwrites() {
    let mut terminal =
        Terminal::run("echo mine > ringlab-lesson-1.toml; exec \"$RINGLAB\" --theme dark");
    terminal
        .sees("next clockwise")
        .types("xw")
        .sees("ringlab-lesson-2.toml")
        .types("e")
        .sees("ringlab-screen-1.svg");
    let read = |name| std::fs::read_to_string(terminal.folder.path().join(name)).unwrap();
    assert_eq!(read("ringlab-lesson-1.toml"), "mine\n");
    assert!(read("ringlab-lesson-2.toml").contains("kill = \"C\""));
    assert_eq!(std::fs::read_dir(&terminal.folder).unwrap().count(), 3);
    terminal.types("q").ends_with(0);
}

#[test]
fn a_file_from_the_keyboard_is_asked_for_and_ends_at_the_first_ctrl_d() {
    Terminal::run("exec \"$RINGLAB\" lookup --keys-file -")
        .sees("Ctrl-D")
        .types("user:42\n\x04")
        .sees("2680284677")
        .ends_with(0);
}

#[test]
fn a_key_printed_to_a_terminal_is_escaped() {
    Terminal::run("printf 'a\\033[2Jb\\n' | \"$RINGLAB\" lookup --keys-file -")
        .sees("a\\u{1b}[2Jb")
        .ends_with(0);
}

/// The line that `q` prints, once the last change has shown.
fn line_on_quitting(arguments: &str, keys: &str, last: &str) -> Option<String> {
    let mut terminal = Terminal::run(&format!("exec \"$RINGLAB\" {arguments} --theme dark"));
    terminal.sees("help").types(keys).sees(last).types("q").ends_with(0);
    terminal
        .parser
        .screen()
        .contents()
        .lines()
        .find(|line| line.starts_with("ringlab "))
        .map(String::from)
}

#[test]
fn quitting_prints_a_line_that_opens_the_changed_cluster_again() {
    assert_eq!(line_on_quitting("--kill C", "auj", "One step back"), None);
    let again = |line: &str, command: &str| {
        let script =
            line.replace(" --theme dark", "").replacen("ringlab", &format!("\"$0\" {command}"), 1);
        let output =
            std::process::Command::new("sh").args(["-c", &script, super::BINARY]).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let line = line_on_quitting(
        "--circle 100 --nodes A@10,B@40 --kill=A",
        ":add \"it's $x\" at=7; move B 1,50\r",
        "joined",
    )
    .unwrap();
    assert_eq!(again(&line, "points"), "1\tB\t-\n7\tit's $x\t-\n50\tB\t-\n", "{line}");
    let line =
        line_on_quitting("--nodes memcached://me:hunter2@a:1,b:1", "+++", "1,000 virtual nodes")
            .unwrap();
    assert!(line.ends_with("--then 'vnodes 1000'") && !line.contains("hunter2"), "{line}");
    let line = line_on_quitting("", ":replicas 2\r:kill B\r", "B failed").unwrap();
    assert_eq!(line, "ringlab --theme dark --change 'replicas 2' --then 'kill B'");
    let line = line_on_quitting("lesson changes", ":kill B\rL1", "A busy site").unwrap();
    assert!(line.contains("kill B"), "{line}");
    let line = line_on_quitting("lesson changes", ":kill B\r", "B failed").unwrap();
    assert_eq!(again(&line, "points"), "10\tA\t-\n60\tC\t-\n85\tD\t-\n", "{line}");
}

#[test]
fn quitting_saves_each_changed_cluster_that_no_flags_can_say() {
    let mut terminal = Terminal::run("exec \"$RINGLAB\" lesson replicas --theme dark");
    // Some of this lesson's points are placed by hand and the rest are hashed, which no flag says.
    terminal.sees("Some libraries").types("L").sees("Leave").types("jjjjjj\r").sees("1 Ring");
    terminal.types(":scheme twemproxy; hash md5\rxa").sees("E joined");
    terminal.types("L2").sees("The ring").types("q").ends_with(0);
    let printed = terminal.parser.screen().contents();
    assert!(printed.contains("ringlab --open ringlab-lesson-1.toml"), "{printed}");
    let mut report = super::ringlab("report --open ringlab-lesson-1.toml");
    let report = super::printed(report.current_dir(terminal.folder.path()));
    assert!(report.starts_with("twemproxy · md5 · 4/5 up"), "{report}");
}

#[test]
fn a_name_that_would_reorder_the_quit_line_goes_into_a_file() {
    let line = line_on_quitting("--nodes a\u{202e}b,c", "a", "joined").unwrap();
    assert_eq!(line, "ringlab --open ringlab-lesson-1.toml");
}

#[test]
fn the_mouse_drags_a_point() {
    let mut terminal =
        Terminal::run("exec \"$RINGLAB\" --theme dark --circle 100 --nodes A@10,B@75");
    terminal.sees("B 75").types("\x1b[<0;6;11M\x1b[<32;22;19M").sees("Holding B at 50");
    terminal.types("\x1b[<0;22;19m").sees("B moved on the ring").types("u").sees("B 75");
}
