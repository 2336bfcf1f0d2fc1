//! Many short lists of numbers in one allocation.

use std::ops::Range;

use crate::error::Result;
use crate::memory;

/// A list of numbers for each key from 0, with fewer than 2^32 numbers in all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists {
    starts: Vec<u32>,
    values: Vec<u32>,
}

impl Lists {
    /// Groups `(key, value)` entries by key, keeping their order. Every key is below `keys`.
    pub fn group(keys: usize, entries: impl Iterator<Item = (u32, u32)> + Clone) -> Result<Self> {
        // Counts are kept two places on, so that the filling pass leaves each start in its place.
        let mut starts: Vec<u32> = memory::zeroed(keys + 2)?;
        entries.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 2..starts.len() {
            starts[key] =
                starts[key].checked_add(starts[key - 1]).expect("the lists are within their limit");
        }
        let mut values = memory::zeroed(starts[keys + 1] as usize)?;
        entries.for_each(|(key, value)| {
            let next = &mut starts[key as usize + 1];
            values[*next as usize] = value;
            *next += 1;
        });
        starts.pop();
        Ok(Lists { starts, values })
    }

    /// The same, for lists no larger than something that is in memory already.
    pub fn group_small(keys: usize, entries: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        Lists::group(keys, entries).expect("there is memory for a small list")
    }

    /// The number of keys.
    pub fn len(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// All the lists, end to end.
    pub fn into_values(self) -> Vec<u32> {
        self.values
    }

    /// The total length of the lists.
    pub fn total(&self) -> usize {
        self.values.len()
    }

    /// The list of `key`, which is empty past the last key.
    #[inline(always)]
    pub fn of(&self, key: u32) -> &[u32] {
        &self.values[self.span(key)]
    }

    /// Adds the list of `key` to `out`. It copies a fixed number and drops what is too much, as the
    /// length of a short list cannot be predicted.
    #[inline(always)]
    pub fn append_to(&self, key: u32, out: &mut Vec<u32>) {
        let Range { start, end } = self.span(key);
        let len = out.len() + end - start;
        match self.values[start..].first_chunk::<24>() {
            Some(chunk) if end - start <= chunk.len() => out.extend_from_slice(chunk),
            _ => out.extend_from_slice(&self.values[start..end]),
        }
        out.truncate(len);
    }

    /// Every list, in the order of the keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.starts.windows(2).map(|span| &self.values[span[0] as usize..span[1] as usize])
    }

    #[inline(always)]
    fn span(&self, key: u32) -> Range<usize> {
        match self.starts.get(key as usize..key as usize + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }
}
