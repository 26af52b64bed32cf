//! nginx's configuration language, read just far enough to find the `upstream` blocks.

use std::io::{self, Read};
use std::rc::Rc;

use crate::input::nodes::{MAX_BYTES, Result, read_whole, template_in};
use crate::input::{FileError, Located};

const MAX_DEPTH: usize = 16;
/// What opening a file costs of the limit on size, so that many small ones cannot take long.
const FILE_BYTES: usize = 2048;
/// `nginx -T` prints this above each file, so that what is included is already there.
const DUMP_MARK: &str = "# configuration file /";

/// The files that a configuration may include. Paths start from the main file's folder.
pub trait Includes {
    /// The paths that match a pattern with wildcards, without dot files, in any order.
    fn matches(&self, pattern: &str) -> io::Result<Vec<String>>;
    fn open(&self, path: &str) -> io::Result<Box<dyn Read>>;
}

/// For a configuration that is in no folder.
pub struct NoIncludes;

impl Includes for NoIncludes {
    fn matches(&self, _: &str) -> io::Result<Vec<String>> {
        Ok(vec![])
    }

    fn open(&self, _: &str) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

pub struct Statement {
    pub words: Vec<String>,
    pub line: usize,
    /// The included file that it stands in, unless it is in the main one.
    file: Option<Rc<str>>,
}

impl Statement {
    pub fn blame(&self, error: Located<FileError>) -> Located<FileError> {
        let error = Located { line: Some(self.line), ..error };
        match &self.file {
            Some(file) => FileError::Included(file.to_string(), Box::new(error)).into(),
            None => error,
        }
    }
}

#[derive(Default)]
pub struct Outline {
    pub upstreams: Vec<(String, Vec<Statement>)>,
    /// The statements outside every block, which are an upstream's own if its braces were left out.
    pub loose: Vec<Statement>,
    /// Files that are included outside any upstream and could not be opened. A configuration that
    /// was copied from its server usually has some, such as `mime.types`.
    pub unread: Vec<(String, io::Error)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Top,
    /// `http` or `stream`, which may hold upstreams.
    Service,
    Upstream,
    Other,
}

#[derive(PartialEq)]
enum Token {
    Word(String),
    Mark(char),
}

/// A list of names may have semicolons too, but it has no such statement.
pub fn recognises(text: &str) -> bool {
    let (mut tokens, mut words) = (Tokens { rest: text, line: 1 }, vec![]);
    loop {
        match (tokens.next(), &Vec::from_iter(words.iter().take(4).map(String::as_str))[..]) {
            (Ok(Some(Token::Word(word))), _) => words.push(word),
            (
                Ok(Some(Token::Mark('{'))),
                ["upstream", _] | ["http" | "stream" | "events" | "server"],
            ) => return true,
            (Ok(Some(Token::Mark(';'))), ["server", address, ..])
                if address.contains(['.', ':']) =>
            {
                return true;
            }
            (Ok(Some(Token::Mark(';'))), ["server", address])
                if address.parse::<f64>().is_err() && ends_line(tokens.rest) =>
            {
                return true;
            }
            (Ok(Some(Token::Mark(';'))), ["include" | "worker_processes" | "hash", _, ..]) => {
                return true;
            }
            (Ok(Some(Token::Mark(_))), _) => words.clear(),
            (Err(_), ["upstream" | "server", ..]) => return text.contains(';'),
            (Ok(None) | Err(_), _) => {
                return text
                    .lines()
                    .any(|line| line.trim_start().starts_with("upstream ") && line.contains('{'));
            }
        }
    }
}

fn ends_line(rest: &str) -> bool {
    let rest = rest.lines().next().unwrap_or_default().trim();
    rest.is_empty() || rest.starts_with('#') || rest.starts_with("server ")
}

pub fn outline(text: &str, includes: &dyn Includes) -> Result<Outline> {
    let budget = MAX_BYTES.saturating_sub(text.len());
    let mut reader =
        Reader { includes, budget, is_dump: text.contains(DUMP_MARK), outline: Outline::default() };
    reader.file(text, None, Block::Top, 0)?;
    Ok(reader.outline)
}

struct Reader<'a> {
    includes: &'a dyn Includes,
    budget: usize,
    is_dump: bool,
    outline: Outline,
}

