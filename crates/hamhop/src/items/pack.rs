//! A column of items as rows, with a set of rows for each length.

use super::alphabet::{Alphabet, Survey};
use super::{Codes, Spelling, Texts};
use crate::error::{Error, MAX_LETTERS, Record, Result};
use crate::rows::{Layout, Rows};
use crate::{memory, work};

/// The records in one job.
const CHUNK: usize = 1 << 14;

/// The records of one length, repeats included, and a row for each.
pub(crate) struct Packed {
    pub rows: Rows,
    pub records: Vec<Record>,
}

/// Packs `texts`, shortest length first, leaving out the empty ones.
pub(crate) fn pack_texts(texts: &Texts, spelling: Spelling) -> Result<(Alphabet, Vec<Packed>)> {
    memory::ensure(texts.len() * size_of::<u32>())?;
    let survey = |records| Ok(Survey::of(texts, records, spelling));
    let surveys = work::map(work::ranges(texts.len(), CHUNK), survey)?;
    let alphabet = Alphabet::new(&surveys, spelling);
    let bytewise = surveys.iter().all(|survey| survey.bytewise);

    let mut packed: Vec<Packed> = by_length(surveys)?
        .map(|(length, records)| {
            let layout = Layout::letters(length, alphabet.bits);
            let words = memory::zeroed(records.len().saturating_mul(layout.stride))?;
            Ok(Packed { rows: Rows { layout, words }, records })
        })
        .collect::<Result<_>>()?;
    let jobs = packed.iter_mut().flat_map(|Packed { rows: Rows { layout, words }, records }| {
        records
            .chunks(CHUNK)
            .zip(words.chunks_mut(CHUNK.saturating_mul(layout.stride)))
            .map(|job| (*layout, job))
    });
    work::alone_if(texts.len() <= CHUNK, || {
        work::map(jobs, |(layout, (records, words))| {
            for (&record, row) in records.iter().zip(words.chunks_exact_mut(layout.stride)) {
                if bytewise {
                    alphabet.pack_bytes(texts.bytes(record as usize), &layout, row);
                } else {
                    alphabet.pack(&texts[record as usize], &layout, row);
                }
            }
            Ok(())
        })
    })?;
    Ok((alphabet, packed))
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
        return Err(Error::TooLong(
            lengths().take_while(|&length| length <= MAX_LETTERS).count() as Record
        ));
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
