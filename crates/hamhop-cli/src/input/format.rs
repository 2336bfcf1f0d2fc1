//! Tells formats apart by their first lines.

use std::collections::HashMap;

use super::trim;

/// In order of trust: a comma may be a decimal mark, and a tab is hardly ever data.
const DELIMITERS: [u8; 3] = *b"\t;,";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    /// One record a line.
    Lines,
    /// Cells with this delimiter.
    Table(u8),
    Json,
    Fasta,
    Fastq,
}

impl Format {
    /// The format of a file that starts with `head`. `named` are the columns that the user named.
    pub fn of(head: &str, named: &[&str]) -> Format {
        let (lines, code) = (filled_lines(head), filled_lines(&head[comments(head).len()..]));
        if is_json(&code) {
            return Format::Json;
        }
        // Sequences have lines between their headers, as a list of >quotes or @names has not.
        let starts = |line: usize, mark| code.get(line).map(|line| line.starts_with(mark));
        let all_start = |mark| code.len() > 1 && code.iter().all(|line| line.starts_with(mark));
        if starts(0, '>') == Some(true) && !all_start('>') {
            return Format::Fasta;
        } else if starts(0, '@') == Some(true) && !all_start('@') && starts(2, '+') != Some(false) {
            return Format::Fastq;
        }
        let delimiter = named.first().and_then(|name| header_delimiter(head, name));
        // A list's own column is called `item`, unless its first line says so and is a header.
        let is_list = named.is_empty()
            || (named == ["item"] && !lines.iter().take(1).any(|line| is_heading(line, "item")));
        match delimiter.or_else(|| common_delimiter(head, &lines)) {
            Some(delimiter) => Format::Table(delimiter),
            None if is_list && !is_quoted(&lines) => Format::Lines,
            None => Format::Table(b'\t'),
        }
    }
}

/// The comment lines that `head` starts with. In a list they would be items.
pub(super) fn comments(head: &str) -> &str {
    let is_comment = |line: &&str| {
        trim(line).is_empty() || trim(line).starts_with(['#', ';']) || line.starts_with("//")
    };
    &head[..head.split_inclusive('\n').take_while(is_comment).map(str::len).sum()]
}

pub(super) fn filled_lines(head: &str) -> Vec<&str> {
    head.lines().map(trim).filter(|line| !line.is_empty()).collect()
}

/// `[sic]` is a word.
fn is_json(lines: &[&str]) -> bool {
    let code: String = lines.iter().take(2).copied().collect();
    let is_value = |rest: &str| {
        rest.starts_with(|c| "\"[]{}-0123456789".contains(c)) || rest.starts_with("null")
    };
    code.strip_prefix(['[', '{']).map(trim).is_some_and(|rest| rest.is_empty() || is_value(rest))
}

/// Whether every line is in quotes, as in a table of one column.
fn is_quoted(lines: &[&str]) -> bool {
    !lines.is_empty()
        && lines.iter().all(|line| line.len() > 1 && line.starts_with('"') && line.ends_with('"'))
}

/// A reader of CSV that leaves headers and ragged rows to its caller. Rows end at LF alone, as only
/// then does it count lines right.
pub(super) fn csv_reader<R: std::io::Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .terminator(csv::Terminator::Any(b'\n'))
        .from_reader(text)
}

/// The rows of `head` that are not empty.
pub(super) fn rows(head: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    csv_reader(head.as_bytes(), delimiter).into_records().flatten().filter(|row| !is_empty(row))
}

pub(super) fn is_empty(row: &csv::StringRecord) -> bool {
    row.iter().all(|cell| trim(cell).is_empty())
}

/// Whether `cell` is the heading `name`, in any letter case and either normal form.
pub(super) fn is_heading(cell: &str, name: &str) -> bool {
    let (cell, name, spelling) = (trim(unquoted(cell)), trim(name), hamhop::Spelling::default());
    spelling.length(cell) == spelling.length(name) && spelling.changes(cell, name).is_empty()
}

/// `cell` without the quotes that the parser leaves when a space comes before them.
#[inline]
pub(super) fn unquoted(cell: &str) -> &str {
    let inside = || trim(cell.strip_prefix(' ')?).strip_prefix('"')?.strip_suffix('"');
    inside().unwrap_or(cell)
}

/// The most common number of cells in the rows of `head`, and the rows that have it.
pub(super) fn usual_width(head: &str, delimiter: u8) -> (usize, usize) {
    let mut rows_of = HashMap::new();
    rows(head, delimiter).for_each(|row| *rows_of.entry(row.len()).or_insert(0) += 1);
    rows_of.into_iter().max_by_key(|&(width, rows)| (rows, width)).unwrap_or_default()
}

/// The delimiter under which some row holds the heading `name` beside others, and the most.
fn header_delimiter(head: &str, name: &str) -> Option<u8> {
    let header_width = |delimiter| {
        Some(rows(head, delimiter).find(|row| row.iter().any(|cell| is_heading(cell, name)))?.len())
    };
    DELIMITERS
        .into_iter()
        .rev()
        .filter_map(|delimiter| Some((header_width(delimiter)?, delimiter)))
        .filter(|&(width, _)| width > 1)
        .max_by_key(|&(width, _)| width)
        .map(|(_, delimiter)| delimiter)
}

/// The delimiter that is inside at least half of the lines. A list may hold the odd comma.
fn common_delimiter(head: &str, lines: &[&str]) -> Option<u8> {
    let splits = |&delimiter: &u8| {
        let holding = lines.iter().filter(|line| line.contains(char::from(delimiter))).count();
        holding > 0 && 2 * holding >= lines.len()
    };
    let evenness = |&delimiter: &u8| {
        Some(usual_width(head, delimiter)).filter(|&(width, _)| width > 1).map(|(_, rows)| rows)
    };
    DELIMITERS.into_iter().rev().filter(splits).max_by_key(evenness)
}

#[cfg(test)]
mod tests {
    use super::Format::{self, *};

    #[test]
    fn formats_are_told_apart() {
        for (head, named, format) in [
            ("", &[][..], Lines),
            ("cat\ncot\nwell, well\n", &[], Lines),
            ("cat\t\ncot\t\n", &[], Lines),
            ("[sic]\ncat\n", &[], Lines),
            ("@ann\n@bob\n", &[], Lines),
            ("@ann\nbob\ncat\n", &[], Lines),
            ("\"cat\"\n\"cot\"\n", &[], Table(b'\t')),
            ("a;0,5\nb;1,5\n", &[], Table(b';')),
            ("a;b,1\nc,2\nd,3\n", &[], Table(b',')),
            ("Words; all\nword,n\na;b,1\n", &["WORD"], Table(b',')),
            ("word\ncat, dog\nemu\n", &["word"], Table(b'\t')),
            ("cat\nitem\n", &["item"], Lines),
            ("; note\n>a\nACGT\n", &[], Fasta),
            (" [\n\"cat\"]", &[], Json),
            ("// words\n[\"cat\", \"cot\"]", &[], Json),
            (">a, b\nACGT\n", &[], Fasta),
            ("@a\nACGT\n+\n;;;;\n", &[], Fastq),
            ("@a\nAC", &[], Fastq),
        ] {
            assert_eq!(Format::of(head, named), format, "{head:?}");
        }
    }
}
