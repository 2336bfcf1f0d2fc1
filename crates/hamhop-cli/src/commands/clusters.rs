//! `clusters`.

use anyhow::Result;
use hamhop::{Radius, Record};

use super::WholeList;
use crate::input::{Grouping, Reading, Request};
use crate::output::{self, TableOptions};

const ADDED: [&str; 3] = ["cluster", "representative", "size"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop clusters umis.tsv --column umi --counts reads --method directional
  hamhop clusters frames.csv --column 1 --as hex -k 31")]
pub struct Arguments {
    #[command(flatten)]
    list: WholeList,
    /// The most positions that may differ: a number, or a share of the length such as 15%
    #[arg(short, value_name = "N", default_value = "1")]
    k: Radius,
    /// How neighbours become clusters
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// The column that says how often each record was seen [default: once]
    #[arg(long, value_name = "COLUMN")]
    counts: Option<String>,
    #[command(flatten)]
    grouping: Grouping,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Method {
    /// Items joined by any chain of neighbours
    #[default]
    Components,
    /// The UMI-tools rule: a absorbs a neighbour b when count(a) >= 2 count(b) - 1
    Directional,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let request = Request {
            counts: self.counts.as_deref(),
            groups: Some(&self.grouping),
            all_cells: true,
            ..Request::default()
        };
        let list = self.list.load(&self.reading, request)?;
        let method = match self.method {
            Method::Components => hamhop::Method::Components,
            Method::Directional => hamhop::Method::Directional,
        };
        let clusters = list.within(self.k)?.clusters(method, list.extras.counts.as_deref())?;

        let table = self.table.begin(&header(&list.extras.names), self.reading.marks())?;
        let (items, width) = (list.texts(), list.extras.names.len());
        let cells = list.extras.cells.as_ref().unwrap_or(items);
        output::write_each(list.index.len(), |record, out| {
            let row = (record * width..(record + 1) * width)
                .fold(table.row(out), |row, cell| row.cell(&cells[cell]));
            match clusters.of(record as Record) {
                Some(cluster) => {
                    let representative = &items[clusters.representative(cluster) as usize];
                    row.number(cluster + 1)
                        .changed(representative, Some(&items[record]))
                        .number(clusters.size(cluster))
                        .end();
                }
                None => row.empty().empty().empty().end(),
            }
        })
    }
}

/// The input's columns and then ours. Readers go by name, so a name that is taken gets `_input`.
fn header(names: &[String]) -> Vec<String> {
    let mut taken: std::collections::HashSet<String> = ADDED.map(String::from).into();
    let free = |name: &String| {
        let mut tries = (0..).map(|tries| match tries {
            0 => name.clone(),
            1 => format!("{name}_input"),
            _ => format!("{name}_input{tries}"),
        });
        tries.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    names.iter().map(free).chain(ADDED.map(String::from)).collect()
}
