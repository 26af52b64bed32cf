//! `--kill`, `--remove`, `--add` and `--revive`, kept in the order in which they were typed.

use clap::{Arg, ArgAction, ArgMatches};

use crate::app::{Edit, NodeSpec};

type Flag = (&'static str, &'static str, fn(String) -> Edit);

const FLAGS: [Flag; 4] = [
    ("kill", "Mark a node down; it keeps its place in the list", Edit::Kill),
    ("remove", "Take a node off the list", Edit::Remove),
    ("add", "Add a node at the end of the list", |name| Edit::Add(NodeSpec::Name(name))),
    ("revive", "Bring back a node that is down", Edit::Revive),
];

/// Each command, with the flag that asked for it.
pub struct Change(pub Vec<(&'static str, Edit)>);

impl clap::FromArgMatches for Change {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = vec![];
        for (flag, _, command) in FLAGS {
            let names = matches.get_many::<String>(flag).into_iter().flatten();
            let places = matches.indices_of(flag).into_iter().flatten();
            typed.extend(places.zip(names.map(|name| (flag, command(name.clone())))));
        }
        typed.sort_by_key(|(place, _)| *place);
        Ok(Self(typed.into_iter().map(|(_, step)| step).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|change| *self = change)
    }
}

impl clap::Args for Change {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(FLAGS.map(|(flag, help, _)| {
            let arg = Arg::new(flag).long(flag).value_name("NAME").action(ArgAction::Append);
            arg.help(help).help_heading("The change (repeatable, applied in order)")
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}
