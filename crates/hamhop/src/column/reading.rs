//! What the first cells of a column show, applied to all of them.

use super::markers::{self, Markers};
use super::{Fault, Kind, Options, Part, Refusal, hashes, sequences};
use crate::{CodeFormat, Error, Items, MAX_LETTERS, Record, Spelling, Texts};

/// How to read one column. Each cell is read on its own, so batches may be of any size.
#[derive(Clone, Debug)]
pub struct Reading {
    markers: Markers,
    part: Part,
    format: Option<CodeFormat>,
    spelling: Spelling,
    refuses_gaps: bool,
}

/// Cells that have been read.
#[derive(Clone, Debug)]
pub struct Column {
    /// One for each cell. That of an empty, missing or malformed cell is missing.
    pub items: Items,
    /// If the items are codes, their text.
    pub written: Option<Texts>,
    /// The malformed cells, ascending: each one's place, its text and what is wrong with it.
    pub faults: Vec<(usize, String, Fault)>,
}

impl Reading {
    /// How many cells [`learn`](Self::learn) looks at, not counting empty ones.
    pub const SAMPLE: usize = 100;

    /// The reading for a column of items that starts with `cells`.
    ///
    /// # Errors
    ///
    /// If the options do not suit the cells, or each other.
    pub fn learn<'a>(
        cells: impl IntoIterator<Item = &'a str>,
        options: &Options,
    ) -> Result<Self, Refusal> {
        let cells = sample(cells);
        let values = values(&cells, options);
        let markers = match (&options.missing, options.kind) {
            (Some(named), _) => Markers::new(named),
            (None, Some(Kind::Code(_))) => Markers::among_codes(),
            (None, _) => Markers::among_items(&cells, &values),
        };
        let format = match options.kind {
            Some(Kind::Code(notation)) => {
                Some(CodeFormat::new(notation, options.width, values).map_err(Refusal::Width)?)
            }
            _ if options.width.is_some() => return Err(Refusal::WidthOfText),
            Some(Kind::Text) => None,
            None => hashes::check(&values).map(|()| None)?,
        };
        Ok(Reading {
            markers,
            part: options.part.clone(),
            format,
            spelling: options.spelling,
            refuses_gaps: !options.wildcards_chosen,
        })
    }

    /// The reading for a column of group keys that starts with `cells`. Keys are text, and only
    /// the `missing` and `part` of the options apply to them.
    pub fn learn_keys<'a>(cells: impl IntoIterator<Item = &'a str>, options: &Options) -> Self {
        let markers = match &options.missing {
            Some(named) => Markers::new(named),
            None => Markers::among_keys(&values(&sample(cells), options)),
        };
        Reading {
            markers,
            part: options.part.clone(),
            format: None,
            spelling: Spelling::default(),
            refuses_gaps: false,
        }
    }

    /// The reading for queries to this column, whose items are this `part` of their cells.
    pub fn for_queries(&self, part: Part) -> Self {
        Reading { part, ..self.clone() }
    }

    /// How codes are written, if the items are codes.
    pub fn format(&self) -> Option<&CodeFormat> {
        self.format.as_ref()
    }

    /// The items in `cells`. Text that needs no change is not copied.
    ///
    /// # Errors
    ///
    /// [`Error::Memory`]. Malformed cells are among the [`faults`](Column::faults).
    pub fn read(&self, cells: Texts) -> Result<Column, Error> {
        let mut faults = Vec::new();
        let is_ready = self.part.is_whole() && !self.markers.any_in(&cells);
        let texts = if is_ready { cells } else { self.parts(&cells, &mut faults)? };
        let mut column = match &self.format {
            Some(format) => codes(format, texts)?,
            None => self.texts(texts),
        };
        column.faults.append(&mut faults);
        column.faults.sort_by_key(|&(record, ..)| record);
        Ok(column)
    }

    /// The wanted part of each of `cells`, or nothing for one that is missing or malformed.
    fn parts<'c>(
        &self,
        cells: &'c Texts,
        faults: &mut Vec<(usize, String, Fault)>,
    ) -> Result<Texts, Error> {
        let mut cutter = self.part.cutter();
        let part = |(record, cell): (usize, &'c str)| {
            let is_missing = cell.is_empty() || self.markers.contains(cell.as_bytes());
            let part = if is_missing { Ok("") } else { cutter.cut(cell) };
            part.unwrap_or_else(|fault| {
                faults.push((record, cell.to_owned(), fault));
                ""
            })
        };
        let mut parts = Texts::default();
        parts.reserve(cells.len(), cells.joined(0..cells.len()).len())?;
        cells.iter().enumerate().map(part).for_each(|part| parts.push(part));
        Ok(parts)
    }

    fn texts(&self, texts: Texts) -> Column {
        let fault = |record| {
            // No letter is shorter than a byte, so letters seldom need counting.
            let bytes = texts.bytes(record);
            let fault = if bytes.len() > MAX_LETTERS
                && self.spelling.length(&texts[record]) > MAX_LETTERS
            {
                Fault::TooLong
            } else if self.refuses_gaps && sequences::has_gaps(bytes) {
                Fault::Gaps
            } else {
                return None;
            };
            Some((record, texts[record].to_owned(), fault))
        };
        let faults: Vec<_> = (0..texts.len()).filter_map(fault).collect();
        let malformed: Vec<usize> = faults.iter().map(|&(record, ..)| record).collect();
        let mut column = Column { items: texts.into(), written: None, faults };
        column.leave_out(&malformed);
        column
    }
}

