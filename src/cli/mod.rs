//! The command line: its types here, and one file a subcommand.

mod change;
mod check;
mod cluster_args;
mod compare;
mod export;
mod figure;
mod files;
mod fingers;
mod homework;
mod lesson;
mod load;
mod lookup;
mod moved;
mod output;
mod parse;
mod points;
mod practice;
mod progress;
pub mod reopen;
mod report;
mod screen;
mod sweep;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::app::Session;
use crate::engine;
use crate::input::without_passwords;
use crate::text::{Lang, safe};

const EXAMPLES: &str = "\
Examples:
  ringlab                                   open the ring; ? lists the keys
  ringlab lesson                            guided lessons, for a class or for yourself
  ringlab practice                          exercises, marked at once
  ringlab --circle 100 --nodes A@10,B@40,C@75                a ring to work by hand
  ringlab --nodes-file nginx.conf --keys-file access.log.gz
  ringlab report --nodes-file old.yml --to new.yml           what would this change move?
  ringlab lookup user:42 太阳               who owns these keys?
  ringlab report --kill C --format json     what does losing C move?
  ringlab sweep --nodes 10 --target-peak 1.1
  ringlab compare --nodes 10 --remove E
  ringlab export ring --format html -o ring.html";

const ABOUT: &str = "\
See consistent hashing: add and kill nodes on a ring, and watch the keys migrate.

Run it with no arguments, and press:
  /      the ring: type a key, and see who owns it
  + -    virtual nodes: watch the load even out
  x, 2   a failure, and the same failure under hash % N";

