//! `near`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use anyhow::Result;
use hamhop::work::{self, Halted, Outbox};
use hamhop::{Best, Radius};

use super::{ALL_LENGTHS, check_one_stdin};
use crate::input::{self, Column, List, Reader, Reading, Request, trim};
use crate::output::{self, Names, Table, TableOptions};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop near cold warm
  hamhop near --queries reads.fastq.gz --in barcodes.txt --best
  hamhop near --queries stimuli.txt --in korean.txt --unit jamo --count")]
pub struct Arguments {
    /// The queries
    #[arg(value_name = "ITEM", required_unless_present = "queries", allow_negative_numbers = true)]
    items: Vec<String>,
    /// A file of queries, which is streamed; they come after any ITEM
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
    /// The column of a table that holds the queries
    #[arg(long, value_name = "COLUMN", requires = "queries")]
    query_column: Option<String>,
    /// The encoding of the queries, if it is not that of the list, such as utf-8
    #[arg(long, value_name = "NAME", value_parser = input::encoding, requires = "queries")]
    query_encoding: Option<&'static encoding_rs::Encoding>,
    /// The items to search [default: the built-in English words]
    #[arg(long = "in", value_name = "FILE")]
    list: Option<PathBuf>,
    /// The most positions that may differ: a number, or a share of the length such as 15%
    #[arg(short, value_name = "N", default_value = "1")]
    k: Radius,
    /// One row a query: its nearest item, and whether that is exact, corrected, ambiguous or none
    #[arg(long)]
    best: bool,
    /// One row a query: the number of distinct items at distance 1 to k
    #[arg(long, conflicts_with = "best")]
    count: bool,
    /// Print record numbers, from 1, in place of queries and items
    #[arg(long, conflicts_with_all = ["id", "query_id"])]
    rows: bool,
    /// Print these columns of the list in place of items. Equal records each get a row, or with
    /// --best are ambiguous if these differ
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',')]
    id: Vec<String>,
    /// Print this column of the queries in place of them; for FASTA and FASTQ, name
    #[arg(long, value_name = "COLUMN", conflicts_with = "items")]
    query_id: Option<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    table: TableOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        check_one_stdin(self.list.as_deref(), self.queries.as_deref())?;
        let lengths = || self.items.iter().map(|item| self.reading.spelling().length(trim(item)));
        let lengths = lengths().min().zip(lengths().max()).filter(|_| self.queries.is_none());
        let request =
            Request { id: &self.id, unprinted: self.rows || self.count, ..Request::default() };
        let list = List::load(
            self.list.as_deref(),
            &self.reading,
            request,
            lengths.map_or(ALL_LENGTHS, |(low, high)| low..=high),
        )?;

        let given = Column::of_arguments(&self.items, list.format.as_ref())?;
        let request = Request {
            queries: Some(self.query_column.as_slice()),
            id: self.query_id.as_slice(),
            encoding: self.query_encoding,
            numbered: self.rows,
            ..Request::default()
        };
        let file = self
            .queries
            .as_ref()
            .map(|path| Reader::open(path, &self.reading, request, list.query_format()))
            .transpose()?;
        let columns: &[&str] = match (self.best, self.count) {
            (true, _) => &["query", "item", "distance", "status"],
            (_, true) => &["query", "neighbours"],
            _ => &["query", "item", "distance"],
        };
        let table = self.table.begin(columns, self.reading.marks())?;

        let shared = if self.best { shared_ids(&list) } else { Vec::new() };
        let answerer =
            Answerer { arguments: &self, list: &list, table, shared, fits: AtomicU8::new(0) };
        let names = Names::choose(self.rows.then_some(1), None, &given.texts);
        work::in_order(
            std::iter::once(()),
            |(), out| answerer.answer(&given, names, out),
            |bytes| output::write(bytes),
        )?;
        if let Some(file) = file {
            file.answer(|records, out| {
                let first = self.rows.then_some(1 + given.len() + records.first);
                let ids = self.query_id.as_ref().map(|_| &records.ids);
                answerer.answer(
                    &records.items[0],
                    Names::choose(first, ids, &records.items[0].texts),
                    out,
                )
            })?;
        }
        if answerer.fits.into_inner() == MISFIT && !list.index.is_empty() {
            output::note(&format!(
                "no query has the length of any item in {}, so none can match",
                list.name
            ));
        }
        Ok(())
    }
}

/// By record, whether it is the first of some equal ones whose ids differ.
fn shared_ids(list: &List) -> Vec<bool> {
    let Some(ids) = &list.extras.ids else { return Vec::new() };
    let (equal, mut shared) = (list.index.clusters(0), vec![false; ids.len()]);
    for (record, id) in ids.iter().enumerate() {
        let first = equal.of(record).map_or(record, |cluster| equal.representative(cluster));
        shared[first] |= *id != ids[first];
    }
    shared
}

/// Some query had a listed length, and some had not.
const FIT: u8 = 1;
const MISFIT: u8 = 2;

struct Answerer<'a> {
    arguments: &'a Arguments,
    list: &'a List,
    table: Table,
    shared: Vec<bool>,
    fits: AtomicU8,
}

impl Answerer<'_> {
    fn answer(&self, queries: &Column, names: Names, out: &mut Outbox<u8>) -> Result<(), Halted> {
        let Answerer { arguments, list, table, .. } = self;
        let (mut near, items) = (list.index.searcher(arguments.k), list.names(arguments.rows));
        let copies = if matches!(items, Names::Items(_)) { 1 } else { usize::MAX };
        for number in 0..queries.len() {
            let Some(query) = queries.item(number) else { continue };
            if self.fits.load(Relaxed) & FIT == 0 {
                self.fits
                    .fetch_or(if list.index.has_length_of(query) { FIT } else { MISFIT }, Relaxed);
            }
            if arguments.count {
                table.row(out).record(names, number).number(near.count(query)).end();
            } else if arguments.best {
                let (best, row) =
                    (self.unless_shared(near.best(query)), table.row(out).record(names, number));
                let row = match best.record() {
                    Some(record) => row.record(items, record),
                    None => row.empty(),
                };
                row.maybe(best.distance()).text(best.status()).end();
            } else {
                for neighbour in near.all(query) {
                    for &record in neighbour.records.iter().take(copies) {
                        table
                            .row(out)
                            .record(names, number)
                            .record(items, record as usize)
                            .number(neighbour.distance)
                            .end();
                    }
                }
            }
            out.spill()?;
        }
        Ok(())
    }

    /// A barcode that two samples share names neither.
    fn unless_shared(&self, best: Best) -> Best {
        match best.record().zip(best.distance()) {
            Some((record, distance)) if self.shared.get(record) == Some(&true) => {
                Best::Ambiguous(distance)
            }
            _ => best,
        }
    }
}
