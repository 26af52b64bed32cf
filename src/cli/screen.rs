//! Opening the interactive screen.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, bail};

use super::cluster_args::{ClusterArgs, Purpose};
use super::load::Loaded;
use crate::app::{Action, App, Command, Notice, Setup, Shade, Show};
use crate::terminal::{self, Options};
use crate::text::Lang;
use crate::ui::Look;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Theme {
    #[default]
    Auto,
    Dark,
    Light,
    Mono,
}

impl Theme {
    pub fn shade(self) -> Option<Shade> {
        match self {
            Self::Auto => None,
            Self::Dark => Some(Shade::Dark),
            Self::Light => Some(Shade::Light),
            Self::Mono => Some(Shade::Mono),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The look")]
pub struct Appearance {
    /// auto follows the terminal's background and NO_COLOR, and is dark in an export
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub theme: Theme,
    /// Draw with ASCII only, for terminals that show blocks and lines at double width
    #[arg(long)]
    pub ascii: bool,
}

#[derive(clap::Args)]
pub struct Screen {
    #[command(flatten)]
    appearance: Appearance,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    no_mouse: bool,
}

impl Screen {
    pub fn explore(&self, args: &ClusterArgs, trace: Option<String>, lang: Lang) -> Result<u8> {
        let Loaded { before, after, edits, notes, .. } = args.load(Purpose::Screen, lang)?;
        let (recorded, changed) =
            (before.keys.with_repeats().map(|_| Show::Recorded.into()), !edits.is_empty());
        let mut app = App::new(before.clone(), lang, Shade::Dark);
        let (edits, trace) =
            (edits.into_iter().map(Command::from), trace.map(|key| Show::Trace(key).into()));
        app.update(Action::Do(recorded.into_iter().chain(edits).chain(trace).collect()));
        // What a change did matters more than the notes, which stay on standard error.
        if !changed && !notes.is_empty() {
            let notes = Vec::from_iter(notes.iter().take(3).map(String::as_str));
            app.update(Action::Notify(Notice::Info(notes.join("\n"))));
        }
        let arguments =
            Vec::from_iter(std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()));
        self.open(app, [&before, &after], &arguments)
    }

    /// Opens on a lesson, an exercise or the menu, with the usual cluster behind it.
    pub fn begin_with(&self, action: Action, lang: Lang) -> Result<u8> {
        let (setup, mut app) = (Setup::usual(), App::new(Setup::usual(), lang, Shade::Dark));
        app.update(action);
        self.open(app, [&setup; 2], &[])
    }

    /// Picks the app's theme and runs it. Returns the exit code. `arguments` gave the user's own
    /// cluster, before and after their change.
    fn open(&self, mut app: App, [first, opened]: [&Setup; 2], arguments: &[String]) -> Result<u8> {
        if !io::stdout().is_terminal() {
            bail!(app.lang().needs_terminal());
        }
        if !terminal::is_capable() {
            bail!(app.lang().terminal_too_plain());
        }
        let chosen =
            self.appearance.theme.shade().or(anstyle_query::no_color().then_some(Shade::Mono));
        app.update(Action::SetTheme(chosen.unwrap_or(Shade::Dark)));
        let look = Look {
            truecolor: terminal::has_truecolor(),
            ascii: self.appearance.ascii,
            background: None,
        };
        let options = Options { look, mouse: !self.no_mouse, follows_background: chosen.is_none() };
        let (code, app) = terminal::run(app, options)?;
        for (index, line) in
            super::reopen::lines(&app, first, opened, arguments).into_iter().enumerate()
        {
            match line {
                // The terminal may have gone.
                Some(line) => drop(writeln!(io::stdout(), "{line}")),
                None if index == 0 => super::note(&terminal::save_lesson(&app)?),
                None => {}
            }
        }
        Ok(code)
    }
}
