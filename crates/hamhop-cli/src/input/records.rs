//! Cells turned into items and values.

use anyhow::{Result, anyhow, bail};
use hamhop::{CodeError, CodeFormat, Codes, Item, Items, MAX_LETTERS, Spelling, Texts};

use super::batch::Batch;
use super::values::{self, Marks};
use super::{Reading, Request, quoted, trim};
use crate::output::{self, counted};

/// Items, and their text.
#[derive(Default)]
pub struct Column {
    /// As written. For codes that are never printed, this is empty.
    pub texts: Texts,
    /// The items, if they are codes.
    pub codes: Option<Codes>,
}

impl Column {
    /// The items given as `arguments`, which are codes if there is a `format`.
    pub fn of_arguments(
        arguments: &[impl AsRef<str>],
        format: Option<&CodeFormat>,
    ) -> Result<Self> {
        let texts: Texts = arguments.iter().map(|argument| trim(argument.as_ref())).collect();
        if texts.iter().any(str::is_empty) {
            bail!("an item on the command line is empty");
        }
        let mut codes = format.map(CodeFormat::codes);
        if let Some((format, codes)) = format.zip(codes.as_mut()) {
            texts.iter().try_for_each(|text| {
                format.push(text, codes).map_err(|error| anyhow!(explain(text, &error)))
            })?;
        }
        Ok(Column { texts, codes })
    }

    pub fn len(&self) -> usize {
        self.codes.as_ref().map_or(self.texts.len(), Codes::len)
    }

    /// The item of `record`, unless it was left out.
    #[inline]
    pub fn item(&self, record: usize) -> Option<Item<'_>> {
        match &self.codes {
            Some(codes) => codes.get(record as u32).map(Item::Bits),
            None => Some(&self.texts[record]).filter(|text| !text.is_empty()).map(Item::Text),
        }
    }

    /// The items, and their text if that is something else.
    pub fn into_items(self) -> (Items, Option<Texts>) {
        match self.codes {
            Some(codes) => (codes.into(), Some(self.texts)),
            None => (self.texts.into(), None),
        }
    }

    fn append(&mut self, later: &Column) -> Result<(), hamhop::Error> {
        self.texts.append(&later.texts)?;
        self.codes.iter_mut().zip(&later.codes).try_for_each(|(codes, later)| codes.append(later))
    }
}

/// Records with all that was requested of them. What was not requested is empty.
#[derive(Default)]
pub struct Records {
    /// The number of the first of them in the file, from 0, if numbers were requested.
    pub first: usize,
    pub items: Vec<Column>,
    pub ids: Texts,
    pub counts: Vec<u64>,
    pub scores: Vec<f64>,
    /// The columns of group keys.
    pub groups: Vec<Texts>,
    /// Every cell, record by record.
    pub cells: Texts,
    pub(super) marks: Marks,
    pub(super) left_out: LeftOut,
}

/// The records without an item.
#[derive(Clone, Copy, Default)]
pub(super) struct LeftOut {
    pub empty: usize,
    pub malformed: usize,
}

impl LeftOut {
    pub fn add(&mut self, more: LeftOut) {
        self.empty += more.empty;
        self.malformed += more.malformed;
    }

    pub fn report(self, file: &str) {
        for (number, why) in [(self.empty, "with an empty item"), (self.malformed, "as malformed")]
        {
            if number > 0 {
                output::note(&format!("{file}: left out {} {why}", counted(number, "record")));
            }
        }
    }
}

impl Records {
    pub fn len(&self) -> usize {
        self.items.first().map_or(0, Column::len)
    }

    pub(super) fn append(&mut self, later: Records) -> Result<()> {
        self.items
            .iter_mut()
            .zip(&later.items)
            .try_for_each(|(items, later)| items.append(later))?;
        self.ids.append(&later.ids)?;
        hamhop::reserve(&mut self.counts, later.counts.len())?;
        self.counts.extend(later.counts);
        hamhop::reserve(&mut self.scores, later.scores.len())?;
        self.scores.extend(later.scores);
        self.groups
            .iter_mut()
            .zip(&later.groups)
            .try_for_each(|(keys, later)| keys.append(later))?;
        self.cells.append(&later.cells)?;
        self.marks.append(later.marks);
        Ok(())
    }
}

/// Turns the batches of one file into records.
pub(super) struct Converter<'a> {
    pub file: String,
    pub reading: &'a Reading,
    pub request: Request<'a>,
    pub format: Option<CodeFormat>,
}

