//! Bytes in, records out. A file is read as what it is, or refused with an [`Error`] that holds
//! what a front end needs to word the cure. Nothing here opens a path or prints.
//!
//! ```
//! use hamhop_input::{Reader, Request, Source};
//!
//! let source = Source::new("umis.csv", &b"umi;reads\nACGT;120\nNone;7\n"[..]);
//! let mut request = Request::default();
//! request.columns = vec!["umi".into()];
//! request.counts = Some("reads".into());
//!
//! let records = Reader::open(source, request)?.read_all()?;
//! assert_eq!(records.counts, [120, 0]);
//! assert_eq!(records.items[0].items.get(1), None);
//! # Ok::<(), hamhop_input::Error>(())
//! ```
//!
//! A [`Source`] is unpacked and decoded into [`Text`], whose head shows the file's `layout`. The
//! modules of `parse` cut each block of text into `cells`, and the [`Reader`] turns those into
//! [`Records`] by the rules of [`hamhop::column`].

// Each group of modules imports only from those above it.
mod error;
mod note;
mod request;
mod separators;

mod encoding;
mod source;
mod text;

mod cells;
mod columns;
mod parse;

mod frame;
mod layout;
mod values;

mod pieces;
mod records;

mod reader;

pub use encoding::Encoding;
pub use error::{Error, ErrorKind, Foreign, quoted};
pub use frame::Frame;
pub use note::Note;
pub use reader::Reader;
pub use records::Records;
pub use request::{Format, Request};
pub use separators::separators;
pub use source::Source;
pub use text::{Block, Cut, RECORD_BYTES, Text};
