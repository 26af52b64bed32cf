//! Whether a program passed a case, and if not, how it failed.

use super::case::{Case, Fault};
use super::program::{Ending, Execution};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Wrong,
    Crashed,
    Hung,
    Flooded,
    ExtraLines,
    MissingLines,
}

pub struct FailedCase {
    pub verdict: Verdict,
    pub fault: Option<Fault>,
    /// The smallest case that was found to fail in the same way.
    pub case: Case,
    pub run: Execution,
}

/// There is none if the case passes.
pub fn judge(case: &Case, run: &Execution) -> Option<Verdict> {
    let expected = case.answers(None);
    match run.ending {
        Ending::Hung => Some(Verdict::Hung),
        Ending::Flooded => Some(Verdict::Flooded),
        Ending::Exited(status) if !status.success() => Some(Verdict::Crashed),
        Ending::Exited(_) if run.lines.len() > expected.len() => Some(Verdict::ExtraLines),
        Ending::Exited(_) if run.lines.len() < expected.len() => Some(Verdict::MissingLines),
        Ending::Exited(_) => (run.lines != expected).then_some(Verdict::Wrong),
    }
}
