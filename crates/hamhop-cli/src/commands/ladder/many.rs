//! `ladder --queries`: the steps for many pairs of items.

use std::path::Path;

use anyhow::Result;
use hamhop::{Items, Solver, Texts};

use super::Arguments;
use crate::input::{List, Reader, Request};
use crate::output::{self, TableOptions};

pub(super) fn run(
    arguments: &Arguments,
    list: &List,
    solver: &Solver,
    queries: &Path,
) -> Result<()> {
    let request = Request {
        queries: Some(&arguments.query_column),
        two_items: true,
        encoding: arguments.query_encoding,
        ..Request::default()
    };
    // They are all read first, because queries from one start share a search.
    let mut ends =
        Reader::open(queries, &arguments.reading, request, list.query_format())?.read_all()?.items;
    let (from, to) = (ends.remove(0).into_items(), ends.remove(0).into_items());
    let steps = solver.steps_each(&from.0, &to.0)?;

    let options = TableOptions { format: arguments.table_format(), no_header: arguments.no_header };
    let table = options.begin(&["from", "to", "steps"], None)?;
    let (from_texts, to_texts) = (texts(&from), texts(&to));
    output::write_each(steps.len(), |query, out| {
        if steps[query].is_some() || from.0.get(query as u32).and(to.0.get(query as u32)).is_some()
        {
            table
                .row(out)
                .text(&from_texts[query])
                .text(&to_texts[query])
                .maybe(steps[query])
                .end();
        }
    })
}

fn texts(column: &(Items, Option<Texts>)) -> &Texts {
    match column {
        (_, Some(texts)) | (Items::Text(texts), None) => texts,
        (Items::Bits(_), None) => unreachable!("codes keep their text apart"),
    }
}
