//! The distinct items of a list, and the records that hold each.

use crate::items::Packed;
use crate::lists::Lists;
use crate::rows::{Rows, SCATTER};
use crate::search::{Space, repeats};
use crate::work;

/// Equal records are searched once, so a million copies cost no more than their reading.
#[derive(Debug)]
pub(super) struct Catalog {
    pub space: Space,
    /// The number of records, with or without an item.
    pub records: usize,
    holders: Holders,
}

/// By item, its records in ascending order. Items of one length are in the order of their first.
#[derive(Debug)]
enum Holders {
    One(Vec<u32>),
    Many(Lists),
}

impl Catalog {
    /// The catalog of `packed`, which covers some of `records` records.
    pub fn new(mut packed: Vec<Packed>, records: usize) -> Self {
        packed.retain(|set| !set.records.is_empty());
        let numbers = work::alone_if(records < 1 << 14, || {
            work::map(packed.iter_mut(), |set| collapse(&mut set.rows))
        });
        let (sets, mut held): (Vec<Rows>, Vec<Vec<u32>>) =
            packed.into_iter().map(|set| (set.rows, set.records)).unzip();
        let space = Space::new(sets);
        let holders = if numbers.iter().all(Option::is_none) {
            Holders::One(if held.len() == 1 { held.remove(0) } else { held.concat() })
        } else {
            let entries =
                held.iter().zip(&numbers).enumerate().flat_map(|(class, (records, numbers))| {
                    let first = space.items(class).start;
                    let item = move |at: usize| {
                        first + numbers.as_ref().map_or(at as u32, |numbers| numbers[at])
                    };
                    records.iter().enumerate().map(move |(at, &record)| (item(at), record))
                });
            Holders::Many(Lists::group(space.len(), entries))
        };
        Catalog { space, records, holders }
    }

    /// The same records, with those in different `groups` as different items that never meet.
    pub fn grouped(&self, groups: &[u32]) -> Self {
        let regroup = |class| {
            let rows = self.space.rows(class);
            let mut set = Packed {
                rows: Rows { layout: rows.layout.with_group(), words: Vec::new() },
                records: Vec::new(),
            };
            for (item, row) in self.space.items(class).zip(rows.iter()) {
                for &record in self.of(item) {
                    set.rows.words.extend_from_slice(row);
                    // Scattered over the word, so that the kernel sees other groups as far away.
                    set.rows.words.push(u64::from(groups[record as usize]).wrapping_mul(SCATTER));
                    set.records.push(record);
                }
            }
            set
        };
        Catalog::new((0..self.space.classes()).map(regroup).collect(), self.records)
    }

    /// Whether any two records are equal.
    pub fn has_repeats(&self) -> bool {
        matches!(self.holders, Holders::Many(_))
    }

    /// The records that hold `item`.
    #[inline]
    pub fn of(&self, item: u32) -> &[u32] {
        match &self.holders {
            Holders::One(records) => std::slice::from_ref(&records[item as usize]),
            Holders::Many(records) => records.of(item),
        }
    }

    /// The first record that holds `item`.
    #[inline]
    pub fn first(&self, item: u32) -> usize {
        self.of(item)[0] as usize
    }

    /// The records of each item.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.space.len() as u32).map(|item| self.of(item))
    }

    /// The item of each record.
    pub fn items_by_record(&self) -> impl Iterator<Item = Option<u32>> + use<> {
        let mut items = vec![u32::MAX; self.records];
        (0..).zip(self.iter()).for_each(|(item, records)| {
            records.iter().for_each(|&record| items[record as usize] = item)
        });
        items.into_iter().map(|item| (item != u32::MAX).then_some(item))
    }
}

/// Keeps the first of each set of equal rows. If any went, returns the new number of each old row.
fn collapse(rows: &mut Rows) -> Option<Vec<u32>> {
    let mut numbers = repeats(rows, &vec![u64::MAX; rows.layout.width])?;
    let mut kept = 0;
    rows.retain(|row| {
        let first = numbers[row] as usize;
        numbers[row] = kept;
        numbers[row] = numbers[first];
        kept += u32::from(first == row);
        first == row
    });
    Some(numbers)
}
