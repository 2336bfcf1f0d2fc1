//! CSV and TSV.

use std::io::Read;

use anyhow::{Result, bail};
use csv::StringRecord;

use super::batch::{Batch, Columns, listed};
use super::blocks::{Block, Blocks, RECORD_BYTES};
use super::format::{csv_reader, is_empty, is_heading, rows, usual_width};
use super::{quoted, trim};
use crate::output::counted;

/// A last row of our own. The parser accepts a quote that is never closed, and it would swallow
/// the rest of the text unseen; then it swallows this too. No checked text holds a zero byte.
const TRAILER: &str = "\n\0\n";

/// The first full row of `head`, which names the columns if anything does.
pub(super) fn first_row(head: &str, delimiter: u8) -> Vec<String> {
    let (width, _) = usual_width(head, delimiter);
    let filled = |row: &StringRecord| row.iter().filter(|cell| !trim(cell).is_empty()).count();
    let full = || rows(head, delimiter).filter(|row| row.len() == width);
    let row = full().find(|row| filled(row) > 1).or_else(|| full().next());
    row.map_or(Vec::new(), |row| row.iter().map(String::from).collect())
}

/// Reads past the header of the table that starts with `head`, and returns the names of its
/// columns. The header is the first row that holds all the `wanted` names. If they are numbers,
/// there is none.
pub(super) fn read_header(
    blocks: &mut Blocks,
    head: &str,
    delimiter: u8,
    wanted: &[&str],
) -> Result<Vec<String>> {
    let headings: Vec<&str> =
        wanted.iter().copied().filter(|name| name.parse::<usize>().is_err()).collect();
    if headings.is_empty() {
        return Ok(match usual_width(head, delimiter).0 {
            1 => vec!["item".to_owned()],
            width => (1..=width).map(|number| format!("column{number}")).collect(),
        });
    }
    // If no row has them all, the one with the first is the header, and the rest are misspelt.
    for headings in [&headings, &headings[..1]] {
        let (mut rows, mut row) = (csv_reader(head.as_bytes(), delimiter), StringRecord::new());
        while rows.read_record(&mut row)? {
            if headings.iter().all(|name| row.iter().any(|cell| is_heading(cell, name))) {
                blocks.pass(&head[..rows.position().byte() as usize]);
                return Ok(row.iter().map(|name| trim(name).to_owned()).collect());
            }
        }
    }
    bail!(
        "{} has no column {}; its columns are {}",
        blocks.name(),
        quoted(headings[0]),
        listed(first_row(head, delimiter))
    )
}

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
            batch.push(columns, line - 1, |at| without_cr(&row[at], at + 1 == width));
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
