//! What is shown on standard error while a command is slow, if that is a terminal.

use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::engine::Progress;

/// Work that is done within this time shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);

const BAR: &str = "{spinner} {elapsed} {bar:30} {percent}%";
/// For work that does not say how far it has come, and between one pass and the next.
const SPINNER: &str = "{spinner} {elapsed}";

/// The line that the bar is on.
static LINE: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::new();
    let (running, watcher) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || show(progress, &watcher));
        let result = work(progress);
        drop(running);
        result
    })
}

/// For work that prints its results as it goes. Unless they go to a file they may end on the
/// terminal, perhaps by way of `grep` or `less`, and a bar would be in their way.
pub fn while_printing<T>(work: impl FnOnce(&Progress) -> T) -> T {
    if Path::new("/dev/stdout").is_file() { with_progress(work) } else { work(&Progress::new()) }
}

/// Takes any bar off the screen while `write` writes to standard error.
pub fn clear_of_the_bar(write: impl FnOnce()) {
    LINE.suspend(write);
}

/// A file that reports how much of it has been read. A pipe, which has no size, reports nothing.
pub struct Metered<'a, R> {
    file: R,
    read: u64,
    size: u64,
    progress: &'a Progress,
}

impl<'a, R> Metered<'a, R> {
    pub fn new(file: R, path: &Path, progress: &'a Progress) -> Self {
        Self { file, read: 0, size: path.metadata().map_or(0, |about| about.len()), progress }
    }
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.read += count as u64;
        let done = self.read.min(self.size);
        self.progress.report(done as usize, self.size as usize).map_err(io::Error::other)?;
        Ok(count)
    }
}

/// Goes on until the other end of the channel is dropped.
fn show(progress: &Progress, watcher: &Receiver<()>) {
    let is_running_after = |wait| watcher.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !is_running_after(PATIENCE) {
        return;
    }
    let bar = LINE.add(ProgressBar::new(100).with_elapsed(PATIENCE));
    while is_running_after(FRAME) {
        let percent = (progress.fraction() * 100.0) as u64;
        let template = if (1..99).contains(&percent) { BAR } else { SPINNER };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is our own"));
        bar.set_position(percent);
        bar.tick();
    }
    bar.finish_and_clear();
}
