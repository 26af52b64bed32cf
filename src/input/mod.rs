//! Node files, key files and class lists. `docs/files.md` gives their formats.

mod archives;
mod error;
mod json;
mod keys;
mod lines;
mod nodes;
mod passwords;
mod prompts;
#[cfg(feature = "app")]
mod students;
mod table;

pub use error::{FileError, Located, Note};
pub use keys::{
    KeyExpression, KeyFormat, KeyReader, LogFormat, Proxy, RequestCounts, Stranger, read_keys,
    write_keys,
};
pub use lines::MAX_LINE;
pub use nodes::{
    ChangedVariable, Config, Includes, NoIncludes, NodeFile, Routes, Spaces, WILDCARDS, is_address,
    is_nearly_a_position, is_nginx, positions, read_nodes, server_list, with_own_points,
};
pub use passwords::without_passwords;
#[cfg(feature = "app")]
pub use students::{MAX_STUDENTS, Student, read_students};
