//! Records in clusters.

use super::{Index, Join};
use crate::graph::leaders;
use crate::{Error, Method, Radius};

const NONE: u32 = u32::MAX;

/// A cluster for each record. Clusters are numbered from 0 by their first record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clusters {
    labels: Vec<u32>,
    /// By cluster, its representative record and its number of records.
    clusters: Vec<(u32, u32)>,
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

    /// The cluster of `record`, unless it has no item.
    #[inline]
    pub fn of(&self, record: usize) -> Option<usize> {
        Some(self.labels[record]).filter(|&label| label != NONE).map(|label| label as usize)
    }

    /// The first record of the item with the highest count in `cluster`. Ties go to the item that
    /// sorts first.
    #[inline]
    pub fn representative(&self, cluster: usize) -> usize {
        self.clusters[cluster].0 as usize
    }

    /// The number of records in `cluster`.
    #[inline]
    pub fn size(&self, cluster: usize) -> usize {
        self.clusters[cluster].1 as usize
    }
}

impl Index {
    /// The records that chains of neighbours join. For other methods, see [`Join::clusters`].
    pub fn clusters(&self, radius: impl Into<Radius>) -> Clusters {
        self.within(radius).cluster(Method::Components, |_| 1)
    }
}

impl Join<'_> {
    /// Clusters by `method`. Each record counts once, or as `counts` says, and equal records add
    /// up.
    ///
    /// ```
    /// use hamhop::{Index, Method};
    ///
    /// let index = Index::new(["AAAA", "AATT", "AAAT"])?;
    /// let clusters = index.within(1).clusters(Method::Directional, Some(&[10, 10, 1]))?;
    /// assert_eq!([0, 1, 2].map(|record| clusters.of(record)), [Some(0), Some(1), Some(0)]);
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    pub fn clusters(&self, method: Method, counts: Option<&[u64]>) -> Result<Clusters, Error> {
        counts.map_or(Ok(()), |counts| {
            Error::check_len("counts", counts.len(), self.catalog().records)
        })?;
        Ok(self.cluster(method, |record| counts.map_or(1, |counts| counts[record as usize])))
    }

    fn cluster(&self, method: Method, count: impl Fn(u32) -> u64) -> Clusters {
        let catalog = self.catalog();
        let total = |records: &[u32]| {
            records.iter().map(|&record| count(record)).fold(0, u64::saturating_add)
        };
        let leaders = leaders(
            &catalog.space,
            self.radius,
            method,
            &catalog.iter().map(total).collect::<Vec<_>>(),
        );

        let mut numbers = vec![NONE; leaders.len()];
        let mut clusters = Vec::new();
        let mut label = |item: u32| {
            let leader = leaders[item as usize];
            let number = &mut numbers[leader as usize];
            if *number == NONE {
                *number = clusters.len() as u32;
                clusters.push((catalog.first(leader) as u32, 0));
            }
            clusters[*number as usize].1 += 1;
            *number
        };
        let labels = catalog.items_by_record().map(|item| item.map_or(NONE, &mut label)).collect();
        Clusters { labels, clusters }
    }
}
