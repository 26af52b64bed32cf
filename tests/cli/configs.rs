//! Real configurations and key dumps, against what the real programs answered.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::*;

const FILES: [&str; 4] = ["nginx.conf", "nutcracker.yml", "cluster-nodes.txt", "servers.txt"];

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/configs").join(name)
}

fn rows(text: &str) -> Vec<(&str, &str)> {
    text.split_terminator('\n').map(|row| row.split_once('\t').unwrap()).collect()
}

/// The key and the owner on each line that `lookup` printed.
fn owners(answers: &str) -> Vec<(&str, &str)> {
    rows(answers)
        .into_iter()
        .map(|(owner, rest)| (rest.split_once('\t').unwrap().1, owner))
        .collect()
}

#[test]
fn lookup_and_report_match_every_recorded_configuration() {
    let mut cases = 0;
    let mut total = 0;
    for folder in std::fs::read_dir(case("")).unwrap().map(|entry| entry.unwrap().path()) {
        let Ok(recorded) = std::fs::read_to_string(folder.join("placements.tsv")) else { continue };
        let file = FILES.iter().map(|name| folder.join(name)).find(|file| file.exists()).unwrap();
        let expected = rows(&recorded);
        let flags = std::fs::read_to_string(folder.join("args.txt")).unwrap();
        let keys = String::from_iter(expected.iter().map(|(key, _)| format!("{key}\n")));
        let run = |command: &str| {
            printed(
                ringlab(&format!("{command} {flags} --keys-file - --nodes-file"))
                    .arg(&file)
                    .write_stdin(keys.clone()),
            )
        };
        assert_eq!(owners(&run("lookup")), expected, "{}", folder.display());

        let report: Value = serde_json::from_str(&run("report --format json")).unwrap();
        for node in report["nodes"].as_array().unwrap() {
            assert_eq!(
                node["keys"],
                expected.iter().filter(|(_, owner)| node["name"] == *owner).count(),
                "{}",
                folder.display()
            );
        }
        cases += 1;
        total += expected.len();
    }
    assert_eq!((cases, total), (39, 7800));
}

#[test]
fn every_dump_gives_its_true_keys_and_requests() {
    for (file, format) in [
        ("access.log", "access log"),
        ("access.log.gz", "gzip"),
        ("counts.csv", "CSV"),
        ("keys-reply.txt", "redis-cli"),
        ("metadump.txt", "metadump"),
        ("scan.txt", "redis-cli"),
    ] {
        let truth = std::fs::read_to_string(case(&format!("keys/{file}.keys.tsv"))).unwrap();
        let requests: BTreeMap<&str, u64> =
            rows(&truth).into_iter().map(|(key, count)| (key, count.parse().unwrap())).collect();
        let run = |command: &str| {
            ringlab(&format!("{command} --keys-file"))
                .arg(case("keys").join(file))
                .assert()
                .success()
                .get_output()
                .clone()
        };
        let answers = String::from_utf8(run("lookup").stdout).unwrap();
        let owners = BTreeMap::from_iter(owners(&answers));
        assert!(owners.keys().eq(requests.keys()), "{file}");

        let output = run("report --format json");
        let report = serde_json::from_slice::<Value>(&output.stdout).unwrap();
        let note = String::from_utf8(output.stderr).unwrap();
        assert!(note.contains(format) && note.contains("with no key"), "{note}");
        let repeats = requests.values().any(|&count| count > 1);
        for node in report["nodes"].as_array().unwrap() {
            let own: u64 = requests
                .iter()
                .filter(|(key, _)| node["name"] == owners[*key])
                .map(|(_, count)| count)
                .sum();
            assert_eq!(node["requests"], json!(repeats.then_some(own)), "{file}");
        }
        assert_eq!(report["sample"][0]["requests"], *requests.values().max().unwrap());
    }
}

