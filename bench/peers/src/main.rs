//! `peers NAME ARGUMENTS...` runs one of the programs in `whole`, or one of the timings in
//! `library`.

mod library;
mod whole;

use std::error::Error;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["next"] => whole::next(),
        ["ladder", from, to, list] => whole::ladder(from, to, list),
        ["all-pairs", "32", list, k] => whole::all_pairs(list, k.parse()?, u32::from_str_radix),
        ["all-pairs", "64", list, k] => whole::all_pairs(list, k.parse()?, u64::from_str_radix),
        ["seqhash", queries, list] => whole::seqhash(queries, list),
        ["time-slice", len] => library::slice(len.parse()?),
        ["time-ladders", list, queries] => library::ladders(list, queries),
        ["time-pairs", list, k] => library::pairs(list, k.parse()?),
        ["time-all-pairs", "32", list, k] => {
            library::all_pairs(list, k.parse()?, u32::from_str_radix)
        }
        ["time-all-pairs", "64", list, k] => {
            library::all_pairs(list, k.parse()?, u64::from_str_radix)
        }
        ["time-codes", list, k] => library::codes(list, k.parse()?),
        ["time-near", queries, list] => library::near(queries, list),
        ["time-clusters", list] => library::clusters(list),
        ["time-scan"] => library::scan(),
        _ => Err("unknown arguments".into()),
    }
}
