//! Node files and key files. `docs/files.md` gives their formats.

mod error;
mod keys;
mod lines;
mod nodes;
mod passwords;

pub use error::{FileError, Located, Note};
pub use keys::{KeyExpression, KeyFormat, KeyReader, read_keys, write_keys};
pub use lines::MAX_LINE;
pub use nodes::{
    Config, Includes, NoIncludes, NodeFile, Spaces, positions, read_nodes, server_list,
};
pub use passwords::without_passwords;
