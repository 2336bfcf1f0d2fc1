//! Peers that are timed as whole processes. Each is what a capable programmer would write first.

use std::collections::HashMap;
use std::fs::read_to_string;
use std::io::{self, BufRead, BufWriter, Write};
use std::num::ParseIntError;

use all_pairs_hamming::ChunkedJoiner;
use all_pairs_hamming::sketch::Sketch;
use pathfinding::directed::bfs::bfs_bidirectional;
use seqhash::SeqHashBuilder;

use crate::Result;

fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

pub fn next() -> Result {
    let (mut input, mut out, mut line) = (io::stdin().lock(), stdout(), String::new());
    while input.read_line(&mut line)? > 0 {
        let x: u64 = line.trim_end().parse()?;
        writeln!(out, "{}", x + (1 << x.trailing_ones().saturating_sub(1)))?;
        line.clear();
    }
    Ok(out.flush()?)
}

/// Puts the words of one length in wildcard buckets, and searches from both ends.
pub fn ladder(from: &str, to: &str, list: &str) -> Result {
    let text = read_to_string(list)?;
    let wildcards = |word: &str| {
        let word = word.as_bytes().to_vec();
        (0..word.len()).map(move |at| {
            let mut pattern = word.clone();
            pattern[at] = b'*';
            pattern
        })
    };
    let mut buckets: HashMap<Vec<u8>, Vec<&str>> = HashMap::new();
    for word in text.lines().filter(|word| word.len() == from.len()) {
        wildcards(word).for_each(|pattern| buckets.entry(pattern).or_default().push(word));
    }
    let next = |word: &&str| {
        wildcards(word).filter_map(|pattern| buckets.get(&pattern)).flatten().copied()
    };
    let ladder: Vec<&str> = bfs_bidirectional(&from, &to, next, next).ok_or("no ladder")?;
    Ok(writeln!(stdout(), "{}", ladder.join("\n"))?)
}

/// Reads one chunk of hex digits.
pub type Parse<S> = fn(&str, u32) -> std::result::Result<S, ParseIntError>;

/// The codes of `list` in chunks, and their number of bits.
pub fn joiner<S: Sketch>(list: &str, parse: Parse<S>) -> Result<(ChunkedJoiner<S>, f64)> {
    let text = read_to_string(list)?;
    let (digits, bits) = (S::dim() / 4, 4 * text.lines().next().ok_or("no codes")?.len());
    let mut joiner = ChunkedJoiner::<S>::new(bits / S::dim());
    for line in text.lines() {
        joiner.add(
            (0..line.len()).step_by(digits).map_while(|at| parse(&line[at..at + digits], 16).ok()),
        )?;
    }
    Ok((joiner, bits as f64))
}

pub fn all_pairs<S: Sketch>(list: &str, k: f64, parse: Parse<S>) -> Result {
    let ((joiner, bits), mut out) = (joiner(list, parse)?, stdout());
    for (a, b, share) in joiner.similar_pairs(k / bits) {
        writeln!(out, "{}\t{}\t{}", a + 1, b + 1, (share * bits).round())?;
    }
    Ok(out.flush()?)
}

/// A line for each query with one nearest item within one letter. Both stages use all cores.
pub fn seqhash(queries: &str, list: &str) -> Result {
    let (queries, list) = (read_to_string(queries)?, read_to_string(list)?);
    let (queries, items): (Vec<&str>, Vec<&str>) =
        (queries.lines().collect(), list.lines().collect());
    let index = SeqHashBuilder::default().exclude_n().threads(0).build(&items)?;
    let answer = |queries: &[&str]| {
        let mut out = Vec::new();
        for (query, found) in
            queries.iter().filter_map(|query| Some((query, index.query(query.as_bytes())?)))
        {
            writeln!(out, "{query}\t{}\t{}", items[found.parent_idx()], found.hdist())?;
        }
        io::Result::Ok(out)
    };
    let share = queries.len().div_ceil(std::thread::available_parallelism()?.get());
    std::thread::scope(|scope| {
        let threads: Vec<_> =
            queries.chunks(share).map(|queries| scope.spawn(|| answer(queries))).collect();
        threads.into_iter().try_for_each(|thread| {
            Ok(io::stdout().write_all(&thread.join().map_err(|_| "a thread failed")??)?)
        })
    })
}
