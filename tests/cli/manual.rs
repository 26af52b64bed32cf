//! The output that the manual shows is what the commands print.

use super::*;

/// Each `$ ringlab …` line of a page's `console` blocks, and the lines below it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples = vec![];
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ringlab ") {
                Some(arguments) => examples.push((arguments, vec![])),
                None => examples.last_mut().unwrap().1.push(line),
            }
        }
    }
    examples
}

#[test]
fn every_example_in_the_manual_prints_what_it_shows() {
    let mut checked = 0;
    for path in glob::glob(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/*.md")).unwrap() {
        let page = std::fs::read_to_string(path.unwrap()).unwrap();
        for (arguments, shown) in examples(&page) {
            let output = printed(ringlab("").args(shlex::split(arguments).unwrap()));
            if shown.contains(&"…") {
                for part in shown.split(|&line| line == "…") {
                    assert!(output.contains(&part.join("\n")), "{arguments} printed\n{output}");
                }
            } else {
                assert_eq!(Vec::from_iter(output.lines()), shown, "{arguments}");
            }
            checked += 1;
        }
    }
    assert!(checked > 10);
}
