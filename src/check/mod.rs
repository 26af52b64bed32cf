//! Marks a student's own ring. `assets/lab/handout.md` gives the protocol.

mod case;
mod cases;
mod program;
mod shrink;
mod verdict;

use std::io;

pub use case::{Case, Fault, Order};
pub use program::{Ending, Execution, Program};
pub use verdict::{FailedCase, Verdict};

use crate::exercise::Slip;
use verdict::judge;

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
