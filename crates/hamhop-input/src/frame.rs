//! What surrounds the records of a file, so that some of them can be written as one like it.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::parse::Parser;
use crate::parse::json::Container;

/// All of a file but its records: a header, the brackets of an array, later sections.
#[derive(Clone, Debug)]
pub struct Frame {
    start: String,
    between: &'static str,
    pub(crate) end: String,
    encoding: &'static encoding_rs::Encoding,
}

impl Frame {
    /// The frame of text that has `start` before its records, in an encoding that may be marked.
    pub(crate) fn new(
        start: String,
        parser: &Parser,
        (encoding, is_marked): (&'static encoding_rs::Encoding, bool),
    ) -> Self {
        let (between, end) = match parser {
            Parser::Json(json) => match json.container {
                Container::Array => (",", "]\n"),
                Container::Object => (",", "}\n"),
                Container::Lines => ("\n", "\n"),
            },
            _ => ("", ""),
        };
        let mark = if is_marked { "\u{feff}" } else { "" };
        Frame { start: format!("{mark}{start}"), between, end: end.into(), encoding }
    }

    /// The text of a file that holds these [`verbatim`](crate::Records::verbatim) records, in pieces.
    pub fn around<'a>(
        &'a self,
        records: impl Iterator<Item = &'a str>,
    ) -> impl Iterator<Item = &'a str> {
        let mut records = records.peekable();
        // An array whose first element starts a line has its bracket on a line too.
        let is_spread = self.between == ","
            && records.peek().is_some_and(|first| first.starts_with(['\r', '\n']));
        let records = records.flat_map(|record| [self.between, record]).skip(1);
        [&*self.start]
            .into_iter()
            .chain(records)
            .chain([if is_spread { "\n" } else { "" }, &self.end])
    }

    /// `text` in the encoding of the file.
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        // The crate decodes UTF-16, but by the web's rules it encodes that as UTF-8.
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0
        }
    }
}
