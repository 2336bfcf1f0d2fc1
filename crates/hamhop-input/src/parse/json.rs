//! JSON, a record at a time, so that no array has to be held whole. Numbers stay as they were
//! written, so none is rounded.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::cells::Cells;
use crate::columns::Columns;
use crate::{Block, Error, ErrorKind};

/// What holds the records.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Container {
    Array,
    /// Each member is a record: its key and its value.
    Object,
    /// Nothing: they follow one another, as in JSON Lines.
    Lines,
}

/// A parser that is inside its container.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Json {
    pub container: Container,
    /// Whether each record is one item, rather than an object or array of cells.
    pub is_list: bool,
    /// Whether each record is a line, so that any thread may parse some.
    pub is_by_line: bool,
    has_records: bool,
    is_closed: bool,
}

pub(crate) enum Record<'a> {
    Item(&'a RawValue),
    /// A key and its value.
    Member(&'a RawValue, &'a RawValue),
    Array(Vec<&'a RawValue>),
    Object(Vec<(&'a RawValue, &'a RawValue)>),
}

impl Json {
    pub fn new(container: Container) -> Self {
        Json { container, is_list: false, is_by_line: false, has_records: false, is_closed: false }
    }

    /// Adds the records of `block` to `cells`, and returns where the first unfinished one starts.
    pub(super) fn parse(
        &mut self,
        block: &Block,
        columns: &Columns,
        cells: &mut Cells,
    ) -> Result<usize, Error> {
        let (mut done, mut row, mut texts) = (0, Vec::new(), Vec::new());
        while let Some((span, record)) = self.next(block, &mut done)? {
            row.clear();
            row.resize(columns.names.len(), None);
            let fault = self.lay_out(record, &block.text[span.clone()], columns, &mut row);
            texts.clear();
            for value in &row {
                let text = value.map_or(Ok(Cow::from("")), text_of);
                texts.push(text.map_err(|error| invalid(&error, block, span.start))?);
            }
            // Inside a container, the space before a record is its indent.
            let start = match self.container {
                Container::Lines => span.start,
                _ => block.text[..span.start].trim_ascii_end().len(),
            };
            cells.push(columns, &block.text, start..span.end, |column| &texts[column]);
            fault.into_iter().for_each(|kind| cells.fault(kind));
        }
        Ok(done)
    }

    /// Puts the values of `record` in their columns of `row`, and returns what is wrong with it.
    fn lay_out<'a>(
        &self,
        record: Record<'a>,
        written: &str,
        columns: &Columns,
        row: &mut [Option<&'a RawValue>],
    ) -> Option<ErrorKind> {
        match record {
            Record::Item(value) if self.is_list || value.get() == "null" => row[0] = Some(value),
            _ if self.is_list => return Some(ErrorKind::NotScalar(written.into())),
            Record::Item(_) => {
                return Some(ErrorKind::Json(
                    "this value has no columns, as those above it have".into(),
                ));
            }
            Record::Member(key, value) => row.copy_from_slice(&[Some(key), Some(value)]),
            Record::Array(values) => {
                row.iter_mut().zip(&values).for_each(|(cell, value)| *cell = Some(value));
                if columns.all_cells && values.len() > row.len() {
                    return Some(ErrorKind::WideRow { found: values.len(), width: row.len() });
                }
            }
            Record::Object(members) => {
                // Keys mostly come in the same order, so the search starts at the next column.
                let mut next = 0;
                for (key, value) in members {
                    let key = text_of(key).unwrap_or_default();
                    if let Some(column) =
                        (next..row.len()).chain(0..next).find(|&at| columns.names[at] == key)
                    {
                        (row[column], next) = (Some(value), column + 1);
                    }
                }
            }
        }
        let mut items =
            columns.fields[..columns.items].iter().flatten().filter_map(|&column| row[column]);
        let odd = items.find(|value| value.get().starts_with(['[', '{', 't', 'f']));
        odd.map(|value| ErrorKind::NotScalar(value.get().into()))
    }

    /// The record that follows the offset `done`, and its span, unless the block holds no more.
    pub fn next<'a>(
        &mut self,
        block: &'a Block,
        done: &mut usize,
    ) -> Result<Option<(Range<usize>, Record<'a>)>, Error> {
        let mut cursor = Cursor { block, at: *done, is_whole: block.last || self.is_by_line };
        let closer = match self.container {
            Container::Array => Some(b']'),
            Container::Object => Some(b'}'),
            Container::Lines => None,
        };
        if closer.is_some() && !self.is_closed && cursor.peek() == closer {
            (self.is_closed, cursor.at) = (true, cursor.at + 1);
        }
        if closer.is_none() || self.is_closed {
            if cursor.peek().is_none() {
                *done = cursor.at;
                return Ok(None);
            } else if self.is_closed {
                return Err(cursor.unexpected("more text follows the end"));
            }
        }
        match self.record(&mut cursor) {
            Ok(record) => {
                (self.has_records, *done) = (true, cursor.at);
                Ok(Some(record))
            }
            Err(None) => Ok(None),
            Err(Some(error)) => Err(error),
        }
    }

    fn record<'a>(&self, cursor: &mut Cursor<'a>) -> Step<(Range<usize>, Record<'a>)> {
        if self.has_records && self.container != Container::Lines {
            cursor.expect(b',')?;
        }
        let first = cursor.peek();
        let start = cursor.at;
        let record = match first {
            _ if self.container == Container::Object => {
                let key = cursor.value()?;
                cursor.expect(b':')?;
                Record::Member(key, cursor.value()?)
            }
            Some(b'[') => Record::Array(cursor.value()?),
            Some(b'{') => Record::Object(cursor.value::<Members>()?.0),
            _ => Record::Item(cursor.value()?),
        };
        // In CSV, `"a""b"` is one cell.
        if cursor.block.text[cursor.at..].starts_with('"') {
            return Err(Some(cursor.unexpected("a quote follows a value")));
        }
        Ok((start..cursor.at, record))
    }
}

