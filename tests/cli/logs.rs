//! Access logs. What each request gives was recorded from nginx 1.22.1.

use std::io::Write;

use super::*;

const SERVERS: &str = "server 127.0.0.1:8001; server 127.0.0.1:8002; server 127.0.0.1:8003;";

/// A file that is missing is asked of the upstream.
const FALLS_BACK: &str = "server { error_page 404 /app/missing; location / { root /srv; } location /app/ { proxy_pass http://app; } }";

/// `rest` stands beside the upstream, inside `http`.
fn config(key: &str, rest: &str) -> String {
    format!("http {{\nupstream app {{ hash {key} consistent; {SERVERS} }}\n{rest}\n}}\n")
}

fn combined(request: &str, status: u16) -> String {
    format!("10.0.0.7 - - [01/Jan/2026:00:00:00 +0000] \"{request}\" {status} 2 \"-\" \"curl\"\n")
}

fn run<T>(command: &str, config: &str, log: &str, outcome: fn(&mut Command) -> T) -> T {
    let folder = folder_of(&[("nginx.conf", config), ("access.log", log)]);
    let line = format!("{command} --nodes-file nginx.conf --keys-file access.log");
    outcome(ringlab(&line).current_dir(&folder))
}

fn keys(config: &str, log: &str) -> Vec<String> {
    let answers = run("lookup", config, log, printed);
    answers.lines().map(|line| line.splitn(3, '\t').last().unwrap().into()).collect()
}

fn traffic(config: &str, log: &str) -> Value {
    let report = run("report --format json", config, log, printed);
    serde_json::from_str::<Value>(&report).unwrap()["log"].clone()
}

#[test]
fn a_request_gives_the_part_that_the_upstream_hashes() {
    for (request, variable, expected) in [
        ("GET /p?x=1#f HTTP/1.1", "$request_uri", "/p?x=1#f"),
        ("GET /p?x=1#f HTTP/1.1", "$args", "x=1"),
        ("GET /p#f?x=2 HTTP/1.1", "$uri$is_args$args", "/p"),
        ("GET https://Ho.st:8/p?x=3 HTTP/1.1", "$request_uri", "/p?x=3"),
        ("GET http://h?x=4 HTTP/1.1", "$uri:$request_uri", "/:?x=4"),
        ("GET /old", "$request_uri", "/old"),
        ("GET /a%2Fb/%2e%2e/c%3Fd HTTP/1.1", "$uri", "/a/c?d"),
        ("GET /a//b?X=1&y=%32 HTTP/1.1", "v1${uri}$arg_x:$remote_addr", "v1/a/b1:10.0.0.7"),
    ] {
        assert_eq!(keys(&config(variable, ""), &combined(request, 200)), [expected], "{request}");
    }
}

#[test]
fn a_log_is_read_by_the_format_that_wrote_it() {
    for (format, line) in [
        ("'$time_iso8601|$cookie_sid|$request'", "2026-01-01T00:00:00+00:00|s1|GET / HTTP/1.1"),
        ("'[$status] ' '\"$http_cookie\"'", "[200] \"a=1; SID = s1; sid=s2\""),
        ("escape=json '{\"n\":$status,\"who\":\"$cookie_sid\"}'", "{\"n\":200,\"who\":\"s1\"}"),
    ] {
        let config = config("user_$cookie_sid", &format!("log_format own {format};"));
        assert_eq!(keys(&config, &format!("{line}\n")), ["user_s1"], "{format}");
    }
}

#[test]
fn stock_formats_need_no_log_format() {
    let line = combined("GET /p HTTP/1.1", 200);
    let forwarded = line.replace('\n', " \"192.0.2.9\"\n");
    let json = "{\"remote_addr\":\"10.0.0.7\",\"request\":\"GET /p HTTP/1.1\"}\n";
    for (variable, log, expected) in [
        ("$remote_addr$uri", &*format!("shop.example:443 {line}"), "10.0.0.7/p"),
        ("$http_x_forwarded_for", &forwarded, "192.0.2.9"),
        ("$remote_addr$uri", json, "10.0.0.7/p"),
    ] {
        assert_eq!(keys(&config(variable, ""), log), [expected], "{log}");
    }
}

