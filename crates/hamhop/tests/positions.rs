//! What fills a position and which neighbours are wanted, alone and combined, against brute force.

use fastrand::Rng;
use hamhop::{
    Best, Error, Groups, Index, Items, Join, Method, NoLadder, Pair, Positions, Queries, Radius,
    Record, Rules, Search, Spelling, Texts, Unit,
};

/// An item as its parts, each a list of letters or tokens. A missing one has none.
type Plain = Vec<Vec<&'static str>>;

/// The distance to a record, and its number.
type Found = (u32, Record);

/// A record or a query.
#[derive(Clone, PartialEq)]
struct Entry {
    item: Plain,
    group: u32,
}

struct Case {
    seed: u64,
    positions: Positions,
    /// One limit for the total, or one for each part.
    limits: Vec<u32>,
    grouped: bool,
    list: Vec<Entry>,
    queries: Vec<Entry>,
    scores: Option<Vec<f64>>,
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

impl Case {
    fn new(seed: u64) -> Self {
        let random = &mut Rng::with_seed(seed);
        let (unit, letters, wild) = pick(
            random,
            &[
                (Unit::Letter, ["a", "c", "g"], ["n", "-"]),
                (Unit::Letter, ["é", "가", "x"], ["?", "ñ"]),
                (Unit::Token, ["AE1", "ae1", "1"], ["LNF", "0"]),
            ],
        );
        let wild = &wild[..pick(random, &[0, 0, 1, 2])];
        let parts = if unit == Unit::Token { 1 } else { pick(random, &[1, 1, 2, 3]) };
        let (shortest, groups) = (pick(random, &[1, 2, 4, 30]), pick(random, &[1, 1, 3]));
        let (spread, wild_share) = (pick(random, &[0, 1]), pick(random, &[0.1, 0.3, 0.9]));
        let entry = |random: &mut Rng, strange: bool| {
            let letter = |random: &mut Rng, at: usize| match random.f64() {
                chance if chance < wild_share && !wild.is_empty() => pick(random, wild),
                chance if chance > 0.95 && strange => "z",
                _ => {
                    if at < 4 {
                        pick(random, &letters)
                    } else {
                        letters[0]
                    }
                }
            };
            let part = |random: &mut Rng| {
                (0..shortest + random.usize(..=spread)).map(|at| letter(random, at)).collect()
            };
            let item =
                (0..if random.u8(..20) == 0 { 0 } else { parts }).map(|_| part(random)).collect();
            let is_keyless = groups > 1 && random.u8(..20) == 0;
            // Any numbers may name groups.
            let name = pick(random, &[0, 1, 1 + 4_000_000 * (seed as u32 % 2)][..groups]);
            Entry { item, group: if is_keyless { Groups::NONE } else { name } }
        };
        let len = random.usize(..120);
        let list: Vec<Entry> = (0..len).map(|_| entry(random, false)).collect();
        let each_part = random.bool();
        Case {
            seed,
            positions: Positions {
                spelling: Spelling { unit, ..Spelling::default() },
                wildcards: wild.iter().map(|&wildcard| wildcard.into()).collect(),
                parts,
                ..Positions::default()
            },
            limits: (0..if each_part { parts } else { 1 })
                .map(|_| pick(random, &[0, 1, 1, 2, 99]))
                .collect(),
            grouped: groups > 1,
            queries: (0..30).map(|_| entry(random, true)).collect(),
            scores: random
                .bool()
                .then(|| list.iter().map(|_| f64::from(random.i8(-2..3))).collect()),
            list,
        }
    }

    fn text(&self, entry: &Entry) -> String {
        let between = if self.positions.spelling.unit == Unit::Token { "  " } else { "" };
        entry.item.iter().map(|part| part.join(between)).collect::<Vec<_>>().join("+")
    }

    fn items(&self, entries: &[Entry]) -> Items {
        entries.iter().map(|entry| self.text(entry)).collect()
    }

    fn index(&self) -> Index {
        let index = Index::from_items(self.items(&self.list), self.positions.clone()).unwrap();
        self.scores.iter().fold(index, |index, scores| index.with_scores(scores).unwrap())
    }

    fn radius(&self) -> Radius {
        self.limits.iter().map(u32::to_string).collect::<Vec<_>>().join(",").parse().unwrap()
    }

