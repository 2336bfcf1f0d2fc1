//! `near`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use anyhow::Result;
use hamhop::work::Outbox;
use hamhop::{Items, Pair, Radius, Search};

use super::check_one_stdin;
use crate::input::{self, Column, List, Reader, Reading, Request};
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
        let known = self.items.iter().filter(|_| self.queries.is_none());
        let lengths = self.reading.spelling().lengths_for(known, false);
        let request =
            Request { id: &self.id, unprinted: self.rows || self.count, ..Request::default() };
        let list = List::load(self.list.as_deref(), &self.reading, request, lengths)?;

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

        let search = match (&list.extras.ids, list.names(self.rows)) {
            (Some(ids), _) if self.best => list.index.search(self.k).with_ids(ids)?,
            (_, Names::Items(_)) => list.index.search(self.k).unique(),
            _ => list.index.search(self.k),
        };
        let answerer =
            Answerer { arguments: &self, list: &list, table, search, fits: AtomicU8::new(0) };
        let names = Names::choose(self.rows.then_some(1), None, &given.texts);
        let first = std::iter::once(Ok(()));
        let answer = |(), out: &mut Outbox<u8>| answerer.answer(&given, names, out);
        crate::pipeline::run(first, answer, |bytes| output::write(bytes))?;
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

/// Some query had a listed length, and some had not.
const FIT: u8 = 1;
const MISFIT: u8 = 2;

struct Answerer<'a> {
    arguments: &'a Arguments,
    list: &'a List,
    table: Table,
    search: Search<'a>,
    fits: AtomicU8,
}

impl Answerer<'_> {
    fn answer(&self, queries: &Column, names: Names, out: &mut Outbox<u8>) -> Result<()> {
        let Answerer { arguments, list, table, search, .. } = self;
        let items = list.names(arguments.rows);
        let queries: Items = match &queries.codes {
            Some(codes) => codes.clone().into(),
            None => queries.texts.clone().into(),
        };
        if self.fits.load(Relaxed) & FIT == 0 {
            let fit = |query| if list.index.has_length_of(query) { FIT } else { MISFIT };
            self.fits
                .fetch_or(queries.iter().flatten().fold(0, |all, query| all | fit(query)), Relaxed);
        }
        let present = (0..queries.len()).filter(|&number| queries.get(number as u32).is_some());
        if arguments.count {
            let counts = search.count(&queries)?;
            present.for_each(|at| {
                table.row(out).record(names, at).number(counts[at].neighbours).end()
            });
        } else if arguments.best {
            let all = search.best(&queries)?;
            for at in present {
                let (best, row) = (all[at], table.row(out).record(names, at));
                let row = match best.record() {
                    Some(record) => row.record(items, record as usize),
                    None => row.empty(),
                };
                row.maybe(best.distance()).text(best.status()).end();
            }
        } else {
            let rows = |pairs: &[Pair], out: &mut Vec<u8>| {
                for &Pair { a, b, distance } in pairs {
                    let row = table.row(out).record(names, a as usize);
                    row.record(items, b as usize).number(distance).end();
                }
            };
            let mut all = Vec::new();
            search.stream(&queries, rows, |bytes| {
                all.extend_from_slice(bytes);
                anyhow::Ok(())
            })?;
            out.append(&mut all);
        }
        Ok(())
    }
}
