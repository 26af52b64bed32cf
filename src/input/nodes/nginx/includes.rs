//! Where included files come from: a folder, or the output of `nginx -T`.

use std::io::{self, Read};

/// `nginx -T` prints this above each file, and then its path and a colon.
const DUMP_MARK: &str = "# configuration file ";

/// The files that a configuration may include. Paths start from the main file's folder.
pub trait Includes {
    /// The paths that match a pattern with wildcards, without dot files, in any order. It is an
    /// error if the pattern's folder is not there.
    fn matches(&self, pattern: &str) -> io::Result<Vec<String>>;
    fn open(&self, path: &str) -> io::Result<Box<dyn Read>>;
}

/// For a configuration that is in no folder.
pub struct NoIncludes;

impl Includes for NoIncludes {
    fn matches(&self, _: &str) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn open(&self, _: &str) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// How nginx's wildcards match.
pub const WILDCARDS: glob::MatchOptions = glob::MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// One file of the output of `nginx -T`.
pub struct Section<'a> {
    pub path: &'a str,
    pub text: &'a str,
    /// Its place in the whole output.
    pub first_line: usize,
}

/// The output of `nginx -T`, which holds every file that is included. The main one comes first.
pub struct Dump<'a> {
    pub sections: Vec<Section<'a>>,
}

impl<'a> Dump<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let mut sections: Vec<Section> = vec![];
        let mut start = 0;
        let mut end = 0;
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            end += line.len();
            let path =
                line.strip_prefix(DUMP_MARK).and_then(|rest| rest.trim_end().strip_suffix(':'));
            if let Some(path) = path.filter(|path| path.contains(['/', '\\'])) {
                sections.push(Section { path, text: "", first_line: number + 1 });
                start = end;
            } else if let Some(section) = sections.last_mut() {
                section.text = &text[start..end];
            }
        }
        if sections.is_empty() { None } else { Some(Self { sections }) }
    }

    /// The indices of the sections that an `include` names, in nginx's order.
    pub fn matching(&self, include: &str) -> Vec<usize> {
        let folder = self.sections[0].path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let whole = if include.starts_with('/') {
            include.to_owned()
        } else {
            format!("{}/{include}", glob::Pattern::escape(folder))
        };
        let Ok(pattern) = glob::Pattern::new(&whole.replace("**", "*")) else { return vec![] };
        let is_named = |&index: &usize| pattern.matches_with(self.sections[index].path, WILDCARDS);
        let mut found = Vec::from_iter((0..self.sections.len()).filter(is_named));
        found.sort_by_key(|&index| self.sections[index].path);
        found
    }
}
