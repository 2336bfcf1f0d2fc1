//! `near`.

use std::path::PathBuf;

use anyhow::Result;
use hamhop::column::{Column, Lengths};
use hamhop::{Pair, Radius, Search, Texts};

use super::check_one_stdin;
use crate::input::{List, QueryOptions, Reading, Request, as_written};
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
    /// A file of queries, each answered as it comes; they follow any ITEM
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
    /// The items to search [default: the built-in English words]
    #[arg(long = "in", value_name = "FILE")]
    list: Option<PathBuf>,
    /// The most positions that may differ: a number, or a share of the length such as 15%
    #[arg(short, value_name = "N", default_value = "1")]
    k: Radius,
    /// One row a query: its nearest item, and whether that is exact, corrected, ambiguous or none
    #[arg(long)]
    best: bool,
    /// One row a query: the distinct items at distance 1 to k, and the records equal to it
    #[arg(long, conflicts_with = "best")]
    count: bool,

    /// Print record numbers, from 1, in place of queries and items
    #[arg(long, conflicts_with_all = ["id", "query_id"], help_heading = "Output")]
    rows: bool,
    /// Print these columns of the list in place of items. Equal records each get a row, or with
    /// --best are ambiguous if these differ
    #[arg(long, value_name = "COLUMN,...", help_heading = "Output")]
    id: Vec<String>,
    /// Print these columns of the queries in place of them; for FASTA and FASTQ, name
    #[arg(long, value_name = "COLUMN,...", conflicts_with = "items", help_heading = "Output")]
    query_id: Vec<String>,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    query_options: QueryOptions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        check_one_stdin(self.list.as_deref(), self.queries.as_deref())?;
        let are_known = self.queries.is_none() && self.query_options.are_whole();
        let lengths =
            self.reading.spelling().lengths_for(self.items.iter().filter(|_| are_known), false);
        let request =
            Request { id: &self.id, unprinted: self.rows || self.count, ..Request::default() };
        let list = List::load(self.list.as_deref(), &self.reading, request, lengths)?;
        let list = list.naming_rude_words()?;
        list.note_uneven_lengths();

        let given = self.query_options.given(&self.items, &list)?;
        let open = |path| {
            self.query_options.open(path, &self.reading, &list, |request| {
                request.id.clone_from(&self.query_id);
                request.streamed = true;
            })
        };
        let file = self.queries.as_deref().map(open).transpose()?;
        let columns: &[&str] = match (self.best, self.count) {
            (true, _) => &["query", "item", "distance", "status"],
            (_, true) => &["query", "neighbours", "equal"],
            _ => &["query", "item", "distance"],
        };
        let search = match (&list.extras.ids, list.names(self.rows)) {
            (Some(ids), _) if self.best => list.index.search(self.k).with_ids(ids)?,
            (_, Names::Items(_)) if !self.count => list.index.search(self.k).unique(),
            _ => list.index.search(self.k),
        };
        let table = self.table.begin(columns, self.reading.marks())?;
        let mut answerer = Answerer {
            arguments: &self,
            list: &list,
            table,
            search: search.with_rude_words()?,
            answered: 0,
            misfits: Some(Lengths::default()),
        };

        answerer.answer(&given, None)?;
        if let Some(file) = file {
            let has_ids = !self.query_id.is_empty();
            file.each_batch(|records| {
                answerer.answer(&records.items[0], has_ids.then_some(&records.ids))
            })?;
        }
        answerer.misfits.inspect(|lengths| list.note_misfits(lengths));
        Ok(())
    }
}

struct Answerer<'a> {
    arguments: &'a Arguments,
    list: &'a List,
    table: Table,
    search: Search<'a>,
    /// The queries so far, with those that were left out.
    answered: usize,
    /// Their lengths, until one of them has the length of a listed item.
    misfits: Option<Lengths>,
}

impl Answerer<'_> {
    fn answer(&mut self, queries: &Column, ids: Option<&Texts>) -> Result<()> {
        let Answerer { arguments, list, table, search, .. } = self;
        let names =
            Names::choose(arguments.rows.then_some(1 + self.answered), ids, as_written(queries));
        let items = list.names(arguments.rows);
        self.answered += queries.items.len();
        self.misfits.take_if(|_| {
            queries.items.iter().flatten().any(|query| list.index.has_length_of(query))
        });
        if let Some(lengths) = &mut self.misfits {
            lengths.add(as_written(queries), list.index.spelling());
        }

        if arguments.count {
            let counts = search.count(&queries.items)?;
            output::write_each(counts.len(), |query, out| {
                if queries.has_item(query) {
                    let row = table.row(out).record(names, query);
                    row.number(counts[query].neighbours).number(counts[query].equal).end();
                }
            })
        } else if arguments.best {
            let all = search.best(&queries.items)?;
            output::write_each(all.len(), |query, out| {
                if queries.has_item(query) {
                    let (best, row) = (all[query], table.row(out).record(names, query));
                    let row = match best.record() {
                        Some(record) => row.record(items, record as usize),
                        None => row.empty(),
                    };
                    row.maybe(best.distance()).text(best.status()).end();
                }
            })
        } else {
            let rows = |pairs: &[Pair], out: &mut Vec<u8>| {
                for &Pair { a, b, distance } in pairs {
                    let row = table.row(out).record(names, a as usize);
                    row.record(items, b as usize).number(distance).end();
                }
            };
            search.stream(&queries.items, rows, |bytes| output::write(bytes))
        }
    }
}