#[test]
fn requests_that_never_reached_the_upstream_are_left_out() {
    let site = "server { location = /health { return 200; } location /static/ { root /srv; }
                location / { proxy_pass http://app; } }";
    let log = [("/health", 200), ("/static/a.css", 200), ("/bad", 400), ("/cart", 200)]
        .map(|(path, status)| combined(&format!("GET {path} HTTP/1.1"), status))
        .concat();
    let config = config("$request_uri", site);
    assert_eq!(keys(&config, &log), ["/cart"]);
    assert_eq!(traffic(&config, &log)["presumed"], 0);
}

#[test]
fn where_routing_cannot_be_decided_the_report_says_what_it_assumes() {
    let site = "server { location / { proxy_cache one; proxy_pass http://app; } }";
    let log = combined("GET /cart HTTP/1.1", 200).repeat(2);
    let config = config("$request_uri", site);
    assert_eq!(traffic(&config, &log)["presumed"], 2);
    assert!(run("report", &config, &log, printed).contains("requests, if all reach it"));
}

#[test]
fn the_logged_server_is_compared_with_the_answer() {
    let config = config("$request_uri", "log_format up '\"$request\" $upstream_addr';");
    // The same path cannot have gone to all three, so one of them agrees.
    let log = ["127.0.0.1:8001", "127.0.0.1:8002, 127.0.0.1:8001", "127.0.0.1:8003", "-"]
        .map(|tried| format!("\"GET /p HTTP/1.1\" {tried}\n"))
        .concat();
    assert_eq!(
        traffic(&config, &log),
        json!({ "left_out": 1, "presumed": 0, "compared": 3, "agreed": 1 })
    );
}

#[test]
fn a_key_that_the_log_cannot_give_is_refused() {
    let log = combined("GET /p?x=1 HTTP/1.1", 200);
    let passing =
        |directive| format!("server {{ location / {{ {directive} proxy_pass http://app; }} }}");
    for (variable, rest, cause) in [
        ("$cookie_sid", String::new(), "needs $cookie_sid"),
        ("$uri", passing("rewrite ^/p /q break;"), "rewrite changes $uri"),
        ("$arg_x", passing("set $args x=2;"), "set changes $arg_x"),
        ("$uri", FALLS_BACK.into(), "error_page changes $uri"),
        ("$uri", "merge_slashes off;".into(), "merge_slashes"),
    ] {
        let said = run("lookup", &config(variable, &rest), &log, refusal);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn listed_keys_are_whole_keys() {
    let said = run("lookup", &config("sess_$cookie_sid", ""), "s1\n", refusal);
    assert!(said.contains("never gives \"s1\""), "{said}");
    let by_address = config("$binary_remote_addr", "");
    assert_eq!(
        run("lookup", &by_address, "10.0.0.7\n", printed),
        run("lookup", &by_address, &combined("GET / HTTP/1.1", 200), printed)
    );
}

#[test]
fn logs_dumps_and_archives_that_are_not_read_are_refused_by_name() {
    let haproxy = "Jan 1 00:00:00 lb haproxy[9]: 10.0.0.7:5 [01/Jan/2026:00:00:00.123] f b/s \
                   0/0/0/1/1 200 9 - - ---- 1/1/0/0/0 0/0 \"GET / HTTP/1.1\"\n";
    let mut tar = vec![0; 1024];
    tar[..4].copy_from_slice(b"keys");
    tar[257..262].copy_from_slice(b"ustar");
    for (bytes, name) in [
        (haproxy.as_bytes(), "HAProxy"),
        (b"OK\n1767225600.123456 [0 127.0.0.1:5] \"get\" \"k\"\n", "monitor"),
        (b"ITEM k [3 b; 0 s]\nEND\n", "cachedump"),
        (b"     12 /a\n      3 /b\n", "uniq -c"),
        (b"12:00:01|GET|/a\n", "this is a log in an unknown format; if nginx wrote it, take"),
        (b"[\n  \"a\",\n  \"b\"\n]\n", "JSON"),
        (b"a,12\nb,3\n", "no header"),
        (b"key count\na 12\nb 3\n", "no header"),
        (b"+-----+-------+\n| key | count |\n+-----+-------+\n| a   |     3 |\n", "mysql"),
        (b" key | count\n-----+-------\n a   |     3\n(1 row)\n", "psql"),
        (b"2026/01/01 00:00:00 [error] 7#7: *1 failed, request: \"GET / HTTP/1.1\", host: \"h\"\n", "error log"),
        (b"BZh11AY&SY\x01\x02", "bzip2"),
        (b"\x04\x22\x4d\x18\x64\x40", "lz4"),
        (&tar, "tar"),
    ] {
        let said = refusal(ringlab("lookup --keys-file -").write_stdin(bytes));
        assert!(said.contains(name), "{name}: {said}");
    }
    let verbatim =
        printed(ringlab("lookup --keys-file - --keys-format lines").write_stdin("a,12\n"));
    assert!(verbatim.ends_with("\ta,12\n"));
}

#[test]
fn a_prompt_above_a_dump_and_zeros_after_gzip_are_passed_over() {
    let mut packer = flate2::write::GzEncoder::new(vec![], Default::default());
    packer.write_all(b"a\nb\n").unwrap();
    let padded = [packer.finish().unwrap(), vec![0; 512]].concat();
    let prompted = b"127.0.0.1:6379> keys *\n1) \"a\"\n2) \"b\"\n".to_vec();
    for bytes in [padded, prompted] {
        assert_eq!(
            printed(ringlab("lookup --keys-file -").write_stdin(bytes)),
            printed(&mut ringlab("lookup a b"))
        );
    }
}

#[test]
fn a_request_that_nginx_may_have_answered_or_passed_on_is_presumed() {
    let passing = "location / { proxy_pass http://app; }";
    for (site, status, presumed) in [
        (format!("server {{ rewrite ^/old /new permanent; {passing} }}"), 301, 1),
        (format!("server {{ {passing} }}"), 413, 1),
        (FALLS_BACK.into(), 404, 1),
        ("server { location / { mirror /m; return 200; } location = /m { proxy_pass http://app; } }".into(), 200, 1),
        (format!("server {{ error_page 502 /50x.html; location = /50x.html {{ root /srv; }} {passing} }}"), 200, 0),
    ] {
        let log = combined("GET /old HTTP/1.1", status);
        assert_eq!(traffic(&config("$request_uri", &site), &log)["presumed"], presumed, "{site}");
    }
}

#[test]
fn a_value_is_neither_the_end_of_the_one_before_nor_routed_after_its_rewrite() {
    let spaced = config(
        "$request_uri",
        "log_format f '$remote_addr $http_user_agent $request_uri $status';",
    );
    assert_eq!(keys(&spaced, "10.0.0.7 Mozilla/5.0 (X11; Linux) /cart 200\n"), ["/cart"]);
    let site = "log_format f '$remote_addr $uri $status';
        server { location /api/ { rewrite ^/api(.*) $1 break; proxy_pass http://app; } }";
    assert_eq!(keys(&config("$uri", site), "10.0.0.7 /cart 200\n"), ["/cart"]);
    let table = "key,count\nitem 1,2\nitem 2,3\nGrand Total,5\n";
    assert_eq!(keys(&config("$request_body", ""), table), ["item 1", "item 2"]);
}

#[test]
fn one_request_and_one_line_are_in_the_singular() {
    let log = "10.0.0.1 - - [01/Jan/2026:00:00:00 +0000] \"GET / HTTP/1.1\" 200 5\nnonsense\n";
    let notes = noted(ringlab("report --keys-file - --keys-format log").write_stdin(log));
    assert!(notes.contains(": 1 request, and 1 line with no key"), "{notes}");
}

#[test]
fn a_format_may_have_line_breaks_at_its_ends_but_not_within_it() {
    let config = |format: &str| config("$remote_addr", &format!("log_format own '{format}';"));
    for (format, record) in [
        (r"$status|$remote_addr\n", "200|10.0.0.7\n\n"),
        (r"$status|$remote_addr \r\n", "200|10.0.0.7 \r\n\n"),
        (r"$status|$remote_addr\r", "200|10.0.0.7\r\n"),
        (r"\n$status\t$remote_addr", "\n200\t10.0.0.7\n"),
        ("$status|$remote_addr\n", "200|10.0.0.7\n\n"),
    ] {
        assert_eq!(keys(&config(format), &record.repeat(2)), ["10.0.0.7"; 2], "{format}");
    }
    let log = "from 10.0.0.7\ngot 200\n".repeat(2);
    let said = run("lookup", &config(r"from $remote_addr\ngot $status"), &log, refusal);
    assert!(said.contains("own spreads each request over several lines"), "{said}");
}

#[test]
fn logging_the_server_is_advised_only_where_it_would_help() {
    let by_address = config("$request_uri", "log_format up '\"$request\" $upstream_addr';");
    let by_name = by_address.replace("127.0.0.1:8002", "cache2:8002");
    let without = combined("GET /p HTTP/1.1", 200);
    let with = "\"GET /p HTTP/1.1\" 127.0.0.1:8002\n";
    for (config, log, is_advised, is_uncompared) in [
        (&by_address, &*without, true, false),
        (&by_address, with, false, false),
        (&by_name, &without, false, false),
        (&by_name, with, false, true),
    ] {
        let said = run("report", config, log, noted);
        assert_eq!(said.contains("would settle it"), is_advised, "{said}");
        assert_eq!(said.contains("cannot be compared"), is_uncompared, "{said}");
    }
}
