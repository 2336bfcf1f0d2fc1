//! Many short lists of numbers in one allocation.

/// A list of numbers for each key from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists {
    starts: Vec<usize>,
    values: Vec<u32>,
}

impl Lists {
    /// Groups `(key, value)` entries by key, keeping their order. Every key is below `keys`.
    pub fn group(keys: usize, entries: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        // Counts are kept two places on, so that the filling pass leaves each start in its place.
        let mut starts = vec![0; keys + 2];
        entries.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut values = vec![0; starts[keys + 1]];
        entries.for_each(|(key, value)| {
            let next = &mut starts[key as usize + 1];
            values[*next] = value;
            *next += 1;
        });
        starts.pop();
        Lists { starts, values }
    }

    /// The number of keys.
    pub fn len(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// The total length of the lists.
    pub fn total(&self) -> usize {
        self.values.len()
    }

    /// The list of `key`, which is empty past the last key.
    #[inline(always)]
    pub fn of(&self, key: u32) -> &[u32] {
        match self.starts.get(key as usize..key as usize + 2) {
            Some(&[start, end]) => &self.values[start..end],
            _ => &[],
        }
    }

    /// Adds the list of `key` to `out`. It copies a fixed number and drops what is too much, as the
    /// length of a short list cannot be predicted.
    #[inline(always)]
    pub fn append_to(&self, key: u32, out: &mut Vec<u32>) {
        let Some(&[start, end]) = self.starts.get(key as usize..key as usize + 2) else { return };
        let len = out.len() + end - start;
        match self.values[start..].first_chunk::<24>() {
            Some(chunk) if end - start <= chunk.len() => out.extend_from_slice(chunk),
            _ => out.extend_from_slice(&self.values[start..end]),
        }
        out.truncate(len);
    }

    /// Every list, in the order of the keys.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.starts.windows(2).map(|span| &self.values[span[0]..span[1]])
    }
}
