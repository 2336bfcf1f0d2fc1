//! The ladders between two items.

use anyhow::{Result, bail};
use hamhop::{Explanation, Item, Ladders, NoLadder, NoLeg, Solver};

use super::{Arguments, Format, explain};
use crate::commands::rules::{Given, no_ladder};
use crate::input::{List, is_dash};
use crate::output::{self, Row, Screen, Table};

pub(super) fn run(arguments: &Arguments, list: &List, solver: &Solver) -> Result<()> {
    let Arguments { from, via, to, svg, .. } = arguments;
    if let Some((svg, list)) = svg.as_ref().zip(arguments.rules.list.as_ref())
        && !is_dash(svg)
        && output::would_overwrite(svg, list)
    {
        bail!("--svg would overwrite the list, as {}; choose another name", svg.display());
    }
    let texts: Vec<&String> = from.iter().chain(via).chain(to).collect();
    let stops = arguments.query_options.given(&texts, list)?;
    let stops = Given::all(&stops);
    let [start, via @ .., target] = &stops[..] else { bail!("a ladder needs two ends") };
    let via: Vec<Item> = via.iter().map(|stop| stop.item).collect();
    let failure = |why, leg: usize| no_ladder(why, list, stops[leg], stops[leg + 1]);
    let search = |leg: usize| -> Result<Explanation> {
        let explanation = solver.explain(stops[leg].item, stops[leg + 1].item);
        let explanation = explanation.map_err(|why| failure(why, leg))?;
        Ok(match list.written(stops[leg].text) {
            Some(name) => explanation.rename(name),
            None => explanation,
        })
    };

    let found = solver.ladders_via(start.item, &via, target.item);
    let found = found.map(|ladders| list.as_written(ladders, start.text));
    // Where a search ran dry there is still something to draw and to explain.
    let last_leg = match &found {
        Ok(_) => via.len(),
        Err(NoLeg { leg, why: NoLadder::Unconnected }) => *leg,
        Err(NoLeg { leg, why }) => return Err(failure(why.clone(), *leg)),
    };
    if let Some(path) = svg {
        let picture = match &found {
            Ok(ladders) => ladders.svg(),
            Err(_) => search(last_leg)?.svg(),
        };
        match is_dash(path) {
            true => output::write(picture)?,
            false => output::write_file(path, picture.as_bytes())?,
        }
    }
    match &found {
        _ if svg.as_deref().is_some_and(is_dash) => {}
        _ if arguments.explain => {
            let legs = (0..=last_leg).map(search).collect::<Result<Vec<_>>>()?;
            explain::write(&legs, &arguments.table_options())?;
        }
        Ok(ladders) => write(ladders, arguments)?,
        Err(_) => {}
    }
    found.map(drop).map_err(|NoLeg { leg, why }| failure(why, leg))
}

fn write(ladders: &Ladders, arguments: &Arguments) -> Result<()> {
    let table = Table::bare(arguments.table_options().format, arguments.input.highlighting());
    match arguments.format {
        _ if arguments.steps => output::write(format!("{}\n", ladders.steps())),
        _ if arguments.count => output::write(format!("{}\n", ladders.count())),
        Format::Dot => output::write(ladders.dot()),
        _ if arguments.all => write_rows(&table, ladders.iter()),
        Format::Json => write_rows(&table, [ladders.best()]),
        Format::Tsv => write_lines(ladders, arguments),
    }
}

/// The best ladder, one item a line.
fn write_lines(ladders: &Ladders, arguments: &Arguments) -> Result<()> {
    let (screen, mut before) = (Screen::detect(), None);
    let lines = ladders.best().into_iter().map(|item| {
        screen.show(item, before.replace(item).zip(arguments.input.highlighting())) + "\n"
    });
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