#[derive(Parser)]
#[command(name = "ringlab", version, about = ABOUT, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The language of the screen, tables and messages [default: from the locale]
    #[arg(long, global = true, ignore_case = true, value_parser = parse::choice::<Lang>())]
    lang: Option<Lang>,
    /// Open with this key's walk shown
    #[arg(long, value_name = "KEY")]
    trace: Option<String>,
    #[command(flatten)]
    args: cluster_args::ClusterArgs,
    #[command(flatten)]
    screen: screen::ScreenArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Print NODE<TAB>HASH<TAB>KEY for each key given, or each line of --keys-file
    #[command(
        after_help = "Example:\n  ringlab lookup --scheme ketama --nodes-file servers.txt user:42"
    )]
    Lookup(lookup::LookupArgs),
    /// Print load, balance and what a change moves
    #[command(after_help = "Example:\n  ringlab report --vnodes 160 --keys 1M --kill C")]
    Report(report::ReportArgs),
    /// Print FROM<TAB>TO<TAB>KEY for each key that the change moves
    #[command(after_help = "Example:\n  ringlab moved --keys-file keys.txt --add F")]
    Moved(moved::MovedArgs),
    /// Print POSITION<TAB>NODE<TAB>LABEL for each point, clockwise from 0
    #[command(after_help = "Example:\n  ringlab points --circle 100 --nodes 3 --vnodes 2")]
    Points(points::PointsArgs),
    /// Print NODE<TAB>I<TAB>START<TAB>OWNER for each row of Chord's finger tables
    #[command(after_help = "Example:\n  ringlab fingers --circle 32 --nodes 2,7,13,20,27 7")]
    Fingers(fingers::FingersArgs),
    /// Measure balance against the virtual-node count, over many seeds
    #[command(
        after_help = "Example:\n  ringlab sweep --nodes 10 --vnodes 1,10,100 --target-peak 1.1"
    )]
    Sweep(sweep::SweepArgs),
    /// Run every scheme on the same cluster, keys and change
    #[command(after_help = "Example:\n  ringlab compare --nodes 10 --vnodes 160 --remove E")]
    Compare(compare::CompareArgs),
    /// Present a lesson, or open the menu of lessons
    #[command(after_help = "Example:\n  ringlab lesson modulo --lang zh")]
    Lesson(lesson::LessonArgs),
    /// Work endless exercises on a small circle, marked at once
    #[command(after_help = "Example:\n  ringlab practice --lang zh")]
    Practice(practice::PracticeArgs),
    /// Write a lesson as slides, a web page or a terminal recording
    #[command(
        after_help = "Example:\n  ringlab export vnodes --format svg --theme light -o slides"
    )]
    Export(export::ExportArgs),
    /// Draw the ring alone, as a vector figure for a slide or a paper
    #[command(
        after_help = "Example:\n  ringlab figure --vnodes 4 --kill D --pin alice -o ring.svg"
    )]
    Figure(figure::FigureArgs),
    /// Write a different exercise sheet for each student, and the answers
    #[command(after_help = "Example:\n  ringlab homework --students class.csv -o week3")]
    Homework(homework::HomeworkArgs),
    /// Mark a student's own ring, written in any language
    #[command(after_help = "Example:\n  ringlab check -- python3 ring.py")]
    Check(check::CheckArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  ringlab completions bash > ~/.local/share/bash-completion/completions/ringlab"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    /// As `parse`, but a mistake in the arguments is quoted without any password in it.
    pub fn from_arguments() -> Self {
        Self::read().unwrap_or_else(|error| {
            let message = error.to_string();
            if let std::borrow::Cow::Owned(clean) = without_passwords(&message)
                && error.use_stderr()
            {
                eprint!("{clean}");
                std::process::exit(error.exit_code());
            }
            error.exit()
        })
    }

    /// The flags before a subcommand would be the screen's, so only one that belongs to all may stand there.
    fn read() -> Result<Self, clap::Error> {
        let mut command = Self::command();
        let matches = command.try_get_matches_from_mut(std::env::args_os())?;
        let is_misplaced = |flag: &&clap::Arg| {
            let is_given =
                || matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
            !flag.is_global_set() && matches.ids().any(|id| id == flag.get_id()) && is_given()
        };
        let misplaced = command.get_arguments().find(is_misplaced).map(ToString::to_string);
        if let Some((name, flag)) = matches.subcommand_name().zip(misplaced) {
            let message = format!("'{flag}' must follow the subcommand '{name}'");
            return Err(command.error(ErrorKind::ArgumentConflict, message));
        }
        Self::from_arg_matches(&matches)
    }

    /// What the flags open on the screen.
    pub fn session(&self, lang: Lang) -> anyhow::Result<Session> {
        Ok(self.args.load(cluster_args::Purpose::Screen, lang)?.session)
    }

    pub fn run(self) -> ExitCode {
        let lang = self.lang.unwrap_or_else(language_of_locale);
        let error = match self.dispatch(lang) {
            Ok(code) => return code.into(),
            Err(error) => error,
        };
        let io_error = error.downcast_ref::<io::Error>();
        if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        match error.downcast_ref::<engine::Error>() {
            Some(refusal) => note(&lang.engine_error(refusal)),
            None => note(&error.to_string()),
        }
        ExitCode::FAILURE
    }

    fn dispatch(self, lang: Lang) -> anyhow::Result<u8> {
        // With a handler, passing a limit on file size is an error to report, and not a sudden end.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout());
        match self.command {
            None => return self.screen.explore(&self.args, self.trace, lang),
            Some(Command::Lesson(present)) if !present.list => return present.run(lang),
            Some(Command::Lesson(_)) => lesson::list(&mut out, lang)?,
            Some(Command::Practice(practice)) => return practice.run(lang),
            Some(Command::Check(check)) => return check.run(&mut out, lang),
            Some(Command::Lookup(lookup)) => lookup.run(&mut out, lang)?,
            Some(Command::Report(report)) => report.run(&mut out, lang)?,
            Some(Command::Moved(moved)) => moved.run(&mut out, lang)?,
            Some(Command::Points(points)) => points.run(&mut out, lang)?,
            Some(Command::Fingers(fingers)) => fingers.run(&mut out, lang)?,
            Some(Command::Sweep(sweep)) => sweep.run(&mut out, lang)?,
            Some(Command::Compare(compare)) => compare.run(&mut out, lang)?,
            Some(Command::Export(export)) => export.run(lang)?,
            Some(Command::Figure(figure)) => figure.run(lang)?,
            Some(Command::Homework(homework)) => homework.run(lang)?,
            Some(Command::Completions { shell }) => {
                // The generator panics on a write error, such as a closed pipe.
                let mut script = vec![];
                clap_complete::generate(shell, &mut Self::command(), "ringlab", &mut script);
                out.write_all(&script)?;
            }
        }
        out.flush()?;
        Ok(0)
    }
}

/// As in gettext, `LANGUAGE` counts for nothing in the C locale.
fn language_of_locale() -> Lang {
    let mut set =
        ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    let locale = set.find(|locale| !locale.is_empty()).unwrap_or_default();
    let is_c = matches!(locale.split('.').next(), Some("C" | "POSIX"));
    let is_chinese = sys_locale::get_locales()
        .find(|locale| locale.starts_with("en") || locale.starts_with("zh"))
        .is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese && !is_c { Lang::Zh } else { Lang::En }
}

/// A number that nobody can guess.
fn random(range: std::ops::Range<u64>) -> io::Result<u64> {
    Ok(range.start + getrandom::u64()? % (range.end - range.start))
}

/// A line on standard error, which may be closed.
fn note(words: &str) {
    progress::clear_of_the_bar(|| {
        let _ = writeln!(io::stderr(), "ringlab: {}", safe(words));
    });
}
