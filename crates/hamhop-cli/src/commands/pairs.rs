//! `pairs`.

use anyhow::Result;
use hamhop::Radius;

use super::WholeList;
use crate::input::{Grouping, Reading, Request};
use crate::output::{self, TableOptions};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop pairs reads.fasta -k 2 --id name
  hamhop pairs hashes.txt --as hex -k 8 --rows
  hamhop pairs airr.tsv --column junction_aa --group-by v_call,j_call -k 15%")]
pub struct Arguments {
    #[command(flatten)]
    list: WholeList,
    /// The most positions that may differ: a number, or a share of the length such as 15%
    #[arg(short, value_name = "N", default_value = "1")]
    k: Radius,
    #[command(flatten)]
    grouping: Grouping,
    /// Keep only the first of each set of equal records
    #[arg(long)]
    unique: bool,
    /// Print record numbers, from 1, in place of items
    #[arg(long, help_heading = "Output")]
    rows: bool,
    /// Print these columns, joined by colons, in place of items; for FASTA and FASTQ, name
    #[arg(long, value_name = "COLUMN,...", conflicts_with = "rows", help_heading = "Output")]
    id: Vec<String>,
    /// Print only the number of pairs
    #[arg(long, help_heading = "Output")]
    count: bool,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    reading: Reading,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let unprinted = self.rows || self.count || !self.id.is_empty();
        let request =
            Request { id: &self.id, groups: Some(&self.grouping), unprinted, ..Request::default() };
        let list = self.list.load(&self.reading, request)?;
        let join = list.within(self.k)?;
        let join = if self.unique { join.unique() } else { join };
        if self.count {
            return output::write(format!("{}\n", join.try_count()?));
        }
        let (table, names) = (
            self.table.begin(&["a", "b", "distance"], self.reading.marks())?,
            list.names(self.rows),
        );
        join.stream(|pairs, out| table.pairs(out, names, pairs), |bytes| output::write(bytes))
    }
}
