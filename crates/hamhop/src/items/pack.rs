//! A column of items as rows, with a set of rows for each shape.

use super::alphabet::{Alphabet, Survey};
use super::{Codes, Positions, Texts};
use crate::error::{Error, MAX_LETTERS, Record, Result};
use crate::rows::{Layout, Rows};
use crate::{memory, work};

/// About the bytes of text in one job.
const JOB_BYTES: usize = 1 << 18;

/// The records of one shape, repeats included, and a row for each.
pub(crate) struct Packed {
    pub rows: Rows,
    pub records: Vec<Record>,
}

/// Packs `texts` in the order of their shapes, leaving out the empty ones.
pub(crate) fn pack_texts(texts: &Texts, positions: Positions) -> Result<(Alphabet, Vec<Packed>)> {
    positions.check()?;
    memory::ensure(texts.len() * size_of::<u32>())?;
    let survey = |records| Ok(Survey::of(texts, records, &positions));
    let surveys = work::map(work::ranges(texts.len(), job_records(texts)), survey)?;
    let mut alphabet = Alphabet::new(&surveys, positions);
    let bytewise = surveys.iter().all(|survey| survey.bytewise);
    let mut sets = Vec::new();
    for (length, records) in by_length(surveys)? {
        match alphabet.positions.parts {
            ..=1 => sets.push((alphabet.layout(length, 0), records)),
            _ => sets.extend(by_split(texts, &mut alphabet, length, records)?),
        }
    }
    let packed = fill_rows(texts, &alphabet, sets, bytewise)?;
    Ok((alphabet, packed))
}

/// The rows of some `sets` of records. They are `bytewise` if each byte is known to be a letter.
pub(crate) fn fill_rows(
    texts: &Texts,
    alphabet: &Alphabet,
    sets: Vec<(Layout, Vec<Record>)>,
    bytewise: bool,
) -> Result<Vec<Packed>> {
    let blank = |(layout, records): (Layout, Vec<Record>)| {
        let words = memory::zeroed(records.len().saturating_mul(layout.stride))?;
        Ok(Packed { rows: Rows { layout, words }, records })
    };
    let mut packed: Vec<Packed> = sets.into_iter().map(blank).collect::<Result<_>>()?;
    let each = job_records(texts);
    let jobs = packed.iter_mut().flat_map(|Packed { rows: Rows { layout, words }, records }| {
        let rows = words.chunks_mut(each.saturating_mul(layout.stride));
        records.chunks(each).zip(rows).map(|job| (*layout, job))
    });
    work::alone_if(texts.len() <= each, || {
        work::map(jobs, |(layout, (records, words))| {
            let filled = layout.stride - usize::from(layout.grouped);
            for (&record, row) in records.iter().zip(words.chunks_exact_mut(layout.stride)) {
                if bytewise {
                    alphabet.pack_bytes(texts.bytes(record as usize), &layout, &mut row[..filled]);
                } else {
                    alphabet.pack(&texts[record as usize], &layout, &mut row[..filled]);
                }
            }
            Ok(())
        })
    })?;
    Ok(packed)
}

/// The records in one job.
pub(crate) fn job_records(texts: &Texts) -> usize {
    let each = texts.joined(0..texts.len()).len() / texts.len().max(1);
    JOB_BYTES.div_ceil(each.max(16))
}

/// Packs `codes`, which are rows already, leaving out the missing ones.
pub(crate) fn pack_codes(codes: Codes) -> Result<Packed> {
    let mut records = memory::counting(codes.len())?;
    let mut rows = Rows { layout: Layout::code(codes.width()), words: codes.words };
    if !codes.missing.is_empty() {
        let present = |record| codes.missing.binary_search(&record).is_err();
        rows.retain(present);
        records.retain(|&record| present(record as usize));
    }
    Ok(Packed { rows, records })
}

/// Each length above zero that occurs, with its records.
fn by_length(surveys: Vec<Survey>) -> Result<impl Iterator<Item = (usize, Vec<Record>)>> {
    let lengths =
        || surveys.iter().flat_map(|survey| &survey.lengths).map(|&length| length as usize);
    let (shortest, longest) =
        lengths().fold((usize::MAX, 0), |(lo, hi), length| (lo.min(length), hi.max(length)));
    if longest > MAX_LETTERS {
        let record = lengths().take_while(|&length| length <= MAX_LETTERS).count();
        return Err(Error::TooLong(record as Record));
    }
    let mut counts = vec![0; (longest + 1).saturating_sub(shortest)];
    let records = if shortest == longest {
        vec![memory::counting(lengths().count())?]
    } else {
        lengths().for_each(|length| counts[length - shortest] += 1);
        let mut records: Vec<Vec<u32>> =
            counts.into_iter().map(memory::with_capacity).collect::<Result<_>>()?;
        lengths()
            .enumerate()
            .for_each(|(record, length)| records[length - shortest].push(record as u32));
        records
    };
    Ok((shortest..=longest)
        .zip(records)
        .filter(|(length, records)| *length > 0 && !records.is_empty()))
}

/// Sorts `records` of one `length` by the lengths of their parts, which `alphabet` learns.
fn by_split(
    texts: &Texts,
    alphabet: &mut Alphabet,
    length: usize,
    records: Vec<Record>,
) -> Result<Vec<(Layout, Vec<Record>)>> {
    let (first, mut sets, mut lengths) = (alphabet.splits.len(), Vec::new(), Vec::new());
    for record in records {
        let text = &texts[record as usize];
        alphabet.positions.check_parts(text, || format!("the item at position {record}"))?;
        lengths.clear();
        lengths.extend(alphabet.positions.part_lengths(text));
        let split = alphabet.splits.get(&lengths).copied().unwrap_or_else(|| {
            let split = alphabet.splits.len() as u32;
            alphabet.splits.insert(lengths.clone(), split);
            sets.push((alphabet.layout(length, split), Vec::new()));
            split
        });
        sets[split as usize - first].1.push(record);
    }
    Ok(sets)
}
