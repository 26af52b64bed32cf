//! Whole commands, from the start of the process to its end.

use std::process::Command;

use super::race;

pub fn commands() {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "report --scheme nginx --keys 10M --nodes 100 --kill C",
        "compare --keys 10M --nodes 100 --kill C",
        "report --scheme rendezvous --keys 1M --nodes 1000 --kill C",
        "homework --students 1000 -o sheets --force",
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ringlab"));
        command.args(line.split(' ')).current_dir(&folder);
        let [time] = race(3, [&mut || assert!(command.output().unwrap().status.success())]);
        println!("{line}: {time:.2?}");
    }
}