#[test]
fn a_flag_that_contradicts_the_file_is_refused_and_one_that_agrees_is_not() {
    let with = |file: &str, flags: &str| {
        ringlab(&format!("lookup k --nodes-file tests/configs/{file} {flags}"))
    };
    for (file, flags, cause) in [
        ("nginx-unix/nginx.conf", "--scheme ketama", "--scheme contradicts"),
        ("twemproxy-stopped/nutcracker.yml", "--eject", "auto_eject_hosts: false"),
        ("twemproxy-murmur/nutcracker.yml", "--hash md5", "--hash"),
        ("nginx-full-app/nginx.conf", "", "app, thumbs. Choose one with --pool"),
        ("twemproxy-pools-sessions/nutcracker.yml", "--pool x", "sessions, fragments and counters"),
        ("redis-failed/cluster-nodes.txt", "--pool x", "--pool needs"),
        (
            "nginx-full-thumbs/nginx.conf",
            "--pool thumbs --keys-file tests/configs/keys/access.log",
            "$http_x_cache_key",
        ),
    ] {
        let output = with(file, flags).assert().failure().get_output().stderr.clone();
        assert!(String::from_utf8_lossy(&output).contains(cause), "{file} {flags}");
    }
    with("twemproxy-md5/nutcracker.yml", "--scheme twemproxy --hash md5").assert().success();
}

#[test]
fn includes_go_in_byte_order_from_the_main_folder_and_within_limits() {
    let folder = folder_of(&[
        ("nginx.conf", "upstream u { hash $uri; include d/*.conf; include d/*.none; }"),
        ("d/9.conf", "include last;"),
        ("d/10.conf", "server 10.0.0.1;"),
        ("d/.hidden.conf", "server 10.0.0.9;"),
        ("last", "server 10.0.0.2;"),
        ("lacking.conf", "upstream u { hash $uri; server 10.0.0.1; include none/*; }"),
        ("loop.conf", "include loop.conf;"),
        ("wide.conf", "include wide/a;"),
        ("wide/a", &"include wide/b;".repeat(200)),
        ("wide/b", &"include wide/c;".repeat(200)),
        ("wide/c", ""),
    ]);
    let report = |file: &str| {
        let mut command = ringlab("report --format csv --nodes-file");
        command.arg(folder.path().join(file));
        command
    };
    let listed = printed(&mut report("nginx.conf"));
    assert_eq!(
        Vec::from_iter(listed.lines().skip(1).map(|row| &row[..8])),
        ["10.0.0.1", "10.0.0.2"]
    );
    assert!(refusal(&mut report("lacking.conf")).contains("none/*"));
    assert!(refusal(&mut report("loop.conf")).contains("limit of 16"));
    assert!(refusal(&mut report("wide.conf")).contains("limit of 32 MiB"));
}

#[test]
fn a_redis_replica_takes_over_once_and_then_the_cluster_stops() {
    let report = |change: &str| {
        parsed(&format!(
            "report --nodes-file tests/configs/redis-failover/cluster-nodes.txt {}",
            change.replace('@', "127.0.0.1:700")
        ))
    };
    let failover = report("--kill @1");
    assert_eq!(
        (&failover["moved"], &failover["unavailable"]),
        (&failover["nodes"][1]["keys_before"], &json!(0))
    );
    assert_eq!(report("--kill @3")["moved"], 0);
    assert_eq!(report("--kill @3 --kill @1")["unavailable"], 10_000);
    assert_eq!(report("--kill @1 --kill @3")["unavailable"], 10_000);
    let back = report("--kill @1 --revive @1 --kill @3");
    assert_eq!([&back["moved"], &back["unavailable"]], [0, 0]);
    assert_eq!(
        report("--to tests/configs/redis-failed/cluster-nodes.txt")["flows"],
        failover["flows"]
    );
}

#[test]
fn what_is_guessed_ignored_or_left_without_points_is_said() {
    assert!(noted(&mut ringlab("lookup k --scheme redis")).contains("cluster nodes"));
    assert_eq!(
        noted(&mut ringlab("lookup k --nodes-file tests/configs/redis-failed/cluster-nodes.txt")),
        ""
    );
    assert!(
        noted(ringlab("report --nodes-file -").write_stdin("name,owner\na,me"))
            .contains("\"owner\" is ignored")
    );
    assert!(
        noted(&mut ringlab("report --scheme ketama --nodes big:1:1000,small:1:1"))
            .contains("small:1: this share of the weight earns no points")
    );
    assert!(
        noted(&mut ringlab("moved --nodes a:1,b:1 --kill a:1")).contains("default scheme, ring")
    );
    assert_eq!(noted(&mut ringlab("lookup k --nodes a:1,b:1 --scheme ring")), "");
}

