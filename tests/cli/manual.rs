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

/// As GitHub names it.
fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches(['#', ' ']).chars();
    let kept = String::from_iter(kept.filter(|&c| c.is_alphanumeric() || " -_".contains(c)));
    kept.to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let pages =
        ["*.md", "docs/*.md"].map(|pages| format!("{}/{pages}", env!("CARGO_MANIFEST_DIR")));
    for page in pages.iter().flat_map(|pages| glob::glob(pages).unwrap()).map(Result::unwrap) {
        for rest in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let (link, _) = rest.split_once(')').unwrap();
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text =
                std::fs::read_to_string(target).unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let mut headings = text.lines().filter(|line| line.starts_with('#'));
            assert!(
                part.is_empty() || headings.any(|line| anchor(line) == part),
                "{page:?}: {link}"
            );
        }
    }
}
