//! Marks a student's own ring. `assets/lab/handout.md` gives the protocol.

mod case;
mod cases;
mod program;
mod shrink;

use std::io;

pub use case::{Case, Fault, Order};
pub use program::{Ending, Execution, Program};

use crate::exercise::Slip;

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

pub struct Marking {
    pub cases: usize,
    /// How many passed before the first that failed.
    pub passed: usize,
    pub failure: Option<FailedCase>,
}

pub fn mark(program: &Program) -> io::Result<Marking> {
    let chosen = cases::chosen();
    let random = cases::random();
    let cases = chosen.len() + random.len();
    for (passed, case) in chosen.iter().chain(&random).enumerate() {
        let run = program.run(&case.to_string())?;
        let Some(verdict) = judge(case, &run) else { continue };
        // One wrong answer could be chance, so these two must explain all the answers of the case.
        let directions =
            [(Slip::Nearest, Fault::Nearest), (Slip::Anticlockwise, Fault::Anticlockwise)];
        let direction = directions
            .into_iter()
            .find_map(|(slip, fault)| (run.lines == case.answers(Some(slip))).then_some(fault));
        let mut failure = FailedCase { verdict, fault: None, case: case.clone(), run };
        // Each try at a case that hangs would cost the whole time limit.
        let is_smallest = verdict != Verdict::Hung && shrink::shrink(&mut failure, program)?;
        let is_telling = (is_smallest || passed < chosen.len())
            && !matches!(verdict, Verdict::Flooded | Verdict::ExtraLines);
        // The cases that passed have cleared the earlier faults, so the last that it needs is the cause.
        failure.fault = match failure.case.traps().last() {
            _ if !is_telling => None,
            None | Some(Fault::Nearest) if verdict == Verdict::Wrong => direction,
            None | Some(Fault::Nearest) => None,
            fault => fault.copied(),
        };
        return Ok(Marking { cases, passed, failure: Some(failure) });
    }
    Ok(Marking { cases, passed: cases, failure: None })
}

/// There is none if the case passes.
fn judge(case: &Case, run: &Execution) -> Option<Verdict> {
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