#[test]
fn a_password_is_never_printed() {
    const URL: &str = "memcached://user:secret@host:11211";
    for arguments in [
        "report --nodes @,b",
        "report --add @",
        "report --kill @",
        "report --nodes @,@",
        "report --nodes a @",
        "report --vnodes @",
        "report --nodes user:secret&host",
        "report --nodes-file @",
    ] {
        let output = ringlab(&arguments.replace('@', URL).replace('&', "@")).output().unwrap();
        assert!(
            !String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains("secret"),
            "{arguments}"
        );
    }
    assert_eq!(parsed(&format!("report --nodes {URL}"))["nodes"][0]["name"], "host:11211");
    let added = printed(
        ringlab("report --format json --change").arg(format!("add '{URL}'; replace A {URL}1")),
    );
    assert!(!added.contains("secret"));
}

#[test]
fn what_is_not_a_server_is_refused_and_no_password_is_printed() {
    for (flag, text, blamed) in [
        ("--nodes", "a:6379,b:6379,password=hunter2", "\"password=…\""),
        ("--nodes", "memcached://a:1?weight=3,memcached://b:1", "weight=…"),
        ("--nodes", "['a:1', 'b:1']", "['a:1'"),
        ("--add", "10.0.1.5:6379:1 s5", "\"s5\""),
        ("--add", "10.0.0.9:80 weight=2", "weight=…"),
        ("--change", "add 10.0.0.9:80 down", "\"down\""),
    ] {
        let message = refusal(ringlab("report").args([flag, text]));
        assert!(message.contains(blamed) && !message.contains("hunter2"), "{message}");
    }
    for (file, blamed) in [
        ("host,token\na,hunter2\n", "list of positions"),
        ("name,weight\na,#DIV/0!\n", "#DIV/0!"),
        ("NOAUTH Authentication required.\n", "error from Redis"),
        ("upstream u { hash $uri consistent; server a:1 wieght=2; }", "wieght"),
    ] {
        let message = refusal(ringlab("report --nodes-file -").write_stdin(file));
        assert!(message.contains(blamed) && !message.contains("hunter2"), "{message}");
    }
}

#[test]
fn files_as_people_save_them_give_what_clean_ones_do() {
    let pool = "p:\n  servers:\n   - a:1:1\n   - b:1:2\n";
    let dump = "key=a%20b exp=-1\nkey=c exp=-1\nkey=d exp=-1\n";
    for (flags, clean, saved) in [
        ("--nodes-file -", pool, format!("```yaml\n{pool}```\n")),
        ("--nodes-file -", pool, pool.replace('\n', "\r")),
        (
            "--kill zone=east --nodes-file -",
            "name,zone\na,east\nb,east\nc,west",
            "name,zone\na,east\nb,East\nc,west".into(),
        ),
        ("--keys-file -", dump, format!("Trying 127.0.0.1...\n{dump}key=cu")),
        ("--keys-file -", "key,count\na,5\nb,2\n", "key,count\na,5E+00\n  \nb,2\nTotal,7\n".into()),
    ] {
        let report = |text: &str| printed(ringlab(&format!("report {flags}")).write_stdin(text));
        assert_eq!(report(&saved), report(clean));
    }
}

