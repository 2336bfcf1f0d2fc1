//! The rows of CSV and TSV.

use std::io::Read;

use anyhow::{Result, bail};
use csv::StringRecord;

use super::batch::{Batch, Columns};
use super::blocks::{Block, Blocks, RECORD_BYTES};
use super::format::{csv_reader, is_empty, unquoted};
use crate::output::counted;

/// A last row of our own. The parser accepts a quote that is never closed, and it would swallow
/// the rest of the text unseen; then it swallows this too. No checked text holds a zero byte.
const TRAILER: &str = "\n\0\n";

/// The records of a `block` that has quotes. A quoted cell may run on into the next `blocks`, so
/// unlike other blocks this one cannot be left to another thread.
pub(super) fn parse_quoted(
    mut block: Block,
    blocks: &mut Blocks,
    columns: &Columns,
    delimiter: u8,
) -> Result<Batch> {
    let mut batch = Batch::new(columns);
    while let Some(open) = parse(&block, columns, delimiter, &mut batch) {
        if block.last {
            bail!("{}:{}: a quote opens here and is never closed", blocks.name(), open.line);
        } else if open.text.len() > RECORD_BYTES {
            return Err(blocks.too_long(open.line));
        }
        // The row is parsed again with more text. Doubling that keeps the total work linear.
        let enough = 2 * open.text.len();
        block = open;
        while block.text.len() < enough
            && let Some(more) = blocks.next().transpose()?
        {
            block.text += &more.text;
            block.last = more.last;
        }
    }
    Ok(batch)
}

/// Adds the records of `block` to `batch`. If it ends inside quotes, returns the text of that row.
pub(super) fn parse(
    block: &Block,
    columns: &Columns,
    delimiter: u8,
    batch: &mut Batch,
) -> Option<Block> {
    let mut rows = csv_reader(block.text.as_bytes().chain(TRAILER.as_bytes()), delimiter);
    let (mut row, width) = (StringRecord::new(), columns.names.len());
    while rows.read_record(&mut row).expect("checked text in memory can be read")
        && row.as_slice() != "\0"
    {
        // The parser's start of a row is before any blank lines, so lines count back from its end.
        let (start, end) = (row.position()?, rows.position().line() as usize);
        let inside =
            if start.line() as usize + 1 == end { 0 } else { row.as_slice().matches('\n').count() };
        let line = block.line + end - inside - 1;
        if row.as_slice().ends_with("\0\n") {
            let text = block.text[start.byte() as usize..].trim_start_matches('\n').to_owned();
            return Some(Block { text, line, last: block.last });
        } else if is_empty(&row) {
            continue;
        } else if row.len() == width {
            batch.push(columns, line - 1, |at| unquoted(without_cr(&row[at], at + 1 == width)));
            // TSV is often written without quoting, and then two stray quotes swallow whole rows.
            if inside > 0
                && delimiter == b'\t'
                && row.iter().any(|cell| cell.contains('\n') && cell.contains('\t'))
            {
                batch.fault("a quote opens here and takes in the rows below".into());
            }
        } else {
            // If the row is kept, its last cell holds all that is left over.
            let rest = row
                .iter()
                .skip(width - 1)
                .collect::<Vec<_>>()
                .join(&char::from(delimiter).to_string());
            batch.push(columns, line - 1, |at| {
                without_cr(if at + 1 < width { row.get(at).unwrap_or("") } else { &rest }, true)
            });
            batch.fault(format!(
                "this row has {} where the table has {width}",
                counted(row.len(), "cell")
            ));
        }
    }
    None
}

/// `cell` without the CR of a CR LF, which the parser leaves in the `last` cell of a row.
#[inline]
fn without_cr(cell: &str, last: bool) -> &str {
    cell.strip_suffix('\r').filter(|_| last).unwrap_or(cell)
}
