//! Records in clusters.

use super::base::Index;
use super::join::Join;
use crate::error::{Error, Record, Result};
use crate::graph::{greedy_leaders, leaders};
use crate::search::{Neighbours, Step};
use crate::{Method, Radius, memory, work};

const NONE: u32 = u32::MAX;

/// A cluster for each record. Clusters are numbered from 0 by their first record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clusters {
    labels: Vec<u32>,
    /// By cluster, its representative record and its number of records.
    clusters: Vec<(Record, u32)>,
}

impl Clusters {
    /// The number of clusters.
    pub fn len(&self) -> usize {
        self.clusters.len()
    }

    /// Whether there are no clusters.
    pub fn is_empty(&self) -> bool {
        self.clusters.is_empty()
    }

    /// The cluster of `record`, unless it has no item or is past the end.
    #[inline]
    pub fn of(&self, record: Record) -> Option<usize> {
        let label = *self.labels.get(record as usize)?;
        (label != NONE).then_some(label as usize)
    }

    /// The first record of the item with the highest count in `cluster`. Ties go to the item that
    /// sorts first. Under [`Method::Greedy`] it is the record that was taken first.
    ///
    /// # Panics
    ///
    /// If there is no such cluster.
    #[inline]
    pub fn representative(&self, cluster: usize) -> Record {
        self.clusters[cluster].0
    }

    /// The records to keep when near-duplicates go, ascending: the representatives, and those that
    /// are in no cluster, since nothing stands for them.
    ///
    /// ```
    /// use hamhop::{Index, Method};
    ///
    /// let index = Index::new(["AAAA", "AAAT", "AATT", "", "AAAA"])?;
    /// assert_eq!(index.within(1).clusters(Method::Greedy, None)?.kept(), [0, 2, 3]);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    pub fn kept(&self) -> Vec<Record> {
        let is_kept =
            |&record: &Record| self.of(record).is_none_or(|at| self.representative(at) == record);
        (0..self.labels.len() as Record).filter(is_kept).collect()
    }

    /// The number of records in `cluster`.
    ///
    /// # Panics
    ///
    /// If there is no such cluster.
    #[inline]
    pub fn size(&self, cluster: usize) -> usize {
        self.clusters[cluster].1 as usize
    }
}

impl Index {
    /// The records that chains of neighbours join. For other methods, see [`Join::clusters`].
    ///
    /// # Panics
    ///
    /// If memory runs out, for which `Join::clusters` returns an error.
    pub fn clusters(&self, radius: impl Into<Radius>) -> Clusters {
        work::or_panic(self.within(radius).clusters(Method::Components, None))
    }
}

impl Join<'_> {
    /// Clusters by `method`. Each record counts once, or as `counts` says, and equal records add
    /// up. It takes the time of [`count`](Join::count), and a few words of memory for each record.
    ///
    /// ```
    /// use hamhop::{Index, Method};
    ///
    /// let index = Index::new(["AAAA", "AATT", "AAAT"])?;
    /// let clusters = index.within(1).clusters(Method::Directional, Some(&[10, 10, 1]))?;
    /// assert_eq!([0, 1, 2].map(|record| clusters.of(record)), [Some(0), Some(1), Some(0)]);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Uneven`] unless there is a count for each record, [`Error::Conflict`] for counts with
    /// [`Method::Greedy`], or [`Error::Memory`].
    pub fn clusters(&self, method: Method, counts: Option<&[u64]>) -> Result<Clusters> {
        let catalog = &*self.catalog;
        counts
            .map_or(Ok(()), |counts| Error::check_len("counts", counts.len(), catalog.records))?;
        let count = |&record: &Record| counts.map_or(1, |counts| counts[record as usize]);
        let total = |records: &[Record]| records.iter().map(count).fold(0, u64::saturating_add);
        let neighbours = Neighbours::new(&catalog.space, Step::within(self.radius()?));
        let (leaders, speakers) = match method {
            Method::Greedy if counts.is_some() => {
                return Err(Error::Conflict("counts", "greedy clusters"));
            }
            Method::Greedy => {
                let (order, speakers) = self.taking_order()?;
                (greedy_leaders(neighbours, &order)?, speakers)
            }
            _ => (leaders(neighbours, method, &memory::collect(catalog.iter().map(total))?)?, None),
        };
        let speaker =
            |item: u32| speakers.as_ref().map_or(catalog.first(item), |all| all[item as usize]);

        let mut numbers = memory::filled(NONE, leaders.len())?;
        let mut clusters =
            memory::with_capacity((0..).zip(&leaders).filter(|(a, b)| a == *b).count())?;
        let mut label = |item: u32| {
            let leader = leaders[item as usize];
            let number = &mut numbers[leader as usize];
            if *number == NONE {
                *number = clusters.len() as u32;
                clusters.push((speaker(leader), 0));
            }
            clusters[*number as usize].1 += 1;
            *number
        };
        let labels =
            memory::collect(catalog.items_by_record()?.map(|item| item.map_or(NONE, &mut label)))?;
        Ok(Clusters { labels, clusters })
    }

    /// The items in the order that greedy clusters take them. Where there are scores, also each
    /// item's record that is taken first.
    fn taking_order(&self) -> Result<(Vec<u32>, Option<Vec<Record>>)> {
        let catalog = &*self.catalog;
        let Some(scores) = &self.index.record_scores else {
            let mut order = memory::with_capacity(catalog.space.len())?;
            let items = (0..).zip(catalog.items_by_record()?);
            order.extend(
                items.filter_map(|(record, item)| {
                    item.filter(|&item| catalog.first(item) == record)
                }),
            );
            return Ok((order, None));
        };
        // Adding 0 makes -0 tie with 0.
        let score = |record: Record| scores[record as usize] + 0.0;
        let earlier = |a: &Record, b: &Record| score(*b).total_cmp(&score(*a)).then(a.cmp(b));
        let first_taken = |records: &[Record]| records.iter().copied().min_by(earlier).unwrap_or(0);
        let speakers = memory::collect(catalog.iter().map(first_taken))?;
        let mut order = memory::counting(speakers.len())?;
        order.sort_unstable_by(|&a, &b| earlier(&speakers[a as usize], &speakers[b as usize]));
        Ok((order, Some(speakers)))
    }
}
