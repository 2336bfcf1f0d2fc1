//! A file's columns, and which of them the user means.

use std::collections::HashMap;

use hamhop::{Spelling, trim};

use crate::{ErrorKind, Request};

/// The columns whose cells, joined, give one value of each record.
pub(crate) type Field = Vec<usize>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Columns {
    pub names: Vec<String>,
    /// The items, then the counts, the scores and the id if those are wanted, then the group keys.
    pub fields: Vec<Field>,
    /// How many of the fields are items, and how many are keys.
    pub items: usize,
    pub keys: usize,
    pub all_cells: bool,
    pub verbatim: bool,
}

impl Columns {
    /// The fields of `request` among `names`. The items are in `unnamed` if it names none.
    pub fn pick(
        names: Vec<String>,
        unnamed: &[usize],
        request: &Request,
    ) -> Result<Self, ErrorKind> {
        let find_all = |named: &[String]| -> Result<Vec<usize>, ErrorKind> {
            Ok(named.iter().map(|name| find(&names, name)).collect::<Result<Vec<_>, _>>()?.concat())
        };
        let exactly = |count, expected, named: &[String]| match find_all(named)? {
            found if found.len() == count => Ok(found),
            found => {
                Err(ErrorKind::ColumnCount { named: named.join(","), expected, found: found.len() })
            }
        };
        let items = match (&request.columns[..], request.two_items) {
            ([], _) => unnamed.to_vec(),
            (named, true) => exactly(2, "two columns", named)?,
            ([range], false) if range.contains("..") => {
                ordered_like(find(&names, range)?, &names, &request.listed_columns)
            }
            (named, false) => find_all(named)?,
        };
        let mut fields =
            if request.two_items { vec![vec![items[0]], vec![items[1]]] } else { vec![items] };
        let items = fields.len();
        for name in request.counts.iter().chain(&request.scores) {
            fields.push(exactly(1, "one column", std::slice::from_ref(name))?);
        }
        fields.extend(Some(find_all(&request.id)?).filter(|id| !id.is_empty()));
        let keys = match request.key_readings.len() {
            0 => find_all(&request.groups)?,
            keys => exactly(keys, "as many columns as the list is grouped by", &request.groups)?,
        };
        fields.extend(keys.iter().map(|&column| vec![column]));
        let Request { all_cells, verbatim, .. } = *request;
        Ok(Columns { names, fields, items, keys: keys.len(), all_cells, verbatim })
    }
}

/// `columns` in the order of `headings` if those are their `names`, and otherwise as they are.
fn ordered_like(columns: Vec<usize>, names: &[String], headings: &[String]) -> Vec<usize> {
    let mut by_name: HashMap<&String, usize> = columns.iter().map(|&at| (&names[at], at)).collect();
    let ordered: Option<Vec<usize>> = headings.iter().map(|name| by_name.remove(name)).collect();
    ordered.filter(|ordered| ordered.len() == columns.len()).unwrap_or(columns)
}

/// The names of `width` columns that have no header.
pub(crate) fn numbered(width: usize) -> Vec<String> {
    (1..=width).map(|number| format!("column{number}")).collect()
}

/// The columns that the user calls `wanted`.
pub(crate) fn find(names: &[String], wanted: &str) -> Result<Vec<usize>, ErrorKind> {
    let one = |wanted: &str| {
        let number = || wanted.parse().ok().filter(|number| (1..=names.len()).contains(number));
        let column = heading(names, wanted)?.or_else(|| number().map(|number| number - 1));
        column.ok_or_else(|| ErrorKind::NoColumn { wanted: wanted.into(), columns: names.to_vec() })
    };
    if let Some(column) = heading(names, wanted)? {
        return Ok(vec![column]);
    }
    let mut columns = Vec::new();
    for part in wanted.split(',') {
        match (heading(names, part)?, part.split_once("..")) {
            (None, Some((first, ""))) => columns.extend(one(first)?..names.len()),
            (None, Some((first, last))) => {
                let (first, last) = (one(first)?, one(last)?);
                columns.extend(first.min(last)..=first.max(last));
            }
            _ => columns.push(one(part)?),
        }
    }
    Ok(columns)
}

/// The single columns that `wanted` mentions, if it is not itself a heading.
pub(crate) fn mentioned(wanted: &str) -> impl Iterator<Item = &str> {
    wanted.split(',').flat_map(|part| part.split("..")).filter(|name| !name.is_empty())
}

/// The column that is headed `wanted`: exactly, or else in another letter case.
fn heading(names: &[String], wanted: &str) -> Result<Option<usize>, ErrorKind> {
    let called = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&column| same(&names[column])).collect()
    };
    let exact = called(&|name| name == wanted);
    let found = if exact.is_empty() { called(&|name| is_heading(name, wanted)) } else { exact };
    match found[..] {
        [] => Ok(None),
        [column] => Ok(Some(column)),
        _ => Err(ErrorKind::RepeatedColumn(wanted.into())),
    }
}

/// Whether `cell` is the heading `name`, in any letter case and either normal form. Many programs
/// write their header as a comment, after a `#`.
pub(crate) fn is_heading(cell: &str, name: &str) -> bool {
    let [cell, name] = [cell, name].map(|text| trim(text.strip_prefix('#').unwrap_or(text)));
    if cell.is_ascii() && name.is_ascii() {
        return cell.eq_ignore_ascii_case(name);
    }
    let spelling = Spelling::default();
    spelling.length(cell) == spelling.length(name) && spelling.changes(cell, name).is_empty()
}
