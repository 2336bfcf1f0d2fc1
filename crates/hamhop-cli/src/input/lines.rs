//! Plain lists: one record a line.

use hamhop::{MAX_LETTERS, Spelling, Texts};

use super::batch::{Batch, Columns};
use super::{Block, breaks, trim};
use crate::output::counted;

/// The records of `block`. With `only`, items of any other length are passed over.
pub(super) fn parse(block: &Block, columns: &Columns, only: Option<(usize, Spelling)>) -> Batch {
    let mut batch = Batch::new(columns);
    let ends = breaks(block.text.as_bytes(), b'\r' + 1, u8::MAX);
    if let Some((length, spelling)) = only {
        // In a block of ASCII, bytes are letters. An item past the limit stays, to be refused.
        let ascii = block.text.is_ascii();
        each_line(block, &ends, |line, item| {
            let letters = if ascii { item.len() } else { spelling.length(item) };
            if letters == length || letters > MAX_LETTERS {
                batch.push(columns, line, |_| item);
            }
        });
    } else if columns.names.len() == 2 {
        each_line(block, &ends, |line, text| {
            let (from, to) = text
                .split_once(char::is_whitespace)
                .map_or((text, ""), |(from, to)| (from, trim(to)));
            batch.push(columns, line, |at| [from, to][at]);
            if to.is_empty() || to.contains(char::is_whitespace) {
                batch.fault(format!(
                    "a query is two items with spaces between, like the first, and this has {}",
                    counted(text.split_whitespace().count(), "item")
                ));
            }
        });
    } else {
        batch.columns[0] = Texts::with_capacity(ends.len(), block.text.len());
        batch.lines.reserve(ends.len());
        each_line(block, &ends, |line, item| batch.push(columns, line, |_| item));
    }
    batch
}

/// Calls `visit` with the number and the trimmed text of each line that is not blank.
/// `ends` has every line end among its offsets.
#[inline(always)]
fn each_line(block: &Block, ends: &[u32], mut visit: impl FnMut(usize, &str)) {
    let (mut start, mut line) = (0, block.line);
    for end in ends.iter().map(|&end| end as usize) {
        let byte = block.text.as_bytes().get(end).copied().unwrap_or(b'\n');
        if byte == b'\n' || byte == b'\r' {
            let text = trim(&block.text[start..end]);
            if !text.is_empty() {
                visit(line, text);
            }
            start = end + 1;
            line += usize::from(byte == b'\n');
        }
    }
}
