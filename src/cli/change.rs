//! The flags of a change, kept in the order in which they were typed.

use clap::{Arg, ArgAction, ArgMatches};

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Flag {
    Kill,
    Remove,
    Add,
    Revive,
    Change,
    To,
    Then,
}

impl Flag {
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn arg(self) -> Arg {
        let (value, help) = match self {
            Self::Kill => ("NAME", "Crash a node; it keeps its place in the list"),
            Self::Remove => ("NAME", "Take a node off the list; it hands its data over"),
            Self::Add => ("NAME", "Add nodes at the end of the list"),
            Self::Revive => ("NAME", "Bring back a node that is down"),
            Self::Change => (
                "TEXT",
                "Such as 'weight A 2; kill zone=east', 'replace OLD NEW', 'nodes 8' or 'scheme ketama'",
            ),
            Self::To => (
                "FILE",
                "The cluster becomes the one in this file, in any form that --nodes-file reads",
            ),
            Self::Then => (
                "TEXT",
                "A later step, after the change: anything that the screen's prompt takes, such as 'kill B' or 'undo'",
            ),
        };
        let arg =
            Arg::new(self.name()).long(self.name()).value_name(value).action(ArgAction::Append);
        arg.help(help).help_heading("The change (repeatable, applied in order)")
    }
}

const FLAGS: &[Flag] = <Flag as strum::VariantArray>::VARIANTS;

/// Each flag, with its value.
pub struct ChangeArgs(pub Vec<(Flag, String)>);

impl clap::FromArgMatches for ChangeArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = vec![];
        for &flag in FLAGS {
            let values = matches.get_many::<String>(flag.name()).into_iter().flatten();
            let places = matches.indices_of(flag.name()).into_iter().flatten();
            typed.extend(places.zip(values.map(|value| (flag, value.clone()))));
        }
        typed.sort_by_key(|(place, _)| *place);
        Ok(Self(typed.into_iter().map(|(_, step)| step).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|change| *self = change)
    }
}

impl clap::Args for ChangeArgs {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(FLAGS.iter().map(|flag| flag.arg()))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}