    fn join<'a>(&self, index: &'a Index) -> Join<'a> {
        let join = index.within(self.radius());
        if self.grouped { join.grouped(&groups(&self.list)).unwrap() } else { join }
    }

    fn search<'a>(&self, index: &'a Index) -> Search<'a> {
        let search = index.search(self.radius());
        if self.grouped { search.grouped(&groups(&self.list)).unwrap() } else { search }
    }

    /// The distance in each part, if there is a distance.
    fn distances(&self, a: &Plain, b: &Plain) -> Option<Vec<u32>> {
        let is_wild = |letter: &&str| self.positions.wildcards.iter().any(|wild| wild == letter);
        let differing = |(a, b): (&Vec<&str>, &Vec<&str>)| {
            let differ = a.iter().zip(b).filter(|(a, b)| a != b && !is_wild(a) && !is_wild(b));
            (a.len() == b.len()).then(|| differ.count() as u32)
        };
        (!a.is_empty() && !b.is_empty()).then(|| a.iter().zip(b).map(differing).collect())?
    }

    /// The definition of neighbours.
    fn near(&self, a: &Entry, b: &Entry, resize: bool) -> Option<u32> {
        let drops = |long: &Plain, short: &Plain| {
            let without = |at| [&long[0][..at], &long[0][at + 1..]].concat();
            !long.is_empty()
                && !short.is_empty()
                && (0..long[0].len()).any(|at| without(at) == short[0])
        };
        if a.group != b.group || a.group == Groups::NONE {
            return None;
        } else if resize && (drops(&a.item, &b.item) || drops(&b.item, &a.item)) {
            return Some(1);
        }
        let each = self.distances(&a.item, &b.item)?;
        let total = each.iter().sum();
        let is_within = match self.limits[..] {
            [k] => total <= k,
            _ => each.iter().zip(&self.limits).all(|(distance, k)| distance <= k),
        };
        is_within.then_some(total)
    }

    /// The distance and number of each record that `query` finds, nearest first and in list order.
    fn found(&self, query: &Entry, own: Option<usize>, unique: bool, resize: bool) -> Vec<Found> {
        let takes_part = |at: &usize| match unique {
            true => {
                !self.list[..*at].contains(&self.list[*at])
                    && (own.is_none() || self.list[*at] != *query)
            }
            false => Some(*at) != own,
        };
        let hit = |at| Some((self.near(query, &self.list[at], resize)?, at as Record));
        let mut found: Vec<_> = (0..self.list.len()).filter(takes_part).filter_map(hit).collect();
        found.sort();
        found
    }
}

fn groups(entries: &[Entry]) -> Vec<u32> {
    entries.iter().map(|entry| entry.group).collect()
}

fn cases() -> impl Iterator<Item = Case> {
    (0..400).map(Case::new)
}

#[test]
fn distances_pairs_and_the_matrix() {
    for case in cases() {
        let (index, list) = (case.index(), &case.list);
        for (a, b) in list.iter().zip(&case.queries).filter(|(a, _)| !a.item.is_empty()) {
            let distance = case.positions.distance(&case.text(a), &case.text(b)).ok();
            assert_eq!(distance, case.distances(&a.item, &b.item).map(|each| each.iter().sum()));
        }
        let square: Vec<_> =
            list.iter().flat_map(|a| list.iter().map(|b| case.near(a, b, false))).collect();
        let mut cells = Vec::new();
        let keep = |some: &[Option<u32>]| {
            cells.extend_from_slice(some);
            Ok::<_, Error>(())
        };
        case.join(&index).matrix(|_, row, out| out.extend(row), keep).unwrap();
        assert!(cells == square, "{}", case.seed);

        let len = list.len() as Record;
        let pair = |(at, distance): (u32, Option<u32>)| {
            Some(Pair { a: at / len, b: at % len, distance: distance? })
        };
        let pairs: Vec<Pair> =
            (0..).zip(square).filter_map(pair).filter(|pair| pair.a < pair.b).collect();
        assert!(case.join(&index).pairs() == pairs, "{}", case.seed);
        assert_eq!(case.join(&index).count(), pairs.len() as u64, "{}", case.seed);
    }
}

