//! Finds the header of a table.

use anyhow::{Result, bail};
use csv::StringRecord;

use super::batch::listed;
use super::format::{filled_lines, is_heading, rows, unquoted, usual_width};
use super::{Blocks, quoted, trim};
use crate::output::{self, counted};

/// The most rows above a header that may be as full as it is.
const MOST_TITLES: usize = 3;

/// The first full row of `head`, which names the columns if anything does.
pub(super) fn first_row(head: &str, delimiter: u8) -> Vec<String> {
    let (width, _) = usual_width(head, delimiter);

    let full = || rows(head, delimiter).filter(|row| row.len() == width);
    let row = full().find(|row| filled(row) > 1).or_else(|| full().next());
    row.map_or(Vec::new(), |row| row.iter().map(String::from).collect())
}

/// Reads past the header of the table that starts with `head`, and returns the names of its
/// columns. The header is the first row that holds all the `wanted` names. If they are numbers,
/// there is none.
pub(super) fn read_header(
    blocks: &mut Blocks,
    head: &str,
    delimiter: u8,
    wanted: &[&str],
) -> Result<Vec<String>> {
    let (width, _) = usual_width(head, delimiter);
    let is_number = |name: &str| name.parse().is_ok_and(|number| (1..=width).contains(&number));
    let headings: Vec<&str> = wanted.iter().copied().filter(|name| !is_number(name)).collect();
    if headings.is_empty() {
        let lines = filled_lines(head);
        let is_spaced = |line: &&&str| line.contains(' ') && !line.starts_with('"');
        return match width {
            1 if 2 * lines.iter().filter(is_spaced).count() > lines.len() => bail!(
                "{} has spaces between its columns, if it has any; separate them with tabs or \
                 commas, or name no column to read whole lines",
                blocks.name()
            ),
            1 => Ok(vec!["item".to_owned()]),
            _ => Ok((1..=width).map(|number| format!("column{number}")).collect()),
        };
    }
    let rows: Vec<StringRecord> = rows(head, delimiter).collect();
    // If no row has them all, the one with the first is the header, and the rest are misspelt.
    let Some(header) =
        find_header(&rows, &headings, width).or_else(|| find_header(&rows, &headings[..1], width))
    else {
        let columns = listed(first_row(head, delimiter));
        bail!("{} has no column {}; its columns are {columns}", blocks.name(), quoted(headings[0]))
    };
    // Titles are few and short. More rows above would be records, and the "header" one of them.
    let above = rows[..header]
        .iter()
        .filter(|row| filled(row) >= filled(&rows[header]) && !row[0].starts_with('#'))
        .count();
    if above > MOST_TITLES {
        bail!(
            "{}: {} first comes below {above} full rows, so it is no header; name the column by \
             number, or not at all",
            blocks.name(),
            quoted(headings[0])
        );
    } else if above > 0 {
        output::note(&format!(
            "{}: passed over {} above the header",
            blocks.name(),
            counted(above, "row")
        ));
    }
    let end =
        rows.get(header + 1).and_then(StringRecord::position).map(|next| next.byte() as usize);
    blocks.pass(&head[..end.unwrap_or(head.len())]);
    Ok(rows[header].iter().map(|name| trim(unquoted(name)).to_owned()).collect())
}

/// The first of `rows` that holds all the `headings`, unless that is a title which happens to.
fn find_header(rows: &[StringRecord], headings: &[&str], width: usize) -> Option<usize> {
    let holds = |at: &usize| {
        rows.get(*at).is_some_and(|row| {
            headings.iter().all(|name| row.iter().any(|cell| is_heading(cell, name)))
        })
    };
    let is_title = |&at: &usize| {
        let is_alone = filled(&rows[at]) == 1 && !rows[at][0].is_empty();
        let is_repeated = holds(&(at + 1)) && filled(&rows[at + 1]) > 1;
        is_alone && (rows[at].len() < width || is_repeated)
    };
    let candidates = || (0..rows.len()).filter(holds);
    candidates().find(|at| !is_title(at)).or_else(|| candidates().next())
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !trim(cell).is_empty()).count()
}
