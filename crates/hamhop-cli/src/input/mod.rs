//! One reader for every command.
//!
//! Bytes are decompressed and decoded (`source`) and cut into checked text (`blocks`). The start of
//! the text tells its `format`, whose `parser` fills a `batch` of cells at a time (`lines`,
//! `table`, `json`, `fastx`). The `reader` turns cells into `records`, and a whole file of those is
//! a `list`. The number commands read blocks directly, through `numbers`.

mod batch;
mod blocks;
mod breaks;
mod fastx;
mod format;
mod header;
mod json;
mod lines;
mod list;
pub mod numbers;
mod options;
mod parser;
mod reader;
mod records;
mod source;
mod table;
mod values;

pub use blocks::{Block, Blocks, Cut};
pub use breaks::breaks;
pub use hamhop::trim;
pub use json::{json_error, line_of};
pub use list::List;
pub use options::{Decoding, Reading, Request, encoding};
pub use reader::Reader;
pub use records::Column;
pub use source::is_dash;

/// The user's `text` in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}
