//! `near`.

use std::path::PathBuf;

use anyhow::Result;
use hamhop::Radius;
use hamhop::work::{self, Halted, Outbox};

use super::{ALL_LENGTHS, check_one_stdin};
use crate::input::{Column, List, Reader, Reading, Request, trim};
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
    /// Print record numbers, from 1, in place of queries and items; equal records each get a row
    #[arg(long, conflicts_with_all = ["id", "query_id"])]
    rows: bool,
    /// Print this column of the list in place of items; equal records each get a row
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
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
        let request = Request {
            id: self.id.as_deref(),
            unprinted: self.rows || self.count,
            ..Request::default()
        };
        let list = List::load(
            self.list.as_deref(),
            &self.reading,
            request,
            lengths.map_or(ALL_LENGTHS, |(low, high)| low..=high),
        )?;

        let given = Column::of_arguments(&self.items, list.format.as_ref())?;
        let request = Request {
            queries: Some(self.query_column.as_slice()),
            id: self.query_id.as_deref(),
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

        let names = Names::choose(self.rows.then_some(1), None, &given.texts);
        work::in_order(
            std::iter::once(()),
            |(), out| self.answer(&list, &table, &given, names, out),
            |bytes| output::write(bytes),
        )?;
        file.map_or(Ok(()), |file| {
            file.answer(|records, out| {
                let (first, ids) = (
                    self.rows.then_some(1 + given.len() + records.first),
                    self.query_id.as_ref().map(|_| &records.ids),
                );
                self.answer(
                    &list,
                    &table,
                    &records.items[0],
                    Names::choose(first, ids, &records.items[0].texts),
                    out,
                )
            })
        })
    }

    fn answer(
        &self,
        list: &List,
        table: &Table,
        queries: &Column,
        names: Names,
        out: &mut Outbox<u8>,
    ) -> Result<(), Halted> {
        let (mut near, items) = (list.index.searcher(self.k), list.names(self.rows));
        let copies = if matches!(items, Names::Items(_)) { 1 } else { usize::MAX };
        for number in 0..queries.len() {
            let Some(query) = queries.item(number) else { continue };
            if self.count {
                table.row(out).record(names, number).number(near.count(query)).end();
            } else if self.best {
                let (best, row) = (near.best(query), table.row(out).record(names, number));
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
}