/// A string without its quotes and escapes, nothing for `null`, and anything else as written.
pub(crate) fn text_of(value: &RawValue) -> serde_json::Result<Cow<'_, str>> {
    let written = value.get();
    Ok(match written.as_bytes()[0] {
        b'"' if written.bytes().fold(false, |any, byte| any | (byte == b'\\')) => {
            Cow::Owned(serde_json::from_str(written)?)
        }
        b'"' => written[1..written.len() - 1].into(),
        b'n' => "".into(),
        _ => written.into(),
    })
}

/// A step fails without an error when it needs the next block.
type Step<T> = Result<T, Option<Error>>;

struct Cursor<'a> {
    block: &'a Block,
    at: usize,
    /// Whether no record can go on in the next block.
    is_whole: bool,
}

impl<'a> Cursor<'a> {
    /// Moves past white space, and returns the next byte.
    fn peek(&mut self) -> Option<u8> {
        let rest = &self.block.text[self.at..];
        if let [first @ b'!'..=b'~', ..] = rest.as_bytes() {
            return Some(*first);
        }
        let trimmed = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        self.at += rest.len() - trimmed.len();
        trimmed.bytes().next()
    }

    fn expect(&mut self, byte: u8) -> Step<()> {
        match self.peek() {
            Some(found) if found == byte => self.at += 1,
            Some(_) => {
                return Err(Some(self.unexpected(&format!("expected `{}`", char::from(byte)))));
            }
            None => return Err(self.ends_early()),
        }
        Ok(())
    }

    fn value<T: Deserialize<'a>>(&mut self) -> Step<T> {
        let mut values =
            serde_json::Deserializer::from_str(&self.block.text[self.at..]).into_iter();
        match values.next() {
            Some(Ok(value)) => {
                self.at += values.byte_offset();
                Ok(value)
            }
            Some(Err(error)) if !error.is_eof() => Err(Some(invalid(&error, self.block, self.at))),
            _ => Err(self.ends_early()),
        }
    }

    fn ends_early(&self) -> Option<Error> {
        self.is_whole.then(|| self.unexpected("the text ends early, so it may be cut off"))
    }

    fn unexpected(&self, cause: &str) -> Error {
        ErrorKind::Json(format!("this is not valid JSON: {cause}")).at(self.block.line_at(self.at))
    }
}

fn invalid(error: &serde_json::Error, block: &Block, start: usize) -> Error {
    let (kind, line) = ErrorKind::of_json(error, block.line_at(start));
    kind.at(line)
}

/// The members of an object in their order, with nothing copied.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