impl Column {
    /// The items as they were written.
    pub fn texts(&self) -> Option<&Texts> {
        match &self.items {
            Items::Text(texts) => Some(texts),
            Items::Bits(_) => self.written.as_ref(),
        }
    }

    /// Whether `record` has an item.
    #[inline]
    pub fn has_item(&self, record: usize) -> bool {
        match &self.items {
            Items::Text(texts) => !texts.bytes(record).is_empty(),
            Items::Bits(codes) => codes.get(record as Record).is_some(),
        }
    }

    /// Adds the items of a `later` batch of the same column.
    ///
    /// # Errors
    ///
    /// [`Error::Memory`].
    ///
    /// # Panics
    ///
    /// If one holds text and the other codes.
    pub fn append(&mut self, later: &Column) -> Result<(), Error> {
        match (&mut self.items, &later.items) {
            (Items::Text(texts), Items::Text(later)) => texts.append(later)?,
            (Items::Bits(codes), Items::Bits(later)) => codes.append(later)?,
            _ => panic!("the batches of a column are of one kind"),
        }
        if let Some((written, later)) = self.written.as_mut().zip(later.written.as_ref()) {
            written.append(later)?;
        }
        Ok(())
    }

    /// This column, if all its cells were sound.
    ///
    /// # Errors
    ///
    /// The first malformed cell.
    pub fn without_faults(self) -> Result<Self, Refusal> {
        match self.faults.first().cloned() {
            Some((record, _, fault)) => Err(Refusal::Cell { record, fault }),
            None => Ok(self),
        }
    }

    /// Makes the items of `records`, which ascend, missing.
    pub fn leave_out(&mut self, records: &[usize]) {
        debug_assert!(records.is_sorted());
        match &mut self.items {
            _ if records.is_empty() => {}
            Items::Bits(codes) => codes.leave_out(records),
            Items::Text(texts) => {
                let kept = |(record, text)| match records.binary_search(&record) {
                    Ok(_) => "",
                    Err(_) => text,
                };
                *texts = texts.iter().enumerate().map(kept).collect();
            }
        }
    }
}

fn codes(format: &CodeFormat, texts: Texts) -> Result<Column, Error> {
    let (mut codes, mut faults) = (format.codes(), Vec::new());
    codes.reserve(texts.len())?;
    for (record, text) in texts.iter().enumerate() {
        if let Err(error) = format.push(text, &mut codes) {
            codes.push_missing();
            faults.push((record, text.to_owned(), Fault::Code(error)));
        }
    }
    Ok(Column { items: codes.into(), written: Some(texts), faults })
}

fn sample<'a>(cells: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    cells.into_iter().filter(|cell| !cell.is_empty()).take(Reading::SAMPLE).collect()
}

/// The wanted parts of those `cells` that are sure to hold a value.
fn values<'a>(cells: &[&'a str], options: &Options) -> Vec<&'a str> {
    let may_be_missing = |cell: &str| match &options.missing {
        Some(named) => named.iter().any(|marker| marker == cell),
        None => markers::is_marker(cell),
    };
    let mut cutter = options.part.cutter();
    let present = cells.iter().filter(|cell| !may_be_missing(cell));
    present.filter_map(|cell| cutter.cut(cell).ok()).filter(|part| !part.is_empty()).collect()
}
