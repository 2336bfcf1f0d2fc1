//! CSV and TSV.

use anyhow::{Result, anyhow, bail};
use csv::StringRecord;

use super::batch::{Batch, Columns, listed};
use super::blocks::{Blocks, Progress, Stream};
use super::format::{csv_reader, is_empty, is_heading, rows, usual_width};
use super::{quoted, trim};
use crate::output::counted;

/// A last row of our own. The parser accepts a quote that is never closed, and it would swallow
/// the rest of the file unseen; then it swallows this too. No checked text holds a zero byte.
const TRAILER: &str = "\n\0\n";

pub(super) struct Table {
    rows: csv::Reader<Stream>,
    progress: Progress,
    file: String,
    row: StringRecord,
    /// The line of `row`, if that is still to be used.
    unused: Option<usize>,
    delimiter: char,
}

/// The first full row of `head`, which names the columns if anything does.
pub(super) fn first_row(head: &str, delimiter: u8) -> Vec<String> {
    let (width, _) = usual_width(head, delimiter);
    let filled = |row: &StringRecord| row.iter().filter(|cell| !trim(cell).is_empty()).count();
    let full = || rows(head, delimiter).filter(|row| row.len() == width);
    let row = full().find(|row| filled(row) > 1).or_else(|| full().next());
    row.map_or(Vec::new(), |row| row.iter().map(String::from).collect())
}

impl Table {
    /// Opens the table that starts with `head`, and returns it with the names of its columns. Its
    /// header is the first row that holds all the `headings`. With none, it has no header.
    pub fn open(
        blocks: Blocks,
        head: &str,
        delimiter: u8,
        headings: &[&str],
    ) -> Result<(Self, Vec<String>)> {
        let holds = |row: &StringRecord, headings: &[&str]| {
            headings.iter().all(|name| row.iter().any(|cell| is_heading(cell, name)))
        };
        let file = blocks.name().to_owned();
        let (stream, progress) = blocks.into_stream(TRAILER);
        let (rows_left, row) = (csv_reader(stream, delimiter), StringRecord::new());
        let mut table = Table {
            rows: rows_left,
            progress,
            file,
            row,
            unused: None,
            delimiter: char::from(delimiter),
        };
        if headings.is_empty() {
            table.unused = table.next_row()?;
            return Ok((
                table,
                (1..=usual_width(head, delimiter).0)
                    .map(|number| format!("column{number}"))
                    .collect(),
            ));
        }
        // If no row has them all, the one with the first is the header, and the rest are misspelt.
        let headings = if rows(head, delimiter).any(|row| holds(&row, headings)) {
            headings
        } else {
            &headings[..1]
        };
        for _ in 0..1000 {
            if table.next_row()?.is_some() && holds(&table.row, headings) {
                let names = table.row.iter().map(|name| trim(name).to_owned()).collect();
                return Ok((table, names));
            }
        }
        bail!(
            "{} has no column {}; its columns are {}",
            table.file,
            quoted(headings[0]),
            listed(first_row(head, delimiter))
        )
    }

    /// The next records, or `None` at the end.
    pub fn next_batch(&mut self, columns: &Columns) -> Result<Option<Batch>> {
        let (mut batch, width) = (Batch::new(columns), columns.names.len());
        while !batch.is_full() {
            let Some(line) =
                self.unused.take().map_or_else(|| self.next_row(), |line| Ok(Some(line)))?
            else {
                break;
            };
            if self.row.len() == width {
                batch.push(columns, line, |at| without_cr(&self.row[at], at + 1 == width));
            } else {
                // If the row is kept, its last cell holds all that is left over.
                let rest = self
                    .row
                    .iter()
                    .skip(width - 1)
                    .collect::<Vec<_>>()
                    .join(self.delimiter.encode_utf8(&mut [0; 4]));
                batch.push(columns, line, |at| {
                    if at + 1 < width {
                        without_cr(self.row.get(at).unwrap_or(""), true)
                    } else {
                        without_cr(&rest, true)
                    }
                });
                batch.fault(format!(
                    "this row has {} where the table has {width}",
                    counted(self.row.len(), "cell")
                ));
            }
        }
        Ok(Some(batch).filter(|batch| !batch.lines.is_empty()))
    }

    /// Reads the next row that is not empty, and returns its line.
    #[inline]
    fn next_row(&mut self) -> Result<Option<usize>> {
        while self.rows.read_record(&mut self.row).map_err(|error| anyhow!("{error}"))? {
            // The parser's start of a row is before any blank lines, so count back from its end.
            let (text, end) = (self.row.as_slice(), self.rows.position().line());
            let is_one_line = self.row.position().is_some_and(|start| start.line() + 1 == end);
            let inside = if is_one_line { 0 } else { text.matches('\n').count() as u64 };
            let line = self.progress.record_at(end - 1 - inside);
            match text {
                "\0" => {}
                _ if text.ends_with("\0\n") => {
                    bail!("{}:{}: a quote opens here and is never closed", self.file, line + 1)
                }
                _ if is_empty(&self.row) => {}
                _ => return Ok(Some(line)),
            }
        }
        Ok(None)
    }
}

/// `cell` without the CR of a CR LF, which the parser leaves in the `last` cell of a row.
#[inline]
fn without_cr(cell: &str, last: bool) -> &str {
    cell.strip_suffix('\r').filter(|_| last).unwrap_or(cell)
}