impl Converter<'_> {
    /// The only length that matters, if there is just one, and how to measure it.
    pub fn only_length(&self) -> Option<(usize, Spelling)> {
        self.request.length.map(|length| (length, self.reading.spelling()))
    }

    pub fn convert(&self, batch: Batch) -> Result<Records> {
        let Batch { mut columns, cells, lines, mut faults } = batch;
        let mut extras = columns.split_off(self.request.items()).into_iter();
        let mut records = Records { cells, ..Records::default() };
        let present = |record| columns.iter().all(|items| !items.bytes(record).is_empty());

        if let Some(counts) = self.request.counts.and_then(|_| extras.next()) {
            records.counts =
                parse_each(&counts, present, &mut faults, |_, text| values::count(text));
        }
        if let Some(scores) = self.request.scores.and_then(|_| extras.next()) {
            records.scores = parse_each(&scores, present, &mut faults, |record, text| {
                records.marks.score(text, lines[record])
            });
        }
        let (id, groups) = extras.as_slice().split_at(self.request.id.len());
        (records.ids, records.groups) = (join(id, ":", ""), groups.to_vec());

        faults.sort_by_key(|&(record, _)| record);
        faults.dedup_by_key(|&mut (record, _)| record);
        if let Some((record, cause)) = faults.first().filter(|_| !self.reading.skip_invalid) {
            bail!("{}:{}: {cause}; mend it, or give --skip-invalid", self.file, lines[*record]);
        }
        let is_faulty =
            |record| faults.binary_search_by_key(&record, |&(record, _)| record).is_ok();
        let empty =
            (0..lines.len()).filter(|&record| !present(record) && !is_faulty(record)).count();
        records.left_out = LeftOut { empty, malformed: faults.len() };

        for mut texts in columns {
            if !faults.is_empty() {
                texts = (0..texts.len())
                    .map(|record| if is_faulty(record) { "" } else { &texts[record] })
                    .collect();
            }
            let codes = match &self.format {
                Some(format) => Some(self.codes(format, &texts, &lines, &mut records.left_out)?),
                None => self.check_lengths(&texts, &lines).map(|()| None)?,
            };
            let dropped = codes.is_some() && self.request.unprinted;
            records
                .items
                .push(Column { texts: if dropped { Texts::default() } else { texts }, codes });
        }
        Ok(records)
    }

    fn codes(
        &self,
        format: &CodeFormat,
        texts: &Texts,
        lines: &[usize],
        left_out: &mut LeftOut,
    ) -> Result<Codes> {
        let mut codes = format.codes();
        codes.reserve(texts.len())?;
        for (text, line) in texts.iter().zip(lines) {
            match format.push(text, &mut codes) {
                Ok(()) => {}
                // Uneven codes are not skipped: the odd one may be the first, and all others right.
                Err(error)
                    if !self.reading.skip_invalid || matches!(error, CodeError::Uneven { .. }) =>
                {
                    bail!("{}:{line}: {}", self.file, explain(text, &error))
                }
                Err(_) => {
                    codes.push_missing();
                    left_out.malformed += 1;
                }
            }
        }
        Ok(codes)
    }

    fn check_lengths(&self, texts: &Texts, lines: &[usize]) -> Result<()> {
        // No letter is shorter than a byte, so letters seldom need counting.
        let suspects =
            if texts.joined(0..texts.len()).len() > MAX_LETTERS { texts.len() } else { 0 };
        let too_long = |text: &str| {
            text.len() > MAX_LETTERS && self.reading.spelling().length(text) > MAX_LETTERS
        };
        match texts.iter().take(suspects).position(too_long) {
            Some(record) => bail!(
                "{}:{}: the item is longer than the limit of {MAX_LETTERS} letters",
                self.file,
                lines[record]
            ),
            None => Ok(()),
        }
    }
}

/// The value of each of `texts` whose record is `present`. Those that fail go to `faults`.
fn parse_each<T: Default>(
    texts: &Texts,
    present: impl Fn(usize) -> bool,
    faults: &mut Vec<(usize, String)>,
    mut parse: impl FnMut(usize, &str) -> Result<T, String>,
) -> Vec<T> {
    let value = |record| {
        let value = present(record).then(|| {
            parse(record, &texts[record]).map_err(|cause| faults.push((record, cause))).ok()
        });
        value.flatten().unwrap_or_default()
    };
    (0..texts.len()).map(value).collect()
}

/// By record, its cells in `columns`, with `between` between them and then `end`.
fn join(columns: &[Texts], between: &str, end: &str) -> Texts {
    let (mut joined, mut key) = (Texts::default(), String::new());
    for record in 0..columns.first().map_or(0, Texts::len) {
        key.clear();
        key.extend(
            columns.iter().flat_map(|column| [between, &column[record]]).skip(1).chain([end]),
        );
        joined.push(&key);
    }
    joined
}

fn explain(text: &str, error: &CodeError) -> String {
    let cure = match error {
        CodeError::Uneven { .. } => {
            "if leading zeros were dropped, give the number of bits with --width"
        }
        CodeError::Rounded => "export the column again, as text",
        CodeError::TooWide(_) | CodeError::Width(_) => "give the number of bits with --width",
        CodeError::NotHex | CodeError::NotInt => {
            "check --as, name a header with --column, or give --skip-invalid"
        }
    };
    format!("{} {error}; {cure}", quoted(text))
}
