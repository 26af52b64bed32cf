//! Files as people really save them, and as nobody would.

use proptest::prelude::*;
use ringlab::app::lesson::COURSE;
use ringlab::engine::KeySource;
use ringlab::input::{KeyFormat, MAX_LINE, NoIncludes, read_keys, read_nodes, write_keys};

use super::*;

fn nodes(bytes: impl AsRef<[u8]>) -> Result<Vec<(String, u32, bool)>, String> {
    let nodes = read_nodes(bytes.as_ref(), None, &NoIncludes)
        .map(|file| file.nodes)
        .map_err(|error| Lang::En.file_error("f", &error))?;
    Ok(nodes.into_iter().map(|node| (node.name, node.weight, node.up)).collect())
}

fn keys(bytes: impl AsRef<[u8]>) -> Result<Vec<(Vec<u8>, u32)>, String> {
    let keys = read_keys(bytes.as_ref(), KeyFormat::Auto)
        .map_err(|error| Lang::En.file_error("f", &error))?;
    let KeySource::Listed(list) = keys.source() else { panic!("a file's keys are listed") };
    Ok(list.iter().map(|(key, requests)| (key.to_vec(), requests)).collect())
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_node_file_gives_the_same_cluster_however_it_was_saved() {
    let expected =
        Ok(vec![("a:1".into(), 1, true), ("北京".into(), 2, true), ("c".into(), 1, false)]);
    for text in [
        "a:1\n北京 2\nc down",
        "  a:1 \t\r\n\r\n北京\t2\r\nc  1  DOWN\r\n",
        "a:1\r北京 2\rc down\r",
        "\u{feff}# comment\na:1 # the first\n,,\n北京,2,\nc,,down\n",
        "\"a:1\";\"1\";\"up\"\n'北京';2.0;\n“c”;1;Down\n",
        "a:1，1\n北京，2\nc\u{3000}down\n",
        "Name,Weight,Status\na:1,1,up\n北京,2,\nc,,down\n",
        "Server list\n\nHOST\tWEIGHT\tSTATUS\na:1\t1\n北京\t2\tup\nc\t1\tdown\n",
        "Cluster 2026,,\nexported today,,\nstatus,weight,node\nup,1,a:1\nup,2,北京\ndown,1,c\n",
        "sep=;\n;name;weight;status;notes\n0;a:1;1;up;\"old; slow\"\n1;北京;2,00;up;\n2;c;1;down;x\n",
        "name weight status\na:1\n北京 2\nname weight status\nc down\n",
        "```csv\nname,weight,status\na:1,1E+00,\n北京,2,\nc,1,down\nTotal,4,\n```\n",
        "host,port,weight\na,1,1\n北京,,2\nc,,1,down\n",
    ] {
        assert_eq!(nodes(text), expected, "{text:?}");
        assert_eq!(
            nodes(utf16(text.trim_start_matches('\u{feff}'), u16::to_le_bytes)),
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn names_may_look_like_other_things() {
    let names = |text| Vec::from_iter(nodes(text).unwrap().into_iter().map(|node| node.0));
    assert_eq!(names("server 2\nhost 1\nrack#4"), ["server", "host", "rack#4"]);
    assert_eq!(names("\"web 1\" 2\ncache one,2\n\"#7\""), ["web 1", "cache one", "#7"]);
    assert_eq!(names("name,weight\nweb 1,2\nweb two\nweb 3,"), ["web 1", "web two", "web 3"]);
    assert_eq!(names("Our servers\nHost\na\n\"b 2\""), ["a", "b 2"]);
}

#[test]
fn a_bad_node_file_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        ("a\n\nb\na", "f, line 4: duplicate name: \"a\" is already on line 1"),
        ("a 0", "f, line 1: the weight \"0\""),
        ("a\nb -1", "f, line 2: the weight \"-1\""),
        ("a 1.5", "f, line 1: the weight \"1.5\""),
        ("a 1,5", "f, line 1: the status \"5\""),
        ("name;weight\na;1,000", "f, line 2: the weight \"1,000\""),
        ("a 99999999999", "f, line 1: over the limit"),
        ("a 1 down 2", "f, line 1: \"2\" is one field too many"),
        ("\"a 1", "f, line 1: a quote is never closed"),
        ("name,wieght\na,2", "f, line 2: the column \"wieght\""),
        ("web\nserver\ndb", "f, line 2: \"server\" could be a header"),
        ("name,weight\nweb 2", "f, line 2: \"web 2\" could be one name"),
        ("Our report,,\na,1,up", "f, line 1: \"Our report,,\" is not a node"),
        (",1,up", "f, line 1: a node needs a name"),
        ("a 1.000", "f, line 1: the weight \"1.000\""),
        ("# nothing", "f: the file lists no nodes"),
    ] {
        let found = nodes(text).unwrap_err();
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(nodes(b"a\n\xb1\xb1").unwrap_err().starts_with("f, line 2: this is not UTF-8"));
    assert!(
        nodes(String::from_iter((0..4097).map(|i| format!("n{i}\n"))))
            .unwrap_err()
            .contains("4,096 nodes")
    );
}

#[test]
fn a_weight_is_not_blamed_for_a_file_that_is_no_list() {
    let master = |id: &str, slots| format!("{id} h:1@2 master - 0 0 1 connected {slots}\n");
    for (text, cause) in [
        ("Zone,Port,Weight\neast,1,2".into(), "line 1: this header has no column of names"),
        ("# ours\nMachine;Status\na;up".into(), "line 2: this header has no column of names"),
        ("weight\n2\n3".into(), "line 1: this header has no column of names"),
        ("{\"hosts\": [\"a:1\", \"b:1\"]}".into(), "this is JSON"),
        ("[\n  {\"host\": \"a\", \"weight\": 2}\n]".into(), "this is JSON"),
        ("[\"a:1\",\"b:1\"]".into(), "this is JSON"),
        ("{\n  \"servers\": [\n    {\"host\": \"a\"}\n  ]\n}".into(), "this is JSON"),
        ("{\n  \"servers\": [\n    \"a:1\"\n  ]\n}".into(), "this is JSON"),
        (master("07c37dfe", "0-16383"), "line 1: \"07c37dfe\" is not a whole Redis id"),
        (master("07c3…91ca", "0-16383"), "is not a whole Redis id"),
        (master("dfe", "0-9") + &master(&"b".repeat(40), "10-16383"), "line 1: \"dfe\" is not"),
        (master("", "0-16383"), "not a line of `cluster nodes`"),
        ("10.0.0.1 cache1".into(), "\"10.0.0.1 cache1\" is not a node"),
        ("- a\n- b".into(), "\"- a\" is not a node"),
    ] {
        let found = nodes(&text).unwrap_err();
        assert!(found.contains(cause) && !found.contains("the weight"), "{text}: {found}");
    }
    let pool = "{\n  \"p\": {\n    \"servers\": [\"a:1:2\"]\n  }\n}";
    assert_eq!(nodes(pool), Ok(vec![("a:1".into(), 2, true)]));
}

#[test]
fn a_server_is_the_same_however_a_client_or_a_spreadsheet_writes_it() {
    let expected = Ok(vec![("10.0.0.1:11211".into(), 1, true), ("[::1]:11212".into(), 3, true)]);
    for text in [
        "10.0.0.1:11211:1\n[::1]:11212:3",
        "10.0.0.1:11211:0, [::1]:11212 3,\n",
        "10.0.0.1:11211,\r\n  [::1]:11212:3",
        "\"10.0.0.1:11211;[::1]:11212:3\"",
        "10.0.0.1:11211 [::1]:11212:3",
        "10.0.0.1:11211.0\n[::1]:11212 3",
        "ip,port,weight\n10.0.0.1,11211.0,1\n[::1],11212.0,3.0",
        "memcached://user:se,c@ret@10.0.0.1:11211/\nmemcached://[::1]:11212 3 # ask me@here",
    ] {
        assert_eq!(nodes(text), expected, "{text:?}");
    }
    assert_eq!(
        nodes("fe80::1:2\nhttp://a/b\nbig 4096")
            .unwrap()
            .iter()
            .map(|it| &*it.0)
            .collect::<Vec<_>>(),
        ["fe80::1:2", "http://a/b", "big"]
    );
}

#[test]
fn what_could_be_misread_or_is_not_modelled_is_refused_by_name() {
    let pool = |setting: &str| format!("a:\n  {setting}\n  servers:\n  - h:1:1\n");
    let upstream = |lines: &str| format!("upstream a {{ server h:1; {lines} }}");
    for (text, cause) in [
        ("10.0.0.1,8080".into(), "8080 after \"10.0.0.1\" could be a port"),
        ("mc1 11211".into(), "could be a port"),
        ("host,port\n,11211".into(), "empty host"),
        (":11211".into(), "empty host"),
        ("host,port\na,11211.5".into(), "the port \"11211.5\""),
        ("[caches]\na\nb".into(), "line 1: \"[caches]\" is an inventory's heading"),
        ("name,ip\na,10.0.0.1".into(), "the columns \"name\" and \"ip\""),
        ("user:secret@host:11211".into(), "user:password@host"),
        ("{{ host }}:11211".into(), "unexpanded template"),
        (upstream("hash $uri; ip_hash;"), "ip_hash is not modelled"),
        (upstream("least_conn;"), "least_conn is not modelled"),
        (upstream("random two;"), "random is not modelled"),
        (upstream(""), "round robin"),
        (upstream("hash $uri; server ${HOST}:80;"), "\"${HOST}:80\" is an unexpanded template"),
        (
            upstream("hash $uri;\n{% for s in all %}"),
            "line 2: \"{% for s in all %}\" is an unexpanded",
        ),
        (upstream("hash $uri; server {{ ip }}:80;"), "unexpanded template"),
        (upstream("hash $uri; server i:1\nserver j:1;"), "unexpected \"server\""),
        (upstream("hash $uri; include more.conf;"), "more.conf"),
        ("upstream a { hash $uri; server h:1;".into(), "a ; or a } is missing"),
        (upstream("hash $uri;") + "upstream b {}", "several pools: a, b"),
        (pool("hash: jenkins"), "hash: jenkins is not modelled"),
        (pool("distribution: random"), "distribution: random is not modelled"),
        (pool("hash: {{ hash }}"), "unexpanded template"),
        (pool("hash_tag: abc"), "not a valid hash_tag"),
        ("a:\n  servers:\n  - h:1".into(), "line 3: the server \"h:1\""),
        (format!("{} h:1@2 master - 0 0 1 connected 0-16384", "a".repeat(40)), "slots up to 16383"),
    ] {
        let found = nodes(&text).unwrap_err();
        assert!(found.contains(cause) && !found.contains("secret"), "{text}: {found}");
    }
}

#[test]
fn an_upstream_is_read_however_it_is_laid_out_and_however_little_is_copied() {
    let expected = Ok(vec![("a#1:80".into(), 2, true), ("b:80".into(), 1, false)]);
    for text in [
        "server a#1:80 weight=2;\nserver b:80 down;",
        "upstream u{ip_hash;server 'a#1:80' \"weight=2\";hash ${uri}x;server\nb:80 down;#}\n}",
        "http{include mime.types;map $a $b{upstream x;}server{location /{content_by_lua_block{ ngx.say(1) }return 200 \"}\\\";\";}}\n\
         upstream u{server c:1 backup;hash $uri consistent;server a#1:80 max_fails=0 weight=2;server b:80 down;}}",
    ] {
        assert_eq!(nodes(text), expected, "{text}");
    }
}

#[test]
fn an_alias_is_text_even_if_it_looks_like_a_number() {
    let found = nodes("007:\n  servers: ['h:1:1 007', \"i:1:2 7\"] # two").unwrap();
    assert_eq!(found, [("007".into(), 1, true), ("7".into(), 2, true)]);
}

#[test]
fn a_table_of_keys_is_the_same_however_it_was_saved() {
    for text in [
        "key,count\n\" a,\"\"\",3\n#b,1\n",
        "\u{feff}Count;Key\r\n3,00;\" a,\"\"\"\r\n;\r\n1;#b",
        "Top keys\n\nKEY\tsize\thits\n\" a,\"\"\"\t9\t2.0\n#b\t9\t1\n\" a,\"\"\"\t9\t1",
    ] {
        assert_eq!(keys(text), Ok(vec![(b" a,\"".to_vec(), 3), (b"#b".to_vec(), 1)]), "{text:?}");
    }
    assert!(keys("key,count\na,\"1,000\"").unwrap_err().starts_with("f, line 2: the count"));
    assert!(keys("key,count\n\"a,1\nb,2").unwrap_err().starts_with("f, line 2: a quote"));
}

#[test]
fn a_total_is_dropped_only_from_the_end_of_a_table() {
    let counted =
        |rows: &[(&str, u32)]| Ok(rows.iter().map(|&(key, count)| (key.into(), count)).collect());
    assert_eq!(keys("key,count\na,2\ntotal,2\nb,1"), counted(&[("a", 2), ("total", 2), ("b", 1)]));
    assert_eq!(keys("key,count\na,2\nTotal,2\n,\n"), counted(&[("a", 2)]));
    assert_eq!(keys("key,n\na,2\nSum,2\nkey,n\nb,1\nSum,1"), counted(&[("a", 2), ("b", 1)]));
    assert!(
        keys("key,count\na,\nb,2")
            .unwrap_err()
            .starts_with("f, line 2: the key \"a\" has no count")
    );
}

#[test]
fn counts_with_no_column_of_keys_are_refused() {
    for (text, title) in [
        ("hits\n70\n8\n", "hits"),
        ("Top pages\n\nCount;Size\n70;1\n8;2\n", "Count"),
        ("requests,url\n70,/a\n8,/b\n", "requests"),
        ("url\trequest_count\n/a\t70\n/b\t8\n", "request_count"),
        ("count(*)\n\"1,200\"\n", "count(*)"),
    ] {
        let found = keys(text).unwrap_err();
        assert!(found.contains(&format!("under \"{title}\", but no column of keys")), "{found}");
    }
    for text in ["count\nsum\nmean", "7\n8\n9", "account\n7\n8", "[\"a\",1]\n[\"b\",2]"] {
        assert_eq!(keys(text), Ok(text.lines().map(|line| (line.into(), 1)).collect()), "{text:?}");
    }
}

#[test]
fn what_is_not_plainly_a_dump_stays_verbatim() {
    for text in
        ["\"a\"\nb", "key=1\nkey=2", "a\nkey", "END", "a,1\nb,c", "\"\\u4e2d\"", "GET / HTTP/1.1"]
    {
        assert_eq!(keys(text), Ok(text.lines().map(|line| (line.into(), 1)).collect()), "{text:?}");
    }
}

#[test]
fn gzip_is_held_to_the_limits_of_what_it_unpacks_to() {
    use std::io::Write;
    let packed = |text: &str| {
        let mut encoder = flate2::write::GzEncoder::new(vec![], flate2::Compression::fast());
        encoder.write_all(text.as_bytes()).unwrap();
        encoder.finish().unwrap()
    };
    assert_eq!(
        keys([packed("a\nb"), packed("c\n")].concat()),
        Ok(vec![(b"a".to_vec(), 1), (b"bc".to_vec(), 1)])
    );
    assert!(keys(packed(&"k".repeat(MAX_LINE + 1))).unwrap_err().contains("limit of 64 KiB"));
    assert!(keys(&packed("a\nb\nc\nd\n")[..16]).is_err());
}

#[test]
fn a_key_file_is_verbatim() {
    let expected = Ok(vec![(b" a ".to_vec(), 2), (b"#b".to_vec(), 1), ("太".into(), 1)]);
    let text = " a \r\n\n#b\n a \n太";
    assert_eq!(keys(text), expected);
    assert_eq!(keys(format!("\u{feff}{text}")), expected);
    assert_eq!(keys(utf16(text, u16::to_le_bytes)), expected);
    assert_eq!(keys(utf16(text, u16::to_be_bytes)), expected);
    assert!(keys("a\rb\r").unwrap_err().contains("carriage return alone"));
    assert_eq!(keys(b"\xff\x00\n"), Ok(vec![(b"\xff\x00".to_vec(), 1)]));
}

#[test]
fn a_line_may_reach_the_limit_but_not_pass_it() {
    assert!(keys("k".repeat(MAX_LINE) + "\r\n").is_ok());
    assert_eq!(
        keys(format!("a\n{}", "k".repeat(MAX_LINE + 1))).unwrap_err(),
        "f, line 2: the line is over the limit of 64 KiB"
    );
    assert!(read_keys(std::io::repeat(b'k'), KeyFormat::Auto).is_err());
}

fn bytes_of(pieces: &'static [&'static [u8]]) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![8 => prop::sample::select(pieces).prop_map(Vec::from), 1 => any::<u8>().prop_map(|b| vec![b])];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_bytes_give_a_valid_cluster_or_an_error(
        bytes in bytes_of(&[b"a", b"b", b"name", b"weight", b"down", b"2", b"\n", b"\n", b"\r", b",", b";", b" ", b"\t", b"\"", b"#", b"-", b"\xff\xfe"]),
    ) {
        if let Ok(nodes) = read_nodes(&bytes[..], None, &NoIncludes).map(|file| file.nodes) {
            let settings = Settings { vnodes: 1, ..Settings::default() };
            prop_assert!(Cluster::new(nodes, settings).is_ok_and(|it| !it.is_empty()));
        }
    }

    #[test]
    fn a_damaged_configuration_gives_a_valid_list_or_an_error(
        file in prop::sample::select(&["nginx-full-app/nginx.conf", "nginx-unix/nginx.conf", "twemproxy-aliases/nutcracker.yml", "redis-migrating/cluster-nodes.txt", "ketama-forms/servers.txt"][..]),
        at: prop::sample::Index,
        dropped in 0..40usize,
        added in bytes_of(&[b"{", b"}", b";", b"\"", b"'", b"\\", b"$", b"#", b"\n", b" ", b"- ", b":", b"@", b"://", b"[", b"]", b"*a", b"0", b"server", b"\xe5\xa4\xaa"]),
    ) {
        let mut bytes = std::fs::read(format!("{}/tests/configs/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + dropped), added);
        match read_nodes(&bytes[..], file.contains("full").then_some("app"), &NoIncludes) {
            Ok(file) => prop_assert!(Cluster::new(file.nodes, Settings::for_any_list()).is_ok_and(|it| !it.is_empty())),
            Err(error) => prop_assert!(error.line.unwrap_or(1) <= bytes.split(|b| b"\r\n".contains(b)).count() + 1),
        }
    }

    #[test]
    fn any_bytes_in_any_key_format_give_keys_that_are_saved_exactly_or_an_error(
        format in prop::sample::select(&[KeyFormat::Auto, KeyFormat::Log, KeyFormat::Metadump, KeyFormat::Scan, KeyFormat::Csv, KeyFormat::Saved][..]),
        bytes in bytes_of(&[b"\n", b"\"", b"\\", b"\\x0", b"%0", b"a", b" ", b"1", b") ", b",", b"key=", b"key,count\n", b"\"GET /", b" HTTP/1.1\"", b"\x1f\x8b"]),
    ) {
        if let Ok(read) = read_keys(&bytes[..], format) && let KeySource::Listed(list) = read.source() {
            let mut written = vec![];
            write_keys(list, &mut written).unwrap();
            prop_assert_eq!(read_keys(&written[..], KeyFormat::Saved).unwrap(), read);
        }
    }

    #[test]
    fn any_line_of_changes_gives_edits_or_blames_a_part_of_itself(
        bytes in bytes_of(&[b"add ", b"kill ", b"nodes ", b"move ", b"A", b" ", b"zone=", b"at=", b"1", b",", b";", b"'", b"\"", b"\\", b"\xe5\xa4\xaa"]),
    ) {
        let line = String::from_utf8_lossy(&bytes);
        if let Err(error) = ringlab::app::language::changes(&line, &Cluster::lettered(3, Settings::default()).unwrap()) {
            prop_assert!(line.get(error.span.clone()).is_some_and(|word| !word.is_empty()));
        }
    }

    #[test]
    fn any_keys_are_written_back_as_they_were_read(bytes in bytes_of(&[b"a", b"\n", b"\r", b" ", b"\xef\xbb\xbf", b"\xff\xfe"])) {
        if let Ok(read) = read_keys(&bytes[..], KeyFormat::Auto) && let KeySource::Listed(list) = read.source() {
            let mut written = vec![];
            write_keys(list, &mut written).unwrap();
            prop_assert_eq!(read_keys(&written[..], KeyFormat::Saved).unwrap(), read);
        }
    }

    #[test]
    fn a_damaged_lesson_is_read_or_blamed_on_one_of_its_lines(
        which in 0..9usize,
        at: prop::sample::Index,
        dropped in 0..12usize,
        added in bytes_of(&[b"0", b"9", b"-", b"\"", b"{", b"]", b"\n", b"nan", b"[[step]]"]),
    ) {
        let mut bytes = COURSE.get(which).map_or("format = 1\n", |lesson| lesson.1).as_bytes().to_vec();
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + dropped), added.into_iter().take(dropped));
        let text = String::from_utf8_lossy(&bytes);
        if let Err(error) = Lesson::parse(&text, &nothing_beside) {
            prop_assert!(error.line.unwrap_or(1) <= text.lines().count() + 1 && !error.error.words(Lang::En).is_empty());
        }
    }
}

#[test]
fn only_a_command_line_is_told_of_flags() {
    let zip = b"PK\x03\x04rest".as_slice();
    for bytes in [zip, b"a,12\nb,7\n", b"{\"keys\": [1, 2]}\n"] {
        let error = read_keys(bytes, KeyFormat::Auto).unwrap_err();
        for lang in [Lang::En, Lang::Zh] {
            assert!(!lang.file_error("f", &error).contains("--"), "{error:?}");
            assert!(lang.file_error_with_flag("f", &error).contains("--keys-f"), "{error:?}");
        }
    }
}

#[test]
fn a_file_of_another_kind_is_refused_as_what_it_is() {
    assert!(keys("{\"keys\":[\"a\",\"b\"],\"x\":1}").unwrap_err().contains("a JSON document"));
    assert!(nodes(b"PK\x03\x04\xFF\xFE").unwrap_err().contains("a zip archive"));
}
