//! The ladders between two items.

use anyhow::{Context, Result, bail};
use hamhop::{Item, Ladders, NoLadder, Solver, Texts};

use super::{Arguments, Format};
use crate::commands::NoAnswer;
use crate::input::{List, as_written, is_dash, quoted};
use crate::output::{self, Row, Screen, Table, counted};

pub(super) fn run(arguments: &Arguments, list: &List, solver: &Solver) -> Result<()> {
    if let Some((svg, list)) = arguments.svg.as_ref().zip(arguments.list.as_ref())
        && !is_dash(svg)
        && output::would_overwrite(svg, list)
    {
        bail!("--svg would overwrite the list, as {}; choose another name", svg.display());
    }
    let ends: Vec<&String> = arguments.from.iter().chain(&arguments.to).collect();
    let given = arguments.query_options.given(&ends, list)?;
    let (from, to) =
        given.items.get(0).zip(given.items.get(1)).context("a ladder needs two ends")?;
    let ends = as_written(&given);
    let ladders = solver.ladders(from, to).map_err(|why| match why {
        NoLadder::Invalid(error) => anyhow::Error::from(error),
        why => NoAnswer(explain(why, arguments, list, ends, to)).into(),
    })?;
    let ladders = list.as_written(ladders, &ends[0]);

    if let Some(path) = &arguments.svg {
        if is_dash(path) {
            return output::write(ladders.svg());
        }
        output::write_file(path, ladders.svg().as_bytes())?;
    }
    let table = Table::bare(arguments.table_format(), arguments.reading.marks());
    match arguments.format {
        _ if arguments.steps => output::write(format!("{}\n", ladders.steps())),
        _ if arguments.count => output::write(format!("{}\n", ladders.count())),
        Format::Dot => output::write(ladders.dot()),
        _ if arguments.all => write_rows(&table, ladders.iter()),
        Format::Json => write_rows(&table, [ladders.best()]),
        Format::Tsv => write_lines(&ladders, arguments),
    }
}

/// The best ladder, one item a line.
fn write_lines(ladders: &Ladders, arguments: &Arguments) -> Result<()> {
    let (screen, mut before) = (Screen::detect(), None);
    let lines = ladders
        .best()
        .into_iter()
        .map(|item| screen.show(item, before.replace(item).zip(arguments.reading.marks())) + "\n");
    output::write(lines.collect::<String>())
}

fn write_rows<'a>(table: &Table, ladders: impl IntoIterator<Item = Vec<&'a str>>) -> Result<()> {
    let mut out = Vec::new();
    for ladder in ladders {
        ladder.into_iter().fold(table.row(&mut out), Row::item).end();
        if out.len() >= 1 << 16 {
            output::write(out.drain(..).as_slice())?;
        }
    }
    output::write(out)
}

fn explain(
    why: NoLadder,
    arguments: &Arguments,
    list: &List,
    ends: &Texts,
    target: Item,
) -> String {
    let (from, to) = (quoted(&ends[0]), quoted(&ends[1]));
    let reason = match why {
        NoLadder::Lengths(start, target) => {
            format!(
                "the lengths differ: {from} has {} and {to} has {target}; \
                 --resize lets a step add or remove one",
                counted(start, "letter")
            )
        }
        NoLadder::Unlisted => {
            let near = list.index.suggestions(target, 5).unwrap_or_default();
            let near: Vec<String> =
                near.iter().map(|near| quoted(&list.texts()[near.records[0] as usize])).collect();
            let hint = if near.is_empty() && arguments.list.is_none() {
                "; give a list of your own with --in".into()
            } else if near.is_empty() {
                String::new()
            } else {
                format!("; did you mean {}?", near.join(", "))
            };
            format!("the target {to} is not in {}{hint}", list.name)
        }
        NoLadder::Avoided => "--avoid bans one of its ends".into(),
        NoLadder::LowScore if arguments.common => format!("--common leaves out the target {to}"),
        NoLadder::LowScore => format!("--min-score leaves out the target {to}"),
        NoLadder::Unconnected => {
            format!("no chain of allowed steps in {} connects {from} to {to}", list.name)
        }
        other => other.to_string(),
    };
    format!("no ladder: {reason}")
}
