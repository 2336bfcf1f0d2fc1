//! The cells that a command wants, from some records of any format.

use anyhow::{Result, bail};
use hamhop::Texts;

use super::format::is_heading;
use super::{quoted, trim};

/// A file's columns, and which of them are wanted.
#[derive(Clone, Default)]
pub(super) struct Columns {
    pub names: Vec<String>,
    /// The items, and then the extras of the request.
    pub picked: Vec<usize>,
    /// Whether all cells are wanted too.
    pub whole: bool,
}

impl Columns {
    /// Adds the column that the user calls `wanted`: by its name, or by its number from 1.
    pub fn pick(&mut self, wanted: &str, file: &str) -> Result<()> {
        let called = |same: &dyn Fn(&str) -> bool| {
            (0..self.names.len()).filter(|&at| same(&self.names[at])).collect::<Vec<_>>()
        };
        let exact = called(&|name| name == wanted);
        let number =
            wanted.parse::<usize>().ok().filter(|number| (1..=self.names.len()).contains(number));
        match (
            &if exact.is_empty() { called(&|name| is_heading(name, wanted)) } else { exact }[..],
            number,
        ) {
            (&[at], _) => self.picked.push(at),
            ([], Some(number)) => self.picked.push(number - 1),
            ([], None) => bail!(
                "{file} has no column {}; its columns are {}",
                quoted(wanted),
                listed(&self.names)
            ),
            _ => bail!(
                "{file} has more than one column called {}; rename all but one",
                quoted(wanted)
            ),
        }
        Ok(())
    }
}

/// Column names for a message.
pub(super) fn listed(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    names
        .into_iter()
        .take(200)
        .map(|name| quoted(trim(name.as_ref())))
        .collect::<Vec<_>>()
        .join(", ")
}

#[derive(Default)]
pub(super) struct Batch {
    /// One for each picked column, trimmed.
    pub columns: Vec<Texts>,
    /// Every cell as it was, record by record, if those are wanted.
    pub cells: Texts,
    /// By record, the line that it starts on.
    pub lines: Vec<usize>,
    /// The malformed records, ascending, each with its cause.
    pub faults: Vec<(usize, String)>,
}

impl Batch {
    pub fn new(columns: &Columns) -> Self {
        Batch { columns: vec![Texts::default(); columns.picked.len()], ..Batch::default() }
    }

    /// Adds the record at `line`, with `cell` giving each of its cells by number.
    #[inline]
    pub fn push<'a>(&mut self, columns: &Columns, line: usize, cell: impl Fn(usize) -> &'a str) {
        self.columns
            .iter_mut()
            .zip(&columns.picked)
            .for_each(|(texts, &at)| texts.push(trim(cell(at))));
        if columns.whole {
            (0..columns.names.len()).for_each(|at| self.cells.push(cell(at)));
        }
        self.lines.push(line);
    }

    /// Marks the record just added as malformed.
    pub fn fault(&mut self, cause: String) {
        self.faults.push((self.lines.len() - 1, cause));
    }
}
