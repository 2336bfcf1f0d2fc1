//! Chooses the parser for a file, and the columns that it must pick.

use anyhow::{Result, bail};
use hamhop::Spelling;

use super::batch::{Batch, Columns, listed};
use super::fastx::{self, Sequences};
use super::format::{Format, comments, is_heading};
use super::header::{first_row, read_header};
use super::{Block, Blocks, Request, json, lines, table};
use crate::output::counted;

/// Cuts a file into pieces, one after another.
pub(super) enum Parser {
    Lines(Blocks),
    Table(Blocks, u8),
    Sequences(Sequences),
    /// A file that is one batch, or none.
    Whole(Option<Batch>),
}

/// Some records. Text whose records end with its lines is left for any thread to split.
pub(super) enum Piece {
    Lines(Block),
    Rows(Block, u8),
    Batch(Batch),
}

impl Parser {
    /// The parser for `blocks`, and its columns. `named` are those that the user named for items.
    pub fn open(
        mut blocks: Blocks,
        named: &[String],
        request: &Request,
    ) -> Result<(Parser, Columns)> {
        let (file, head) = (&blocks.name().to_owned(), blocks.head()?);
        if head.starts_with("```") {
            bail!("{file}:{}: this is a Markdown fence; remove the lines with ```", blocks.line());
        }
        let mut items: Vec<&str> = named.iter().map(String::as_str).collect();
        let format = Format::of(&head, &items);
        if items.is_empty() {
            items = unnamed_items(format, &head, file, request)?;
        } else if items.len() != request.items() {
            bail!("{} takes {}", request.column_option(), counted(request.items(), "column"));
        }
        let wanted: Vec<&str> = items.iter().copied().chain(request.extras()).collect();
        let own = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let mut columns = Columns { names: own(&wanted), picked: Vec::new(), whole: request.whole };
        if head.is_empty() {
            // An empty file has whatever columns are asked of it.
            columns.picked.extend(0..wanted.len());
            return Ok((Parser::Whole(None), columns));
        }

        match (format, head.lines().next()) {
            (Format::Fasta | Format::Fastq, _) => blocks.pass(comments(&head)),
            (Format::Lines, Some(line))
                if request.two_items
                    && line.split_whitespace().map(str::to_lowercase).eq(["from", "to"]) =>
            {
                blocks.pass(line)
            }
            (Format::Json, _) if wanted.iter().any(|&name| name != "item") => {
                bail!(
                    "{file} is JSON, which is read as an array of items and has no columns; save objects as CSV"
                )
            }
            _ => {}
        }
        columns.names = match format {
            Format::Lines => own(&items),
            Format::Json => own(&["item"]),
            Format::Fasta | Format::Fastq => own(&fastx::NAMES),
            Format::Table(delimiter) => read_header(&mut blocks, &head, delimiter, &wanted)?,
        };
        wanted.iter().try_for_each(|name| columns.pick(name, file))?;
        let parser = match format {
            Format::Lines => Parser::Lines(blocks),
            Format::Json => Parser::Whole(Some(json::parse(blocks, &columns)?)),
            Format::Fasta | Format::Fastq => Parser::Sequences(Sequences::open(blocks, format)),
            Format::Table(delimiter) => Parser::Table(blocks, delimiter),
        };
        Ok((parser, columns))
    }

    pub fn next(&mut self, columns: &Columns) -> Result<Option<Piece>> {
        Ok(match self {
            Parser::Lines(blocks) => blocks.next().transpose()?.map(Piece::Lines),
            Parser::Table(blocks, delimiter) => match blocks.next().transpose()? {
                Some(block) if block.text.contains('"') => {
                    Some(Piece::Batch(table::parse_quoted(block, blocks, columns, *delimiter)?))
                }
                block => block.map(|block| Piece::Rows(block, *delimiter)),
            },
            Parser::Sequences(sequences) => sequences.next_batch(columns)?.map(Piece::Batch),
            Parser::Whole(batch) => batch.take().map(Piece::Batch),
        })
    }
}

impl Piece {
    /// Its cells. With `only`, items of any other length may be passed over.
    pub fn into_batch(self, columns: &Columns, only: Option<(usize, Spelling)>) -> Batch {
        match self {
            Piece::Lines(block) => lines::parse(&block, columns, only),
            Piece::Rows(block, delimiter) => {
                let mut batch = Batch::new(columns);
                table::parse(&block, columns, delimiter, &mut batch);
                batch
            }
            Piece::Batch(batch) => batch,
        }
    }
}

/// The columns that hold the items when the user has named none.
fn unnamed_items(
    format: Format,
    head: &str,
    file: &str,
    request: &Request,
) -> Result<Vec<&'static str>> {
    let Format::Table(delimiter) = format else {
        return match (format, request.two_items) {
            (_, false) => Ok(vec!["item"]),
            (Format::Lines, true) => Ok(vec!["from", "to"]),
            (_, true) => bail!("{file} must have two items a line"),
        };
    };
    Ok(match (&first_row(head, delimiter)[..], request.two_items) {
        ([_], false) => vec!["1"],
        ([from, to, ..], true) if is_heading(from, "from") && is_heading(to, "to") => {
            vec!["from", "to"]
        }
        ([_, _], true) => vec!["1", "2"],
        (row, _) => {
            let option = request.column_option();
            bail!(
                "{file} is a table; choose with {option}, or by number if it has no header; its columns are {}",
                listed(row)
            )
        }
    })
}
