//! The cases that every front end shares, through the library.

use std::error::Error;

use hamhop::column::{self, Kind, Part, Reading};
use hamhop::{
    Groups, Index, Items, Method, NoLadder, Notation, Pair, Radius, Record, Rules, Spelling, Texts,
    Unit, english,
};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[test]
fn every_case_has_its_answer() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/cases"));
    let files = folder.unwrap().map(|file| file.unwrap().path());
    let files = files.filter(|path| path.extension().is_some_and(|kind| kind == "json"));
    let read = |path| serde_json::from_slice::<Vec<Value>>(&std::fs::read(path).unwrap()).unwrap();
    let cases: Vec<Value> = files.flat_map(read).collect();
    assert!(cases.len() > 20);
    for case in cases {
        match (answer(&case), case["refused"].as_str()) {
            (Err(error), Some(words)) => {
                assert!(error.to_string().contains(words), "{case}: {error}")
            }
            (Ok(answer), None) => assert_eq!(answer, case["answer"], "{}", case["name"]),
            (other, _) => panic!("{}: {other:?}", case["name"]),
        }
    }
}

fn texts(column: &Value) -> Texts {
    column.as_array().into_iter().flatten().map(|text| text.as_str().unwrap_or("")).collect()
}

fn option<T: serde::de::DeserializeOwned>(case: &Value, key: &str) -> Option<T> {
    serde_json::from_value(case[key].clone()).unwrap()
}

/// The list and the queries.
fn columns(case: &Value) -> Result<[Items; 2]> {
    let [items, queries] = ["items", "queries"].map(|key| texts(&case[key]));
    let mut options = column::Options::default();
    options.kind = case["kind"].as_str().map(|kind| match kind {
        "hex" => Kind::Code(Notation::Hex),
        "int" => Kind::Code(Notation::Int),
        "base64" => Kind::Code(Notation::Base64),
        _ => Kind::Text,
    });
    options.width = option(case, "width");
    options.missing = option(case, "missing");
    options.part.slice = case["slice"].as_str().map(str::parse).transpose()?;
    options.part.pattern = case["extract"].as_str().map(str::parse).transpose()?;
    let sample = if case["ask"] == "distance" { &queries } else { &items };
    let reading = Reading::learn(sample.iter(), &options)?;
    let queries = reading.for_queries(Part::default()).read(queries)?;
    Ok([reading.read(items)?.without_faults()?.items, queries.without_faults()?.items])
}

fn answer(case: &Value) -> Result<Value> {
    let [items, queries] = columns(case)?;
    let is_on = |key: &str| case[key] == true;
    let unit = if case["unit"] == "jamo" { Unit::Jamo } else { Unit::Letter };
    let spelling =
        Spelling { case_sensitive: is_on("case_sensitive"), unit, ..Spelling::default() };
    let mut index = match case.get("items") {
        Some(_) => Index::from_items(items, spelling)?,
        None => english::index(..),
    };
    if let Some(scores) = option::<Vec<f64>>(case, "scores") {
        index = index.with_scores(&scores)?;
    }
    let radius: Radius = case["k"].as_str().unwrap_or("1").parse()?;
    let (mut join, mut search) = (index.within(radius), index.search(radius));
    if let Some(columns) = case["groups"].as_array() {
        join = join.grouped(&Groups::new(&columns.iter().map(texts).collect::<Vec<_>>())?)?;
    }
    if is_on("unique") {
        join = join.unique();
    }
    if case.get("ids").is_some() {
        search = search.with_ids(&texts(&case["ids"]))?;
    }
    let triple = |Pair { a, b, distance }| json!([a, b, distance]);
    let ends = || (queries.get(0).unwrap(), queries.get(1).unwrap());
    Ok(match case["ask"].as_str().unwrap() {
        "distance" => spelling.distance(ends().0, ends().1)?.into(),
        "pairs" => join.columns()?.iter().map(triple).collect(),
        "near" => search.columns(&queries)?.iter().map(triple).collect(),
        "count_near" => search.count(&queries)?.iter().map(|count| count.neighbours).collect(),
        "best" => (search.best(&queries)?.iter())
            .map(|best| json!([best.record(), best.distance(), best.status()]))
            .collect(),
        "clusters" => {
            let method = match case["method"].as_str() {
                Some("directional") => Method::Directional,
                _ => Method::Components,
            };
            let clusters = join.clusters(method, option::<Vec<u64>>(case, "counts").as_deref())?;
            (0..index.len() as Record).map(|record| clusters.of(record)).collect()
        }
        "ladder" => {
            let rules =
                Rules { resize: is_on("resize"), uphill: is_on("uphill"), ..Rules::default() };
            let ladders = NoLadder::optional(index.solver(&rules)?.ladders(ends().0, ends().1))?;
            json!(ladders.as_ref().map(|ladders| ladders.best()))
        }
        other => panic!("no runner for {other}"),
    })
}
