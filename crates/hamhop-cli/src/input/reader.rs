//! Opens a file of any format, and streams its records through all threads.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail};
use hamhop::work::{Halted, Outbox};
use hamhop::{CodeFormat, MAX_RECORDS, Notation};

use super::batch::{Batch, Columns, listed};
use super::fastx::{self, Sequences};
use super::format::{Format, is_heading};
use super::records::{Converter, LeftOut, Records};
use super::table::{self, first_row};
use super::{Block, Blocks, Reading, Request, json, lines};
use crate::output::{self, counted};

/// An open file of records.
pub struct Reader<'a> {
    parser: Parser,
    /// The batches read while opening.
    first: Vec<Batch>,
    columns: Columns,
    converter: Converter<'a>,
}

enum Parser {
    Lines(Blocks),
    Table(Blocks, u8),
    Sequences(Sequences),
    Done,
}

/// What a thread gets from the parser. Text whose records end with its lines is left for it to split.
enum Piece {
    Lines(Block),
    Rows(Block, u8),
    Batch(Batch),
}

impl<'a> Reader<'a> {
    /// Opens `path`. Codes are read in the given `format`, or else in the one that the file shows.
    pub fn open(
        path: &Path,
        reading: &'a Reading,
        request: Request<'a>,
        format: Option<&CodeFormat>,
    ) -> Result<Self> {
        let blocks = Blocks::open(path, reading.decoding)?;
        let converter =
            Converter { file: blocks.name().to_owned(), reading, request, format: format.cloned() };
        let mut reader = Reader {
            parser: Parser::Done,
            first: Vec::new(),
            columns: Columns::default(),
            converter,
        };
        reader.start(blocks)?;
        reader.learn_kind()?;
        Ok(reader)
    }

    /// The names of all the file's columns.
    pub fn names(&self) -> &[String] {
        &self.columns.names
    }

    /// How codes are read, if the items are codes.
    pub fn format(&self) -> Option<&CodeFormat> {
        self.converter.format.as_ref()
    }

    /// All the records.
    pub fn read_all(self) -> Result<Records> {
        let mut all = self.converter.convert(Batch::new(&self.columns))?;
        let file = self.converter.file.clone();
        let keep = |records, outbox: &mut Outbox<Records>| {
            outbox.push(records);
            Ok(())
        };
        self.run(keep, |batches| {
            batches.drain(..).for_each(|records| all.append(records));
            if all.len() > MAX_RECORDS {
                bail!("{file} has more records than the limit of {MAX_RECORDS}")
            } else {
                Ok(())
            }
        })?;
        all.marks.doubt().map_or(Ok(all), |(line, cause)| Err(anyhow!("{file}:{line}: {cause}")))
    }

    /// Writes what `answer` makes of each batch of records, in order, while the file is read.
    pub fn answer(
        self,
        answer: impl Fn(Records, &mut Outbox<u8>) -> Result<(), Halted> + Sync,
    ) -> Result<()> {
        self.run(answer, |bytes| output::write(bytes))
    }

    /// Chooses the parser and the columns.
    fn start(&mut self, mut blocks: Blocks) -> Result<()> {
        let Converter { file, reading, request, .. } = &self.converter;
        let head = blocks.head()?;
        if head.starts_with("```") {
            bail!("{file}:{}: this is a Markdown fence; remove the lines with ```", blocks.line());
        }
        let mut items: Vec<&str> = request
            .queries
            .unwrap_or(reading.column.as_slice())
            .iter()
            .map(String::as_str)
            .collect();
        let format = if head.is_empty() { Format::Lines } else { Format::of(&head, &items) };
        if items.is_empty() {
            items = unnamed_items(format, &head, file, request)?;
        } else if items.len() != request.items() {
            bail!("{} takes {}", request.column_option(), counted(request.items(), "column"));
        }
        let wanted: Vec<&str> = items.iter().copied().chain(request.extras()).collect();
        let headings: Vec<&str> =
            wanted.iter().copied().filter(|name| name.parse::<usize>().is_err()).collect();
        let own = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();

        self.columns.whole = request.whole;
        if head.is_empty() {
            // An empty file has whatever columns are asked of it.
            (self.columns.names, self.columns.picked) = (own(&wanted), (0..wanted.len()).collect());
            return Ok(());
        }
        let mut json = None;
        (self.parser, self.columns.names) = match format {
            Format::Lines => (Parser::Lines(blocks), own(&items)),
            Format::Fasta | Format::Fastq => {
                (Parser::Sequences(Sequences::open(blocks, format)), own(&fastx::NAMES))
            }
            Format::Table(delimiter) => {
                let names = table::read_header(&mut blocks, &head, delimiter, &headings)?;
                (
                    Parser::Table(blocks, delimiter),
                    if names == ["column1"] { own(&["item"]) } else { names },
                )
            }
            Format::Json => {
                json = Some(blocks);
                (Parser::Done, own(&["item"]))
            }
        };
        wanted.iter().try_for_each(|name| self.columns.pick(name, file))?;
        self.first.extend(json.map(|blocks| json::parse(blocks, &self.columns)).transpose()?);
        Ok(())
    }

