//! Records in clusters.

use super::base::Index;
use super::join::Join;
use crate::error::{Error, Record, Result};
use crate::graph::leaders;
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
    /// sorts first.
    ///
    /// # Panics
    ///
    /// If there is no such cluster.
    #[inline]
    pub fn representative(&self, cluster: usize) -> Record {
        self.clusters[cluster].0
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
    /// [`Error::Uneven`] unless there is a count for each record, or [`Error::Memory`].
    pub fn clusters(&self, method: Method, counts: Option<&[u64]>) -> Result<Clusters> {
        let catalog = &*self.catalog;
        counts
            .map_or(Ok(()), |counts| Error::check_len("counts", counts.len(), catalog.records))?;
        let count = |&record: &Record| counts.map_or(1, |counts| counts[record as usize]);
        let total = |records: &[Record]| records.iter().map(count).fold(0, u64::saturating_add);
        let neighbours = Neighbours::new(&catalog.space, Step::within(self.radius));
        let leaders = leaders(neighbours, method, &memory::collect(catalog.iter().map(total))?)?;

        let mut numbers = memory::filled(NONE, leaders.len())?;
        let mut clusters =
            memory::with_capacity((0..).zip(&leaders).filter(|(a, b)| a == *b).count())?;
        let mut label = |item: u32| {
            let leader = leaders[item as usize];
            let number = &mut numbers[leader as usize];
            if *number == NONE {
                *number = clusters.len() as u32;
                clusters.push((catalog.first(leader), 0));
            }
            clusters[*number as usize].1 += 1;
            *number
        };
        let labels =
            memory::collect(catalog.items_by_record()?.map(|item| item.map_or(NONE, &mut label)))?;
        Ok(Clusters { labels, clusters })
    }
}
