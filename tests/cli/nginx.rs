//! The forms that an nginx configuration takes, and files that only look like one.

use super::*;

fn report<T>(config: &str, flags: &str, outcome: fn(&mut Command) -> T) -> T {
    let folder = folder_of(&[("nginx.conf", config)]);
    let line = format!("report --format json --nodes-file nginx.conf {flags}");
    outcome(ringlab(&line).current_dir(&folder))
}

/// The names of the servers, with a `!` after each one that is down.
fn servers(config: &str, flags: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&report(config, flags, printed)).unwrap();
    let named = |node: &Value| {
        format!("{}{}", node["name"].as_str().unwrap(), if node["up"] == true { "" } else { "!" })
    };
    report["nodes"].as_array().unwrap().iter().map(named).collect()
}

#[test]
fn a_dump_holds_its_own_includes() {
    let dump = "nginx: the configuration file /etc/nginx/nginx.conf syntax is ok\n\
        # configuration file /etc/nginx/nginx.conf:\n\
        http { upstream app { hash $uri consistent; server a:1; include pool/*.conf; } }\n\n\
        # configuration file /etc/nginx/pool/more.conf:\nserver b:1;\n";
    assert_eq!(servers(dump, ""), ["a:1", "b:1"]);
}

#[test]
fn lua_draining_and_a_server_listed_twice_are_read() {
    let config = "http { init_by_lua_block { local t = { a = \"}\" } -- don't }\n }
        upstream app { hash $uri consistent; server a:1; server b:1 drain; server a:1; } }";
    assert_eq!(servers(config, ""), ["a:1", "b:1!"]);
}

#[test]
fn http_and_stream_may_each_have_an_upstream_of_one_name() {
    let config = "http { upstream app { hash $uri consistent; server a:1; } }
        stream { upstream app { hash $remote_addr consistent; server b:1; } }";
    assert!(report(config, "", refusal).contains("stream/app"));
    assert_eq!(servers(config, "--pool stream/app"), ["b:1"]);
}

#[test]
fn backups_serve_when_all_else_is_down() {
    let config = "upstream app { server b:1 backup; hash $uri consistent; server a:1; }";
    let report: Value = serde_json::from_str(&report(config, "--kill a:1", printed)).unwrap();
    assert_eq!(report["unavailable"], 0);
}

#[test]
fn what_nginx_would_not_run_as_it_stands_is_refused_by_name() {
    let upstream = |line| format!("upstream app {{ hash $uri consistent; server a:1; {line} }}");
    for (text, cause) in [
        (upstream("server b:1 backup;"), "does not start"),
        (upstream("include gone/*.conf;"), "gone/*.conf"),
        (upstream("server %HOST%:1;"), "template"),
        (upstream("server __HOST__:1;"), "template"),
        (upstream("server @HOST@:1;"), "template"),
        ("kind: ConfigMap\ndata:\n  pools.yml: |\n    p:\n      servers:\n".into(), "ConfigMap"),
        ("backend app\n  balance uri\n  server a a:1 check\n".into(), "HAProxy"),
        (">>> Performing Cluster Check (using node a:1)\n".into(), "cluster nodes"),
    ] {
        let said = report(&text, "", refusal);
        assert!(said.contains(cause), "{cause}: {said}");
    }
}