    /// Reads far enough to learn the width of codes, or that text looks like hashes.
    fn learn_kind(&mut self) -> Result<()> {
        let Converter { file, reading, request, .. } = &self.converter;
        let has_item = |batch: &Batch| batch.columns[0].iter().any(|item| !item.is_empty());
        while !self.first.last().is_some_and(has_item) {
            let Some(piece) = self.parser.next(&self.columns)? else { break };
            self.first.push(piece.into_batch(&self.columns, &self.converter));
        }
        let items = self.first.iter().flat_map(|batch| batch.columns[0].iter());
        match reading.notation() {
            Some(_) if self.converter.format.is_some() => {}
            Some(notation) => {
                self.converter.format = Some(
                    CodeFormat::new(notation, reading.width, items)
                        .map_err(|error| anyhow!("{file}: {error}"))?,
                )
            }
            None if reading.width.is_some() => bail!("--width goes with --as hex or --as int"),
            None if reading.kind.is_none()
                && request.queries.is_none()
                && Notation::suits(items) =>
            {
                bail!(
                    "{file}: the items look like hashes; give --as hex or --as int to compare their bits, or --as text for their letters"
                )
            }
            None => {}
        }
        Ok(())
    }

    /// Runs `work` on each batch, on all threads, and hands its output to `take` in order.
    fn run<T: Send>(
        self,
        work: impl Fn(Records, &mut Outbox<T>) -> Result<(), Halted> + Sync,
        take: impl FnMut(&mut Vec<T>) -> Result<()> + Send,
    ) -> Result<()> {
        let Reader { mut parser, first, columns, converter } = self;
        let rest = std::iter::from_fn(|| parser.next(&columns).transpose());
        let mut count = 0;
        let pieces =
            first.into_iter().map(|batch| Ok(Piece::Batch(batch))).chain(rest).map(|piece| {
                let (first, mut piece) = (count, piece?);
                // To count records, their lines must be split here, one block after another.
                if converter.request.numbered {
                    let batch = piece.into_batch(&columns, &converter);
                    count += batch.lines.len();
                    piece = Piece::Batch(batch);
                }
                Ok((first, piece))
            });
        let left_out = Mutex::new(LeftOut::default());
        let convert = |(first, piece): (usize, Piece), outbox: &mut Outbox<T>| {
            let records = converter.convert(piece.into_batch(&columns, &converter))?;
            let mut total = left_out.lock().expect("no job panics");
            total.empty += records.left_out.empty;
            total.malformed += records.left_out.malformed;
            drop(total);
            Ok(work(Records { first, ..records }, outbox)?)
        };
        crate::pipeline::run(pieces, convert, take)?;

        let LeftOut { empty, malformed } = left_out.into_inner().expect("no job panics");
        for (number, why) in [(empty, "with an empty item"), (malformed, "as malformed")]
            .into_iter()
            .filter(|&(number, _)| number > 0)
        {
            output::note(&format!(
                "{}: left out {} {why}",
                converter.file,
                counted(number, "record")
            ));
        }
        Ok(())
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

impl Parser {
    fn next(&mut self, columns: &Columns) -> Result<Option<Piece>> {
        Ok(match self {
            Parser::Lines(blocks) => blocks.next().transpose()?.map(Piece::Lines),
            Parser::Table(blocks, delimiter) => match blocks.next().transpose()? {
                Some(block) if block.text.contains('"') => {
                    Some(Piece::Batch(table::parse_quoted(block, blocks, columns, *delimiter)?))
                }
                block => block.map(|block| Piece::Rows(block, *delimiter)),
            },
            Parser::Sequences(sequences) => sequences.next_batch(columns)?.map(Piece::Batch),
            Parser::Done => None,
        })
    }
}

impl Piece {
    fn into_batch(
        self,
        columns: &Columns,
        Converter { reading, request, .. }: &Converter,
    ) -> Batch {
        match self {
            Piece::Rows(block, delimiter) => {
                let mut batch = Batch::new(columns);
                table::parse(&block, columns, delimiter, &mut batch);
                batch
            }
            Piece::Lines(block) => lines::parse(
                &block,
                columns,
                request.length.map(|length| (length, reading.spelling())),
            ),
            Piece::Batch(batch) => batch,
        }
    }
}
