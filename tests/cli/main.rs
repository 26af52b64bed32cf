//! The real binary, on pipes and on a terminal.
#![cfg(feature = "app")]

mod changes;
#[cfg(unix)]
mod check;
mod chord;
mod commands;
mod configs;
mod homework;
mod logs;
mod manual;
mod nginx;
mod redis;
#[cfg(unix)]
mod terminal;

use assert_cmd::Command;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_ringlab");

fn ringlab(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env("LC_ALL", "C");
    command
}

fn printed(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn refusal(command: &mut Command) -> String {
    String::from_utf8(command.assert().failure().stdout("").get_output().stderr.clone()).unwrap()
}

fn parsed(arguments: &str) -> Value {
    serde_json::from_str(&printed(&mut ringlab(&format!("{arguments} --format json")))).unwrap()
}

/// What a command that succeeds says on standard error.
fn noted(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stderr.clone()).unwrap()
}

/// A folder that holds these files.
fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
