//! The cells that a command wants, from the records of one block in any format.

use std::ops::Range;

use hamhop::{Texts, trim};

use crate::columns::Columns;
use crate::{Block, ErrorKind};

#[derive(Default)]
pub(crate) struct Cells {
    /// One for each field, trimmed.
    pub fields: Vec<Texts>,
    /// Every cell as it was, record by record, if those are wanted.
    pub all: Texts,
    /// Each record as it was written, if that is wanted.
    pub verbatim: Texts,
    /// By record, where it starts in the block.
    pub starts: Vec<u32>,
    /// The malformed records, ascending.
    pub faults: Vec<(usize, ErrorKind)>,
    /// The text that they came from, which is kept to find the line of a fault.
    pub block: Block,
}

impl Cells {
    pub fn new(columns: &Columns) -> Self {
        Cells { fields: vec![Texts::default(); columns.fields.len()], ..Cells::default() }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Adds the record that is this `span` of `text`, with `cell` giving each cell by its column.
    #[inline(always)]
    pub fn push<'a>(
        &mut self,
        columns: &Columns,
        text: &str,
        span: Range<usize>,
        cell: impl Fn(usize) -> &'a str,
    ) {
        for (texts, field) in self.fields.iter_mut().zip(&columns.fields) {
            match field[..] {
                [column] => texts.push(trim(cell(column))),
                _ => texts.push(
                    &field.iter().map(|&column| trim(cell(column))).collect::<Vec<_>>().join(":"),
                ),
            }
        }
        if columns.all_cells {
            (0..columns.names.len()).for_each(|column| self.all.push(cell(column)));
        }
        self.starts.push(span.start as u32);
        if columns.verbatim {
            self.verbatim.push(&text[span]);
        }
    }

    /// Marks the record just added as malformed.
    pub fn fault(&mut self, kind: ErrorKind) {
        self.faults.push((self.len() - 1, kind));
    }

    pub fn line_of(&self, record: usize) -> usize {
        self.block.line_at(self.starts[record] as usize)
    }
}
