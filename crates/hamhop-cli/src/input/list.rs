//! The list that a command searches: a file or the built-in words, as an index.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Result, bail};
use hamhop::{CodeFormat, Groups, Index, Join, Radius, Texts, english};

use super::{Reader, Reading, Request};
use crate::output::Names;

pub struct List {
    pub index: Index,
    /// What messages call it.
    pub name: String,
    /// How its codes are written, if its items are codes.
    pub format: Option<CodeFormat>,
    pub extras: Extras,
    /// The text of its codes.
    written: Option<Texts>,
}

/// What was requested of each record besides its item.
#[derive(Default)]
pub struct Extras {
    pub ids: Option<Texts>,
    pub counts: Option<Vec<u64>>,
    pub groups: Option<Groups>,
    /// The names of all columns.
    pub names: Vec<String>,
    /// Every cell, record by record. The built-in list has only its words, and none here.
    pub cells: Option<Texts>,
}

impl List {
    /// The list at `path`, or the built-in words if there is none. Of those, only `lengths` are
    /// read.
    pub fn load(
        path: Option<&Path>,
        reading: &Reading,
        request: Request,
        lengths: RangeInclusive<usize>,
    ) -> Result<Self> {
        let Some(path) = path else {
            if reading.notation().is_some()
                || reading.column.is_some()
                || request.extras().next().is_some()
            {
                bail!("the built-in list has only words; columns and --as need a file of your own");
            }
            let index = english::index_spelled(lengths, reading.spelling());
            let extras = Extras { names: vec!["item".into()], ..Extras::default() };
            return Ok(List {
                index,
                name: "the built-in list".into(),
                format: None,
                extras,
                written: None,
            });
        };
        let reader = Reader::open(path, reading, request.clone(), None)?;
        let (names, format) = (reader.names().to_vec(), reader.format().cloned());
        let mut records = reader.read_all()?;
        let (items, written) = records.items.remove(0).into_items();
        let mut index = Index::from_items(items, reading.spelling())?;
        if request.scores.is_some() {
            index = index.with_scores(&records.scores)?;
        }
        let extras = Extras {
            ids: (!request.id.is_empty()).then_some(records.ids),
            counts: request.counts.map(|_| records.counts),
            groups: (!request.groups.is_empty())
                .then(|| Groups::new(&records.groups))
                .transpose()?,
            names,
            cells: request.whole.then_some(records.cells),
        };
        let name =
            if super::is_dash(path) { "the list".into() } else { path.display().to_string() };
        Ok(List { index, name, format, extras, written })
    }

    /// The items as they were written.
    pub fn texts(&self) -> &Texts {
        self.written.as_ref().or(self.index.texts()).expect("codes keep their text apart")
    }

    /// How the codes of queries must be written. An empty list leaves that open.
    pub fn query_format(&self) -> Option<&CodeFormat> {
        self.format.as_ref().filter(|_| !self.index.is_empty())
    }

    /// What stands for a record: its number if `rows`, or else its id, or else its item.
    pub fn names(&self, rows: bool) -> Names<'_> {
        Names::choose(rows.then_some(1), self.extras.ids.as_ref(), self.texts())
    }

    /// The records within `radius` of each other, in their groups.
    pub fn within(&self, radius: Radius) -> Result<Join<'_>> {
        let join = self.index.within(radius);
        Ok(match &self.extras.groups {
            Some(groups) => join.grouped(groups)?,
            None => join,
        })
    }

    /// `ladders` with codes as they were written. `start` is the text of a start that is not
    /// listed.
    pub fn as_written(&self, ladders: hamhop::Ladders, start: &str) -> hamhop::Ladders {
        match &self.written {
            Some(texts) => ladders
                .rename(|record| record.map_or(start, |record| &texts[record as usize]).to_owned()),
            None => ladders,
        }
    }
}
