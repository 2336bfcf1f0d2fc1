//! The square table of all distances.

use std::ops::Range;

use super::join::Join;
use crate::error::{Error, Record};
use crate::search::{Answers, Batch, Want};
use crate::work::Outbox;

impl Join<'_> {
    /// Streams a row for each record, with its distance to every record. That is `None` for one that
    /// is beyond the radius, of another length or group, or missing. Threads `convert` rows into
    /// output, and `take` gets that in order. Memory does not grow with the table.
    ///
    /// ```
    /// use hamhop::{Error, Index, Radius};
    ///
    /// let (index, mut cells) = (Index::new(["cat", "dot", "cart"])?, Vec::new());
    /// index.within(Radius::ANY).matrix(
    ///     |_, row, out| out.extend_from_slice(row),
    ///     |some| Ok::<_, Error>(cells.extend_from_slice(some)),
    /// )?;
    /// assert_eq!(cells[..3], [Some(0), Some(2), None]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// That of `take`, [`Error::Parts`] for a radius that does not suit, or [`Error::Memory`].
    pub fn matrix<T: Send, E: Send + From<Error>>(
        &self,
        convert: impl Fn(Record, &[Option<u32>], &mut Vec<T>) + Sync,
        mut take: impl FnMut(&[T]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (catalog, space) = (&*self.catalog, &self.catalog.space);
        let rows = |answers: &Answers, records: Range<usize>, outbox: &mut Outbox<T>| {
            let mut row = vec![None; catalog.records];
            for record in records {
                row.fill(None);
                for hit in answers.of(record) {
                    catalog
                        .of(hit.item)
                        .iter()
                        .for_each(|&other| row[other as usize] = Some(hit.distance));
                }
                convert(record as Record, &row, outbox);
                outbox.spill()?;
            }
            Ok(())
        };
        let batch = Batch::of_items(space, catalog.items_by_record()?, space)?;
        batch.answer(space, self.radius()?, Want::ALL, rows, |output| take(output))
    }
}
