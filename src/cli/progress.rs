//! What is shown on standard error while a command is slow, if that is a terminal.

use std::io::Read;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::engine::Progress;

/// Work that is done within this time shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);
/// A smaller file is read within that time, even if it is compressed.
const LARGE_FILE: u64 = 2 << 20;

const BAR: &str = "{bar:40} {percent}%";
/// For work that does not say how far it has come.
const SPINNER: &str = "{spinner} {elapsed}";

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

/// Shows how much of a file of this size has been read, until the reader is dropped.
pub fn metered(file: Box<dyn Read>, bytes: u64) -> Box<dyn Read> {
    if bytes < LARGE_FILE {
        return file;
    }
    Box::new(ProgressBar::new(bytes).with_style(style(BAR)).wrap_read(file))
}

/// Goes on until the other end of the channel is dropped.
fn show(progress: &Progress, watcher: &Receiver<()>) {
    let is_running_after = |wait| watcher.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !is_running_after(PATIENCE) {
        return;
    }
    let bar = ProgressBar::new(1000).with_elapsed(PATIENCE).with_style(style(SPINNER));
    while is_running_after(FRAME) {
        let fraction = progress.fraction();
        if fraction > 0.0 {
            bar.set_style(style(BAR));
        }
        bar.set_position((fraction * 1000.0) as u64);
    }
    bar.finish_and_clear();
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is our own")
}