impl Reader<'_> {
    fn file(
        &mut self,
        text: &str,
        file: Option<Rc<str>>,
        outer: Block,
        depth: usize,
    ) -> Result<()> {
        let (mut tokens, mut open) = (Tokens { rest: text, line: 1 }, vec![]);
        let fresh = |line| Statement { words: vec![], line, file: file.clone() };
        let mut statement = fresh(1);
        loop {
            let token = tokens.next().map_err(|error| fresh(tokens.line).blame(error.into()))?;
            let block = open.last().copied().unwrap_or(outer);
            let unexpected = |error: FileError| Err(fresh(tokens.line).blame(error.into()));
            match token {
                Some(Token::Word(word)) => {
                    if statement.words.is_empty() {
                        statement.line = tokens.line;
                    }
                    statement.words.push(word);
                    continue;
                }
                Some(Token::Mark(';')) => self.statement(statement, block, depth)?,
                Some(Token::Mark('{')) => open.push(self.open(statement, block)),
                // Other blocks may hold Lua, whose lines need no semicolon.
                Some(_)
                    if !open.is_empty()
                        && (statement.words.is_empty() || block == Block::Other) =>
                {
                    open.pop();
                }
                Some(_) => return unexpected(FileError::Unexpected("}".into())),
                None if open.is_empty() && statement.words.is_empty() => return Ok(()),
                None => return unexpected(FileError::UnexpectedEnd),
            }
            statement = fresh(tokens.line);
        }
    }

    fn open(&mut self, head: Statement, outer: Block) -> Block {
        match (outer, &Vec::from_iter(head.words.iter().map(String::as_str))[..]) {
            (Block::Top, ["http" | "stream"]) => Block::Service,
            (Block::Top | Block::Service, ["upstream", name]) => {
                self.outline.upstreams.push((name.to_string(), vec![]));
                Block::Upstream
            }
            _ => {
                self.keep(head, outer);
                Block::Other
            }
        }
    }

    fn keep(&mut self, statement: Statement, block: Block) {
        match (block, self.outline.upstreams.last_mut()) {
            (Block::Upstream, Some((_, statements))) => statements.push(statement),
            (Block::Top, _) => self.outline.loose.push(statement),
            _ => {}
        }
    }

    fn statement(&mut self, statement: Statement, block: Block, depth: usize) -> Result<()> {
        let pattern = match &statement.words[..] {
            [include, pattern] if include == "include" => pattern,
            _ => {
                self.keep(statement, block);
                return Ok(());
            }
        };
        if block == Block::Other || self.is_dump && block != Block::Upstream {
            return Ok(());
        }
        if depth == MAX_DEPTH {
            return Err(statement.blame(FileError::IncludesTooDeep { most: MAX_DEPTH }.into()));
        }
        let in_file = |path: &str, error: Located<FileError>| {
            statement.blame(FileError::Included(path.into(), Box::new(error)).into())
        };
        let wild = pattern.contains(['*', '?', '[']);
        let paths = if wild { self.includes.matches(pattern) } else { Ok(vec![pattern.clone()]) };
        let mut paths = paths.map_err(|error| in_file(pattern, FileError::Io(error).into()))?;
        paths.sort();
        for path in paths {
            self.budget = self
                .budget
                .checked_sub(FILE_BYTES)
                .ok_or(FileError::TooLarge { mebibytes: MAX_BYTES >> 20 })?;
            match self.includes.open(&path) {
                Ok(file) => {
                    let bytes = read_whole(file, &mut self.budget)
                        .map_err(|error| in_file(&path, error))?;
                    self.file(
                        &String::from_utf8_lossy(&bytes),
                        Some(path.into()),
                        block,
                        depth + 1,
                    )?;
                }
                Err(error) if block == Block::Upstream => {
                    return Err(in_file(&path, FileError::Io(error).into()));
                }
                Err(error) => self.outline.unread.push((path, error)),
            }
        }
        Ok(())
    }
}

struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl Tokens<'_> {
    fn next(&mut self) -> std::result::Result<Option<Token>, FileError> {
        while let Some(first) = self.rest.chars().next() {
            if ["{{", "{%", "<%"].iter().any(|open| self.rest.starts_with(open))
                && let Some(template) = template_in(self.rest.lines().next().unwrap_or_default())
            {
                return Err(FileError::Template(template.into()));
            }
            match first {
                '#' => self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..],
                ' ' | '\t' | '\r' | '\n' => {
                    self.take();
                }
                ';' | '{' | '}' => return Ok(self.take().map(Token::Mark)),
                '"' | '\'' => {
                    self.take();
                    return self.word(Some(first)).map(Some);
                }
                _ => return self.word(None).map(Some),
            }
        }
        Ok(None)
    }

    fn word(&mut self, quote: Option<char>) -> std::result::Result<Token, FileError> {
        let mut word = String::new();
        loop {
            let parts = |c: char| {
                matches!(c, ' ' | '\t' | '\r' | '\n' | ';') || c == '{' && !word.ends_with('$')
            };
            if quote.is_none() && self.rest.chars().next().is_none_or(parts) {
                return Ok(Token::Word(word));
            }
            match self.take().ok_or(FileError::OpenQuote)? {
                '\\' => match self.take() {
                    Some(plain @ ('"' | '\'' | '\\')) => word.push(plain),
                    other => word.extend(['\\'].into_iter().chain(other)),
                },
                c if Some(c) == quote => return Ok(Token::Word(word)),
                c => word.push(c),
            }
        }
    }

    fn take(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        self.line += usize::from(c == '\n');
        Some(c)
    }
}
