//! Opens a file of any format, and streams its records through all threads.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail};
use hamhop::work::Outbox;
use hamhop::{CodeFormat, MAX_RECORDS, Notation};

use super::batch::{Batch, Columns};
use super::parser::{Parser, Piece};
use super::records::{Converter, LeftOut, Records};
use super::{Blocks, Decoding, Reading, Request};
use crate::{output, pipeline};

/// An open file of records.
pub struct Reader<'a> {
    parser: Parser,
    /// The batches read while opening.
    first: Vec<Batch>,
    columns: Columns,
    converter: Converter<'a>,
}

impl<'a> Reader<'a> {
    /// Opens `path`. Codes are read in the given `format`, or else in the one that the file shows.
    pub fn open(
        path: &Path,
        reading: &'a Reading,
        request: Request<'a>,
        format: Option<&CodeFormat>,
    ) -> Result<Self> {
        let blocks = Blocks::open(
            path,
            Decoding { encoding: request.encoding.or(reading.decoding.encoding) },
        )?;
        let file = blocks.name().to_owned();
        let named = request.queries.unwrap_or(reading.column.as_slice());
        let (parser, columns) = Parser::open(blocks, named, &request)?;
        let converter = Converter { file, reading, request, format: format.cloned() };
        let mut reader = Reader { parser, first: Vec::new(), columns, converter };
        reader.learn_kind()?;
        Ok(reader)
    }

    /// The names of all the file's columns.
    pub fn names(&self) -> &[String] {
        &self.columns.names
    }

    /// How codes are read, if the items are codes.
    pub fn format(&self) -> Option<&CodeFormat> {
        self.converter.format.as_ref()
    }

    /// All the records.
    pub fn read_all(self) -> Result<Records> {
        let mut all = self.converter.convert(Batch::new(&self.columns))?;
        let file = self.converter.file.clone();
        let keep = |records, outbox: &mut Outbox<Records>| {
            outbox.push(records);
            Ok(())
        };
        self.run(keep, |batches| {
            batches.drain(..).try_for_each(|records| all.append(records))?;
            if all.len() > MAX_RECORDS {
                bail!("{file} has more records than the limit of {MAX_RECORDS}")
            } else {
                Ok(())
            }
        })?;
        all.marks.doubt().map_or(Ok(all), |(line, cause)| Err(anyhow!("{file}:{line}: {cause}")))
    }

    /// Writes what `answer` makes of each batch of records, in order, while the file is read.
    pub fn answer(
        self,
        answer: impl Fn(Records, &mut Outbox<u8>) -> Result<()> + Sync,
    ) -> Result<()> {
        self.run(answer, |bytes| output::write(bytes))
    }

    /// Reads far enough to learn the width of codes, or that text looks like hashes.
    fn learn_kind(&mut self) -> Result<()> {
        let Converter { file, reading, request, .. } = &self.converter;
        let has_item = |batch: &Batch| batch.columns[0].iter().any(|item| !item.is_empty());
        while !self.first.last().is_some_and(has_item) {
            let Some(piece) = self.parser.next(&self.columns)? else { break };
            self.first.push(piece.into_batch(&self.columns, self.converter.only_length()));
        }
        let items = self.first.iter().flat_map(|batch| batch.columns[0].iter());
        let is_unsure = reading.kind.is_none() && request.queries.is_none();
        match reading.notation() {
            Some(_) if self.converter.format.is_some() => {}
            Some(notation) => {
                let format = CodeFormat::new(notation, reading.width, items);
                self.converter.format = Some(format.with_context(|| file.clone())?);
            }
            None if reading.width.is_some() => bail!("--width goes with --as hex or --as int"),
            None if is_unsure && Notation::suits(items) => bail!(
                "{file}: the items look like hashes; give --as hex or --as int to compare their \
                 bits, or --as text for their letters"
            ),
            None => {}
        }
        Ok(())
    }

    /// Runs `work` on each batch, on all threads, and hands its output to `take` in order.
    fn run<T: Send>(
        self,
        work: impl Fn(Records, &mut Outbox<T>) -> Result<()> + Sync,
        take: impl FnMut(&mut Vec<T>) -> Result<()> + Send,
    ) -> Result<()> {
        let Reader { mut parser, first, columns, converter } = self;
        let rest = std::iter::from_fn(|| parser.next(&columns).transpose());
        let mut count = 0;
        let pieces =
            first.into_iter().map(|batch| Ok(Piece::Batch(batch))).chain(rest).map(|piece| {
                let (first, mut piece) = (count, piece?);
                // To count records, their lines must be split here, one block after another.
                if converter.request.numbered {
                    let batch = piece.into_batch(&columns, converter.only_length());
                    count += batch.lines.len();
                    piece = Piece::Batch(batch);
                }
                Ok((first, piece))
            });
        let left_out = Mutex::new(LeftOut::default());
        let convert = |(first, piece): (usize, Piece), outbox: &mut Outbox<T>| {
            let records = converter.convert(piece.into_batch(&columns, converter.only_length()))?;
            left_out.lock().expect("no job panics").add(records.left_out);
            work(Records { first, ..records }, outbox)
        };
        pipeline::run(pieces, convert, take)?;
        left_out.into_inner().expect("no job panics").report(&converter.file);
        Ok(())
    }
}
