//! The lab's marking, on right rings, faulty ones, and programs that misbehave.

use super::*;

const RING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/ring.awk");
const STARTER: &str = include_str!("../../assets/lab/ring.py");

fn marked(flags: &str, command: &[&str]) -> Value {
    let output =
        ringlab(&format!("check --format json {flags} --")).args(command).output().unwrap();
    let marking: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(if marking["passed"] == true { 0 } else { 1 }));
    marking
}

fn with_fault(fault: &str) -> Value {
    marked("--timeout 60", &["awk", "-v", &format!("fault={fault}"), "-f", RING])
}

#[test]
fn right_rings_pass_and_the_starter_needs_only_its_look_up() {
    assert_eq!(with_fault("none")["verdict"], "passed");
    assert_eq!(marked("--timeout 60", &["awk", "-v", "ending=\r", "-f", RING])["passed"], true);
    assert_eq!(marked("--timeout 60", &["python3", "-c", STARTER])["verdict"], "crashed");
    let look_up = "return next((name for at, name in self.points if at >= key), self.points and self.points[0][1])";
    let finished =
        STARTER.replace("raise NotImplementedError(\"the look-up is yours to write\")", look_up);
    let marking = marked("--timeout 60", &["python3", "-c", &finished]);
    assert_eq!((&marking["passed"], &marking["diagnosis"]), (&json!(true), &Value::Null));
}

#[test]
fn each_fault_is_named_and_shrunk_and_its_line_shows_the_right_owner() {
    for (fault, diagnosis, lines) in [
        ("exact-hit", "exact-hit", 3),
        ("wrap-to-last", "no-wrap", 3),
        ("wrap-crash", "no-wrap", 2),
        ("nearest", "nearest", 3),
        ("anticlockwise", "anticlockwise", 3),
        ("signed", "signed", 3),
        ("overflow", "signed", 2),
        ("last-added", "collision", 3),
        ("one-name-a-point", "collision", 5),
        ("no-remove", "remove", 4),
        ("removes-one", "remove", 4),
        ("skips-neighbour", "remove", 4),
        ("empty", "empty", 1),
        ("empty-crash", "empty", 1),
        ("first", "", 3),
        ("seventh-add", "", 14),
    ] {
        let marking = with_fault(fault);
        let case = &marking["case"];
        assert_eq!(marking["diagnosis"].as_str().unwrap_or(""), diagnosis, "{fault}: {marking}");
        assert!(case["input"].as_str().unwrap().lines().count() <= lines, "{fault}: {marking}");

        let words = shlex::split(case["show"].as_str().unwrap()).unwrap();
        let flags = words.iter().skip(1).filter(|word| *word != "--trace");
        let owner = printed(ringlab("lookup").args(flags));
        assert_eq!(json!([owner.split('\t').next()]), case["expected"], "{fault}: {marking}");
    }
    let said = ringlab("check -- awk -v fault=exact-hit -f").arg(RING).assert().code(1);
    let said = String::from_utf8(said.get_output().stdout.clone()).unwrap();
    assert!(
        said.contains("Look for > where >= is meant")
            && said.contains("ringlab --circle 100 --nodes A@20,B@40 --trace 20"),
        "{said}"
    );
}

#[test]
fn a_program_that_misbehaves_gets_a_verdict_and_no_diagnosis() {
    let right = format!("awk -f '{RING}'");
    for (script, verdict) in [
        ("kill -SEGV $$", "crashed"),
        (&format!("{right}; exit 3"), "crashed"),
        ("yes", "flooded"),
        ("yes >&2", "flooded"),
        (&format!("printf '\\033[2Jready\\n'; {right}"), "extra-lines"),
        ("true", "missing-lines"),
    ] {
        let marking = marked("--timeout 60", &["sh", "-c", script]);
        assert_eq!(
            (&marking["verdict"], &marking["diagnosis"]),
            (&json!(verdict), &Value::Null),
            "{script}"
        );
        assert!(!marking.to_string().contains("u001b"));
    }
    assert_eq!(marked("", &["echo A; true"])["verdict"], "not-started");
    assert_eq!(
        marked("--timeout 2", &["awk", "-v", "fault=wrap-hang", "-f", RING])["verdict"],
        "hung"
    );
}

/// The program and its child hold a named pipe open, so it ends only when both are gone.
#[test]
fn nothing_is_left_running_after_a_hang_or_an_interrupt() {
    for (timeout, code) in [("1", 1), ("600", 130)] {
        let folder = folder_of(&[]);
        let pipe = folder.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let interrupt = if code == 130 { "kill -INT $PPID;" } else { "" };
        let script = format!("exec 3>pipe; sleep 900 & {interrupt} sleep 900");
        let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
        ringlab(&format!("check --timeout {timeout} -- sh -c"))
            .arg(script)
            .current_dir(&folder)
            .assert()
            .code(code);
        assert!(reader.join().unwrap().is_empty());
    }
}
