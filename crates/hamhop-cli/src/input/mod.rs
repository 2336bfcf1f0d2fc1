//! The command's side of reading. `hamhop_input` does the work: this opens each `source`, turns
//! `options` into its requests, and words the `cures` for what it refuses.

mod cures;
mod json;
mod list;
mod options;
mod queries;
mod source;

pub use cures::{explain_column, explain_text};
pub use hamhop::trim;
pub use hamhop_input::quoted;
pub use json::{json_error, line_of};
pub use list::{List, Wanted};
pub use options::{Decoding, Grouping, InputOptions, ItemOptions};
pub use queries::{QueryFile, QueryOptions, arguments, as_written};
pub use source::{is_dash, open_text};
