//! Running a student's program so that, whatever it does, it ends soon and leaves nothing behind.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// More than this on standard output is a flood. Standard error may have more, for debugging.
const MOST_PRINTED: u64 = 1 << 16;
const MOST_ERRORS: u64 = 1 << 24;
const POLL: Duration = Duration::from_millis(1);
/// How long a process that has left the program's group may keep its output open.
const LINGER: Duration = Duration::from_secs(1);

pub struct Program<'a> {
    command: &'a [OsString],
    timeout: Duration,
    interrupted: Arc<AtomicBool>,
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    Hung,
    Flooded,
}

pub struct Execution {
    pub ending: Ending,
    /// Trimmed, and without empty lines at the end.
    pub lines: Vec<String>,
    pub errors: String,
}

/// Killed when it is dropped, with all that it has started.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl<'a> Program<'a> {
    /// `command` is a program and its arguments. The time limit is for each run.
    pub fn new(command: &'a [OsString], timeout: Duration) -> io::Result<Self> {
        let interrupted = Arc::new(AtomicBool::new(false));
        // In a group of its own the program does not get the terminal's Ctrl-C, so we must live to end it.
        #[cfg(unix)]
        for &signal in
            signal_hook::consts::TERM_SIGNALS.iter().chain(&[signal_hook::consts::SIGHUP])
        {
            signal_hook::flag::register(signal, interrupted.clone())?;
        }
        Ok(Self { command, timeout, interrupted })
    }

    /// Fails if the program cannot be started, or with `Interrupted` on a signal to end.
    pub fn run(&self, input: &str) -> io::Result<Execution> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = Running(command.spawn()?);
        let start = Instant::now();
        let child = &mut running.0;
        let flooded = Arc::new(AtomicBool::new(false));
        let printed = gather(child.stdout.take(), MOST_PRINTED, flooded.clone());
        let errors = gather(child.stderr.take(), MOST_ERRORS, flooded.clone());
        // A case fits in a pipe, so this cannot wait. A program that does not read is judged by its output.
        let _ = child.stdin.take().map(|mut pipe| pipe.write_all(input.as_bytes()));

        let ending = loop {
            match child.try_wait()? {
                _ if self.interrupted.load(SeqCst) => return Err(io::ErrorKind::Interrupted.into()),
                Some(status) => break Ending::Exited(status),
                None if flooded.load(SeqCst) => break Ending::Flooded,
                None if start.elapsed() > self.timeout => break Ending::Hung,
                None => std::thread::sleep(POLL),
            }
        };
        drop(running);
        let [printed, errors] = [printed, errors].map(|text| text.recv_timeout(LINGER));
        let ending = match &printed {
            _ if flooded.load(SeqCst) => Ending::Flooded,
            Ok(_) => ending,
            Err(_) => Ending::Hung,
        };
        let printed = printed.unwrap_or_default();
        let lines = printed.trim_end().lines().map(|line| line.trim().to_owned()).collect();
        Ok(Execution { ending, lines, errors: errors.unwrap_or_default() })
    }
}

/// Reads a pipe on a thread of its own, to its end or until it has given too much.
fn gather(
    pipe: Option<impl Read + Send + 'static>,
    most: u64,
    flooded: Arc<AtomicBool>,
) -> Receiver<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut bytes = vec![];
        let mut pipe = pipe.map(|pipe| pipe.take(most + 1));
        let _ = pipe.as_mut().map(|pipe| pipe.read_to_end(&mut bytes));
        flooded.fetch_or(bytes.len() as u64 > most, SeqCst);
        let _ = sender.send(String::from_utf8_lossy(&bytes).into_owned());
    });
    receiver
}
