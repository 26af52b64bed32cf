use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::output;
use crate::check::{Case, Ending, FailedCase, Fault, Marking, Order, Program, Verdict, mark};
use crate::text::{Lang, safe, shorten};

/// How much of what a program printed is shown.
const SHOWN_LINES: usize = 8;
const SHOWN_COLUMNS: usize = 120;
/// The exit code that a shell gives to Ctrl-C.
const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum VerdictFormat {
    #[default]
    #[value(alias = "table")]
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// How to print the verdict
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: VerdictFormat,
    /// The time for each case, the program's start included
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=600))]
    timeout: u64,
    /// The program and its arguments. It runs directly, with your rights and no sandbox
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

impl CheckArgs {
    /// Returns the exit code.
    pub fn run(&self, out: &mut impl Write, lang: Lang) -> Result<u8> {
        let marking = mark(&Program::new(&self.command, Duration::from_secs(self.timeout))?);
        let (message, verdict) = match &marking {
            Ok(Marking { cases, failure: None, .. }) => (lang.check_passed(cases), "passed".into()),
            Ok(Marking { cases, passed, failure: Some(failure) }) => {
                let words =
                    [lang.check_failed(passed + 1, cases), self.what_happened(failure, lang)];
                (lang.join(&words), failure.verdict.to_string())
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(INTERRUPTED),
            Err(error) => {
                (lang.check_not_started(self.command[0].display(), error), "not-started".into())
            }
        };
        let failure = marking.as_ref().ok().and_then(|marking| marking.failure.as_ref());
        let passed = marking.is_ok() && failure.is_none();
        let printed = match self.format {
            VerdictFormat::Json => output::json(
                out,
                &json!({
                    "passed": passed,
                    "diagnosis": failure.and_then(|it| it.fault).map(|fault| fault.to_string()),
                    "verdict": verdict,
                    "message": message,
                    "case": failure.map(case_json),
                }),
            ),
            VerdictFormat::Text => writeln!(out, "{}", safe(&message))
                .and_then(|()| failure.map_or(Ok(()), |failure| explain(out, failure, lang))),
        };
        // A closed pipe is no error elsewhere, and here it must not turn a failure into a pass.
        let printed = printed.and_then(|()| out.flush());
        Ok(if passed { printed.map(|()| 0)? } else { 1 })
    }

    fn what_happened(&self, failure: &FailedCase, lang: Lang) -> String {
        match (failure.verdict, failure.run.ending) {
            (Verdict::Crashed, Ending::Exited(status)) => lang.check_crashed(status),
            (Verdict::Wrong | Verdict::Crashed, _) => lang.check_wrong(),
            (Verdict::Hung, _) => lang.check_hung(self.timeout),
            (Verdict::Flooded, _) => lang.check_flooded(),
            (Verdict::ExtraLines, _) => lang.check_extra_lines(),
            (Verdict::MissingLines, _) => lang.check_missing_lines(),
        }
    }
}

fn shown<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    lines.into_iter().take(SHOWN_LINES).map(|line| shorten(line, SHOWN_COLUMNS)).collect()
}

fn case_json(FailedCase { case, run, .. }: &FailedCase) -> Value {
    json!({
        "input": case.to_string(),
        "expected": case.answers(None),
        "printed": shown(run.lines.iter().map(String::as_str)),
        "show": screen_line(case),
    })
}

fn explain(
    out: &mut impl Write,
    FailedCase { verdict, fault, case, run }: &FailedCase,
    lang: Lang,
) -> io::Result<()> {
    let mut parts = vec![
        (lang.check_input(), case.to_string().lines().map(String::from).collect()),
        (lang.check_expected(), case.answers(None)),
        (lang.check_printed(), shown(run.lines.iter().map(String::as_str))),
    ];
    if !run.errors.is_empty() && *verdict != Verdict::Flooded {
        let mut last_lines = shown(run.errors.trim_end().lines().rev());
        last_lines.reverse();
        parts.push((lang.check_errors(), last_lines));
    }
    writeln!(out)?;
    for (title, lines) in parts {
        let lines = if lines.is_empty() { lang.check_nothing() } else { lines.join("\n    ") };
        writeln!(out, "{title}\n    {lines}")?;
    }
    writeln!(out)?;
    match fault {
        Some(fault) => writeln!(out, "{}", lang.check_fault(fault, words(*fault, lang)))?,
        None if *verdict == Verdict::Wrong => writeln!(out, "{}", lang.check_no_fault())?,
        None => {}
    }
    writeln!(out, "{}\n    {}", lang.check_see(), screen_line(case))
}

fn words(fault: Fault, lang: Lang) -> String {
    match fault {
        Fault::Anticlockwise => lang.fault_anticlockwise(),
        Fault::Nearest => lang.fault_nearest(),
        Fault::ExactHit => lang.fault_exact_hit(),
        Fault::NoWrap => lang.fault_no_wrap(),
        Fault::Signed => lang.fault_signed(),
        Fault::Remove => lang.fault_remove(),
        Fault::Collision => lang.fault_collision(),
        Fault::Empty => lang.fault_empty(),
    }
}

/// The command that opens the screen on a case's ring, and traces its last key.
fn screen_line(Case(orders): &Case) -> String {
    let mut nodes = vec![];
    let mut changes = vec![];
    let mut key = 0;
    let listed =
        |points: &[u32], joint| Vec::from_iter(points.iter().map(u32::to_string)).join(joint);
    // A cluster cannot begin empty.
    if !matches!(orders.first(), Some(Order::Add(..))) {
        nodes = vec!["A@0".into()];
        changes = vec!["remove A".into()];
    }
    for order in orders {
        match order {
            Order::Add(node, points) if changes.is_empty() => {
                nodes.push(format!("{node}@{}", listed(points, "+")))
            }
            Order::Add(node, points) => {
                changes.push(format!("add {node} at={}", listed(points, ",")))
            }
            Order::Remove(node) => changes.push(format!("remove {node}")),
            Order::Get(position) => key = *position,
        }
    }
    let largest = u64::from(orders.iter().flat_map(Order::numbers).copied().max().unwrap_or(0));
    let circle = [100, 10_000].into_iter().find(|&size| largest < size).unwrap_or(1 << 32);
    let change = if changes.is_empty() {
        String::new()
    } else {
        format!(" --change \"{}\"", changes.join("; "))
    };
    // The usual keys of so large a circle would all stand at its very start.
    let keys = if circle > 10_000 { " --keys 1000" } else { "" };
    format!("ringlab --circle {circle}{keys} --nodes {}{change} --trace {key}", nodes.join(","))
}