#[test]
fn a_likely_slip_is_noted() {
    let folder = folder_of(&[
        ("old.yml", "p:\n  distrubution: modula\n  servers:\n   - a:1:1 s\n"),
        ("new.yml", "p:\n  servers:\n   - b:1:1 s\n"),
        ("uri.conf", "upstream u { hash $uri consistent; server 10.0.0.1:80; }"),
        ("counted", "a b\nc d\n"),
    ]);
    for (arguments, note) in [
        ("report --nodes-file old.yml", "\"distrubution\""),
        ("report --nodes old.yml", "use --nodes-file"),
        ("report --to new.yml", "default nodes"),
        ("lookup --nodes-file uri.conf /a?b", "whole value of $uri"),
        ("report --keys-file counted", "one key a line"),
    ] {
        let notes = noted(ringlab(arguments).current_dir(&folder));
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn a_deposed_master_comes_back_as_a_replica_and_a_lone_masters_loss_stops_the_cluster() {
    let file = case("redis-failed").join("cluster-nodes.txt");
    let report = |flags: &str| parsed(&format!("report {flags} --nodes-file {}", file.display()));
    assert_eq!(report("--revive 127.0.0.1:7001")["peak"], report("")["peak"]);
    assert_eq!(parsed("report --scheme redis --worst")["failures"][0]["unavailable"], 10_000);
}

#[test]
fn moves_are_between_machines_whatever_their_aliases() {
    let pool = |servers: &str| format!("p:\n  hash: md5\n  servers: [{servers}]\n");
    let folder = folder_of(&[
        ("plain.yml", &pool("'10.0.0.1:11211:1', '10.0.0.2:11211:1'")),
        ("aliased.yml", &pool("'10.0.0.1:11211:1 10.0.0.1', '10.0.0.2:11211:1 10.0.0.2'")),
        ("pointed.yml", &pool("'10.0.0.1:11211:1 10.0.0.1', '10.0.0.9:11211:1 10.0.0.2'")),
    ]);
    let run = |flags: &str| printed(ringlab(&format!("{flags} --keys 200")).current_dir(&folder));
    assert_eq!(run("moved --nodes-file plain.yml --to aliased.yml"), "");
    assert!(run("report --nodes-file plain.yml --to aliased.yml").contains("No key moved"));

    let owned = run("lookup --nodes-file aliased.yml");
    let owned = owners(&owned).into_iter().filter(|&(_, owner)| owner == "10.0.0.2");
    let to_warm =
        Vec::from_iter(owned.map(|(key, _)| format!("10.0.0.2:11211\t10.0.0.9:11211\t{key}\n")));
    assert_eq!(run("moved --nodes-file aliased.yml --to pointed.yml"), to_warm.concat());
    let report = run("report --nodes-file aliased.yml --to pointed.yml --format json");
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["moved"], to_warm.len());
}

#[test]
fn a_transport_is_no_part_of_a_name() {
    let owners =
        |nodes| printed(&mut ringlab(&format!("lookup --scheme ketama --keys 99 --nodes {nodes}")));
    assert_eq!(owners("tcp://a:11211,udp://b:1,unix:///c"), owners("a:11211,b:1,/c"));
}

#[test]
fn the_reason_for_needless_moves_is_the_true_one() {
    let pool = |alias: &str| format!("p:\n  servers: ['h:1:1 {alias}', 'h:2:1 b', 'h:3:1 c']\n");
    let folder = folder_of(&[
        ("old.yml", &pool("a")),
        ("renamed.yml", &pool("z")),
        ("reordered.txt", "C\nA\nB\n"),
    ]);
    for (flags, reason) in [
        ("--nodes-file old.yml --to renamed.yml", "an alias changed"),
        ("--scheme modulo --nodes 3 --to reordered.txt", "remainders now stand for other nodes"),
        ("--scheme modulo --nodes 3 --kill A", "N changed"),
    ] {
        let report = printed(ringlab(&format!("report {flags}")).current_dir(&folder));
        assert!(report.contains(reason), "{report}");
    }
}

#[test]
fn the_prompts_round_a_paste_are_passed_over() {
    let read = |flag: &str, text: &str| {
        printed(ringlab(&format!("report --format json {flag} -")).write_stdin(text))
    };
    let dump = std::fs::read_to_string(case("redis-failover").join("cluster-nodes.txt")).unwrap();
    for (flag, command, text) in [
        ("--nodes-file", "redis-cli cluster nodes", &*dump),
        ("--nodes-file", "cat pool.conf", "server a:1;\nserver b:1;\n"),
        ("--nodes-file", "cat pool.yml", "p:\n  servers:\n   - a:1:1\n"),
        ("--nodes-file", "cat hosts", "a\nb 2\n"),
        ("--keys-file", "redis-cli --scan", "a\nb\n"),
        ("--keys-file", "redis-cli --no-raw --scan", "\"a\"\n\"b\"\n"),
    ] {
        for prompt in ["$", "ann@db:~$", "[root@db data]#", "ann@db data %", "PS C:\\data>"] {
            let pasted = format!("{prompt} {command}\n{text}{prompt} \n");
            assert_eq!(read(flag, &pasted), read(flag, text), "{pasted}");
        }
    }
    let in_own_style = format!("➜  ~ redis-cli cluster nodes\n{dump}➜  ~\n");
    assert_eq!(read("--nodes-file", &in_own_style), read("--nodes-file", &dump));
}
