//! `ladder --queries`: the steps for many pairs of items.

use std::path::Path;

use anyhow::Result;
use hamhop::Solver;

use super::Arguments;
use crate::input::{List, as_written};
use crate::output;

pub(super) fn run(
    arguments: &Arguments,
    list: &List,
    solver: &Solver,
    queries: &Path,
) -> Result<()> {
    let Arguments { query_options, input, .. } = arguments;
    // They are all read first, because queries from one start share a search.
    let ends = query_options
        .open(queries, input, list, |request| request.two_items = true)?
        .read_all()?
        .items;
    let (from, to) = (&ends[0], &ends[1]);
    let steps = solver.steps_each(&from.items, &to.items)?;

    let table = arguments.table_options().begin(&["from", "to", "steps"], None)?;
    let (from_texts, to_texts) = (as_written(from), as_written(to));
    output::write_each(steps.len(), |query, out| {
        if from.has_item(query) && to.has_item(query) {
            let row = table.row(out).text(&from_texts[query]).text(&to_texts[query]);
            row.maybe(steps[query]).end();
        }
    })
}
