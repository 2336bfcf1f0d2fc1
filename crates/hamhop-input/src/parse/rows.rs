//! Text cut into rows of cells.

use std::ops::Range;

use csv::StringRecord;
use hamhop::trim;

use super::lines;

/// Stands for runs of spaces among delimiters.
pub(crate) const SPACES: u8 = b' ';

/// A last row of our own. The CSV parser accepts a quote that is never closed, which would swallow
/// the rest of the text unseen; then it swallows this too. No text holds a zero byte.
const TRAILER: &str = "\n\0\n";

/// How rows are cut into cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dialect {
    pub delimiter: u8,
    pub quotes: bool,
    /// Between spaces, the most cells in a row. The last takes the rest of the line.
    pub most_cells: usize,
}

pub(crate) struct Row<'a> {
    pub cells: &'a StringRecord,
    /// Where it lies in the text, with its line end.
    pub span: Range<usize>,
    pub written: &'a str,
}

impl Dialect {
    /// Calls `visit` with each row of `text` that is not a blank line, until that returns `false`.
    /// If the text ends inside quotes, returns where that row starts.
    pub fn each_row(self, text: &str, mut visit: impl FnMut(Row) -> bool) -> Option<usize> {
        let mut cells = StringRecord::new();
        if self.delimiter == SPACES {
            lines::filled(text).all(|(span, line)| {
                self.split_at_spaces(line, &mut cells);
                visit(Row { cells: &cells, span, written: line })
            });
            return None;
        }
        let mut rows = csv::ReaderBuilder::new()
            .delimiter(self.delimiter)
            .quoting(self.quotes)
            .has_headers(false)
            .flexible(true)
            .from_reader(std::io::Read::chain(text.as_bytes(), TRAILER.as_bytes()));
        let mut end = 0;
        while rows.read_record(&mut cells).expect("text in memory can be read")
            && cells.as_slice() != "\0"
        {
            let start = text.len() - text[end..].trim_start_matches(['\r', '\n']).len();
            if cells.as_slice().ends_with("\0\n") {
                return Some(start);
            }
            // The parser ends a row between a CR and its LF.
            end = text.len().min(rows.position().byte() as usize);
            end += usize::from(text.as_bytes()[end - 1..].starts_with(b"\r\n"));
            if !visit(Row { cells: &cells, span: start..end, written: &text[start..end] }) {
                break;
            }
        }
        None
    }

    fn split_at_spaces(self, mut rest: &str, cells: &mut StringRecord) {
        cells.clear();
        while !rest.is_empty() {
            let is_last = cells.len() + 1 == self.most_cells;
            let quoted = rest.strip_prefix('"').filter(|_| self.quotes).and_then(|inside| {
                let closed = || Some((inside.strip_suffix('"')?, ""));
                inside.split_once("\" ").map_or_else(closed, |split| (!is_last).then_some(split))
            });
            let plain = || rest.split_once([' ', '\t']).filter(|_| !is_last).unwrap_or((rest, ""));
            let (cell, after) = quoted.unwrap_or_else(plain);
            cells.push_field(cell);
            rest = after.trim_ascii_start();
        }
    }
}

impl<'a> Row<'a> {
    /// The cell in `column`. A short row has empty ones at its end.
    #[inline]
    pub fn cell(&self, column: usize) -> &'a str {
        let cell = self.cells.get(column).unwrap_or("");
        // The parser leaves quotes that follow a space, as in `1, "cat"`. Had they been inside other
        // quotes, they would be doubled in the text.
        let unquoted = || trim(cell.strip_prefix(' ')?).strip_prefix('"')?.strip_suffix('"');
        unquoted().filter(|_| !self.written.contains(&cell.replace('"', "\"\""))).unwrap_or(cell)
    }

    /// The number of cells, without empty ones at the end.
    pub fn width(&self) -> usize {
        (0..self.cells.len())
            .rfind(|&column| !trim(&self.cells[column]).is_empty())
            .map_or(0, |last| last + 1)
    }

    /// The name of the section that this row starts, if it is just `[Name]`.
    pub fn section(&self) -> Option<&'a str> {
        let name = trim(self.cell(0)).strip_prefix('[')?.strip_suffix(']')?;
        let is_name =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_ ".contains(&byte));
        (is_name && name.len() > 1 && self.width() == 1).then_some(name)
    }
}