#[test]
fn every_kind_of_query() {
    for case in cases() {
        let (index, random) = (case.index(), &mut Rng::with_seed(case.seed));
        let (items, numbers) = (case.items(&case.queries), groups(&case.queries));
        let ids: Texts = case.list.iter().map(|_| pick(random, &["x", "x", "x", "y"])).collect();
        let may_resize = case.positions.parts == 1 && case.positions.wildcards.is_empty();
        for (is_own, unique) in [(false, false), (false, true), (true, false), (true, true)] {
            let resize = may_resize && random.bool();
            let search = || {
                let search =
                    if unique { case.search(&index).unique() } else { case.search(&index) };
                if resize { search.resize().unwrap() } else { search }
            };
            let (entries, queries) = match (is_own, case.grouped) {
                (true, _) => (&case.list, Queries::own()),
                (_, true) => (&case.queries, Queries::grouped(&items, &numbers)),
                _ => (&case.queries, Queries::from(&items)),
            };
            let found = |unique| {
                let one = |(at, query)| case.found(query, is_own.then_some(at), unique, resize);
                entries.iter().enumerate().map(one).collect::<Vec<_>>()
            };
            let all = found(unique);
            let first = |n: usize| {
                let pairs = |(a, found): (Record, &Vec<Found>)| {
                    found
                        .iter()
                        .take(n)
                        .map(|&(distance, b)| Pair { a, b, distance })
                        .collect::<Vec<_>>()
                };
                (0..).zip(&all).flat_map(pairs).collect::<Vec<Pair>>()
            };
            for n in [0, 1, 2, 7, 70, 1000] {
                assert!(
                    search().top(n).columns(queries).unwrap().iter().eq(first(n)),
                    "{} {n}",
                    case.seed
                );
            }
            let mut pairs: Vec<Pair> = search().columns(queries).unwrap().iter().collect();
            assert!(pairs.is_sorted_by_key(|pair| (pair.a, pair.distance)));
            pairs.sort_by_key(|pair| (pair.a, pair.distance, pair.b));
            assert!(pairs == first(usize::MAX), "{}", case.seed);

            let entry = |&(_, record): &Found| &case.list[record as usize];
            for (count, found) in search().count(queries).unwrap().iter().zip(found(false)) {
                let (equal, others) = found.split_at(found.partition_point(|hit| hit.0 == 0));
                let distinct = (0..others.len())
                    .filter(|&at| !others[..at].iter().any(|hit| entry(hit) == entry(&others[at])));
                assert_eq!(
                    (count.neighbours, count.equal),
                    (distinct.count(), equal.len()),
                    "{}",
                    case.seed
                );
            }
            let best = |found: &[Found], is_same: &dyn Fn(&Found, &Found) -> bool| match found {
                [] => Best::None,
                [first, ..] if found.iter().any(|hit| hit.0 == first.0 && !is_same(hit, first)) => {
                    Best::Ambiguous(first.0)
                }
                &[(0, record), ..] => Best::Exact(record),
                &[(distance, record), ..] => Best::Corrected { record, distance },
            };
            let expected = all.iter().map(|found| best(found, &|a, b| entry(a) == entry(b)));
            assert!(search().best(queries).unwrap().into_iter().eq(expected), "{}", case.seed);
            if !unique {
                let id = |hit: &Found| &ids[hit.1 as usize];
                let expected = all
                    .iter()
                    .map(|found| best(found, &|a, b| entry(a) == entry(b) && id(a) == id(b)));
                let named = search().with_ids(&ids).unwrap().best(queries).unwrap();
                assert!(named.into_iter().eq(expected), "{}", case.seed);
            }
        }
    }
}

/// By record, its representative, as the definition of the greedy method finds it.
fn greedy(
    len: usize,
    scores: Option<&[f64]>,
    is_near: impl Fn(usize, usize) -> bool,
) -> Vec<Option<Record>> {
    let mut order: Vec<usize> = (0..len).filter(|&record| is_near(record, record)).collect();
    scores.inspect(|scores| order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a])));
    let (mut taken, mut chosen) = (Vec::new(), vec![None; len]);
    for record in order {
        let earliest = taken.iter().copied().find(|&other| is_near(record, other));
        taken.extend(earliest.is_none().then_some(record));
        chosen[record] = Some(earliest.unwrap_or(record) as Record);
    }
    chosen
}

fn representatives(join: &Join, len: usize) -> Vec<Option<Record>> {
    let clusters = join.clusters(Method::Greedy, None).unwrap();
    let chosen: Vec<_> =
        (0..len as Record).map(|at| Some(clusters.representative(clusters.of(at)?))).collect();
    let is_kept = |&at: &Record| chosen[at as usize].is_none_or(|chosen| chosen == at);
    assert!(clusters.kept().into_iter().eq((0..len as Record).filter(is_kept)));
    chosen
}

