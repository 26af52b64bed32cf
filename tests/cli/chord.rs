//! Chord through the commands, on the ring of the manual, and on homework sheets.

use super::*;

const RING: &str = "--circle 32 --nodes 2,7,13,20,27";

#[test]
fn fingers_paths_and_hops_are_those_worked_by_hand() {
    let table = printed(&mut ringlab(&format!("fingers {RING} 7")));
    assert_eq!(table, "7\t0\t8\t13\n7\t1\t9\t13\n7\t2\t11\t13\n7\t3\t15\t20\n7\t4\t23\t27\n");
    assert_eq!(printed(&mut ringlab(&format!("fingers {RING} --kill 13"))).lines().count(), 20);
    let paths = printed(&mut ringlab(&format!("lookup {RING} --from 7 30 5")));
    assert_eq!(paths, "7,27,2\t30\t30\n7\t5\t5\n");
    // Of two nodes, one owns each key and the other is a hop away.
    let report = parsed("report --circle 8 --nodes 1,5 --hops");
    assert_eq!(report["hops"], serde_json::json!({ "mean": 0.5, "most": 1 }));
}

#[test]
fn a_cluster_that_chord_cannot_run_is_told_what_to_change() {
    for (arguments, remedy) in [
        ("fingers", "vnodes 1"),
        ("fingers --circle 100", "circle 128"),
        ("lookup --from A --scheme jump k", "scheme ring"),
        ("report --hops --circle 8 --nodes A@1+2,B@5", "move A 1"),
        ("fingers --circle 8 --nodes A@1,B@1", "remove B"),
        ("fingers --vnodes 1 --kill A A", "A is down"),
        ("homework --students 1 -o out --circle 16", "32"),
        ("homework --students 1 -o out --circle 100 --topics route", "--circle 128"),
    ] {
        let message = refusal(&mut ringlab(arguments));
        assert!(message.contains(remedy), "{arguments}: {message}");
    }
}

#[test]
fn each_sheet_has_the_table_and_the_path_that_the_commands_give() {
    for circle in [32, 64, 1024] {
        let folder = folder_of(&[]);
        let arguments = format!(
            "homework --students 5 --seed 1 -o . --topics route,fingers,add --circle {circle}"
        );
        noted(ringlab(&arguments).current_dir(&folder));
        let text = std::fs::read_to_string(folder.path().join("answers.json")).unwrap();
        for sheet in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
            let nodes = sheet["nodes"].as_object().unwrap().iter();
            let nodes =
                Vec::from_iter(nodes.map(|(name, at)| format!("{name}@{}", at[0]))).join(",");
            let ring = format!("--circle {circle} --nodes {nodes}");
            let names = |list: &Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap();

            let from = sheet["route"]["from"].as_str().unwrap();
            let table = printed(&mut ringlab(&format!("fingers {ring} {from}")));
            let owners = Vec::from_iter(table.lines().filter_map(|row| row.rsplit('\t').next()));
            assert_eq!(owners, names(&sheet["fingers"]["nodes"]));

            let path = names(&sheet["route"]["path"]);
            let found = printed(&mut ringlab(&format!(
                "lookup {ring} --from {from} {}",
                sheet["route"]["key"]
            )));
            assert_eq!(found.split('\t').next(), Some(&*path.join(",")));
            assert_eq!((path.len(), sheet["add"]["moved"].as_array().unwrap().len()), (4, 2));
            assert!(sheet.get("kill").is_none());
        }
    }
}
