//! Lines, and the formats with one item on each.

use std::ops::Range;

use hamhop::{MAX_LETTERS, Spelling, Texts, trim};

use crate::cells::Cells;
use crate::columns::Columns;
use crate::separators;

/// Each line of `text` that is not blank: its span with its line end, and its trimmed text.
#[inline(always)]
pub(crate) fn filled(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let (bytes, mut next) = (text.as_bytes(), 0);
    separators(bytes, b'\r' + 1, u8::MAX).into_iter().filter_map(move |end| {
        let (start, end) = (next, end as usize);
        next = match &bytes[end..] {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] => end + 2,
            [b'\r', ..] => end + 1,
            [] => end,
            _ => return None,
        };
        // The LF of a CR LF comes before its own start.
        let line = trim(text.get(start..end)?);
        (!line.is_empty()).then_some((start..next, line))
    })
}

pub(super) fn list(
    text: &str,
    only_length: Option<(usize, Spelling)>,
    columns: &Columns,
    cells: &mut Cells,
) {
    let Some((length, spelling)) = only_length else {
        cells.fields[0] = Texts::with_capacity(text.len() / 8, text.len());
        cells.starts.reserve(text.len() / 8);
        return filled(text).for_each(|(span, item)| cells.push(columns, text, span, |_| item));
    };
    // In ASCII, bytes are letters. An item past the limit stays, to be refused.
    let is_ascii = text.is_ascii();
    filled(text).for_each(|(span, item)| {
        let letters = if is_ascii { item.len() } else { spelling.length(item) };
        if letters == length || letters > MAX_LETTERS {
            cells.push(columns, text, span, |_| item);
        }
    });
}

/// Lines such as `cold/PSY po:adjective`. Those that start with white space or `#` are comments.
pub(super) fn stems(text: &str, columns: &Columns, cells: &mut Cells) {
    for (span, line) in filled(text) {
        if !text[span.start..].starts_with([' ', '\t', '#', '/']) {
            let stem = stem(line);
            cells.push(columns, text, span, |_| &stem);
        }
    }
}

/// `line` without its flags and fields. A slash that belongs to the word is written `\/`.
fn stem(line: &str) -> String {
    let bytes = line.as_bytes();
    let ends_here = |&at: &usize| match bytes[at..] {
        [b'/', ..] => !line[..at].ends_with('\\'),
        [b'\t', ..] | [b' ', _, _, b':', ..] => true,
        _ => false,
    };
    line[..(0..line.len()).find(ends_here).unwrap_or(line.len())].replace("\\/", "/")
}