#[test]
fn greedy_clusters_follow_their_definition() {
    for case in cases() {
        let (index, list) = (case.index(), &case.list);
        let is_near = |a: usize, b: usize| case.near(&list[a], &list[b], false).is_some();
        let expected = greedy(list.len(), case.scores.as_deref(), is_near);
        assert_eq!(representatives(&case.join(&index), list.len()), expected, "{}", case.seed);
    }
}

#[test]
fn dense_greedy_clusters_do_too_and_later_records_change_no_earlier_label() {
    let mut random = Rng::with_seed(1);
    let codes: Vec<u64> = (0..6000).map(|_| random.u64(..1 << 14)).collect();
    let (index, start) = (
        Index::from_codes(codes.clone()).unwrap(),
        Index::from_codes(codes[..2500].to_vec()).unwrap(),
    );
    for k in 1..6 {
        let is_near = |a: usize, b: usize| (codes[a] ^ codes[b]).count_ones() <= k;
        assert!(representatives(&index.within(k), 6000) == greedy(6000, None, is_near), "{k}");
        let [all, earlier] =
            [&index, &start].map(|index| index.within(k).clusters(Method::Greedy, None).unwrap());
        assert!((0..2500).all(|record| all.of(record) == earlier.of(record)));
    }
}

#[test]
fn ladders_step_by_tokens_and_inside_parts() {
    let tokens = Spelling { unit: Unit::Token, ..Spelling::default() };
    let sounds = Index::from_items(
        ["K AE1 T", "CH AE1 T", "CH  AE1 P", "AE1 P"].into_iter().collect(),
        tokens,
    )
    .unwrap();
    assert_eq!(
        sounds.ladder("K AO1 T", "CH AE1 P").unwrap(),
        ["K AO1 T", "K AE1 T", "CH AE1 T", "CH  AE1 P"]
    );
    let resizing = sounds.solver(&Rules { resize: true, ..Rules::default() }).unwrap();
    assert_eq!(resizing.steps("K AE1 T", "AE1 P"), Ok(3));
    assert_eq!(tokens.changes("K AE1 T", "CH AE1 t"), [0..2, 7..8]);
    assert_eq!(tokens.distance("é x", "e\u{301} X"), Ok(1));

    let two = Positions { parts: 2, ..Positions::default() };
    let dual =
        Index::from_items(["AA+C", "AT+C", "A+TC", "AT+G"].into_iter().collect(), two).unwrap();
    assert_eq!(dual.ladder("TA+C", "AT+G").unwrap(), ["TA+C", "AA+C", "AT+C", "AT+G"]);
    assert_eq!(dual.ladder("AT+C", "A+TC"), Err(NoLadder::Unconnected));
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let index = |items: &[&str], positions| Index::from_items(items.iter().collect(), positions);
    let says = |error: Option<Error>, words: &str| {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(words)), "{error:?}");
    };
    let two = Positions { parts: 2, ..Positions::default() };
    let wild =
        |wildcard: &str| Positions { wildcards: vec![wildcard.into()], ..Positions::default() };
    says(index(&["A+C", "AC"], two.clone()).err(), "position 1 has 1 part where the items have 2");
    says(index(&["AC"], wild("NN")).err(), "\"NN\" is not one letter");
    says(Index::from_items(hamhop::Codes::from(vec![1]).into(), wild("N")).err(), "wildcards");

    let (dual, calls) = (index(&["A+C"], two).unwrap(), index(&["AN"], wild("n")).unwrap());
    let queries: Items = ["AC"].into_iter().collect();
    says(dual.search(1).best(&queries).err(), "query at position 0 has 1 part");
    says(dual.near("A+C+G", 1).err(), "3 parts");
    says(
        calls.within("1,1".parse::<Radius>().unwrap()).try_count().err(),
        "the radius has 2 parts",
    );
    says(dual.search(1).resize().err(), "several parts");
    says(calls.search(1).resize().err(), "wildcards");
    says(calls.solver(&Rules::default()).err(), "ladders cannot be combined with wildcards");
    says(NoLadder::optional(calls.ladder("AN", "AN")).err(), "wildcards");
    says(calls.longest_ladders(1).err(), "wildcards");
    says(calls.search(1).top(2).count(&queries).err(), "a count");
    says(calls.search(1).grouped(&[0]).unwrap().best(&queries).err(), "groups");
    says(calls.within(1).clusters(Method::Greedy, Some(&[1])).err(), "counts");
    says("1,1,1,1,1,1,1,1,1".parse::<Radius>().err(), "up to eight");
}
