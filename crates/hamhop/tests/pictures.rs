//! What a picture of ladders shows, and that it fits a page.

use hamhop::{Index, Rules, Spelling, Unit};
use roxmltree::{Document, Node};

fn svg(items: &[String], from: &str, to: &str) -> String {
    let index = Index::new(items).unwrap();
    index.solver(&Rules::default()).unwrap().ladders(from, to).unwrap().svg()
}

/// Each text of the picture, with its marked letters in brackets. Also checks that every tile is on
/// the page, and that none covers another.
fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let number = |node: Node, name| node.attribute(name).unwrap().parse::<f64>().unwrap();
    let [width, height] = ["width", "height"].map(|name| number(document.root_element(), name));
    assert!(width <= 980.0 && height <= 1386.0, "{width} by {height}");

    let named = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    let tiles: Vec<[f64; 4]> = named("rect")
        .map(|tile| ["x", "y", "width", "height"].map(|at| number(tile, at)))
        .collect();
    for (at, &[x, y, wide, high]) in tiles.iter().enumerate() {
        assert!(x >= 0.0 && y >= 0.0 && x + wide <= width && y + high <= height);
        let covers = |other: &[f64; 4]| (other[0] - x).abs() < wide && (other[1] - y).abs() < high;
        assert!(!tiles[..at].iter().any(covers));
    }
    let piece = |node: Node| match node.is_text() {
        true => node.text().unwrap().to_owned(),
        false => format!("[{}]", node.text().unwrap()),
    };
    named("text").map(|text| text.children().map(piece).collect()).collect()
}

fn letter(number: usize) -> char {
    char::from_u32(0x20000 + number as u32).unwrap()
}

/// Items of two letters and `padding`, each a neighbour of only the one before and the one after.
fn chain(steps: usize, padding: &str) -> Vec<String> {
    (0..=steps).map(|at| format!("{}{}{padding}", letter(at / 2), letter(at.div_ceil(2)))).collect()
}

#[test]
fn a_word_marks_the_letter_of_each_way_into_it() {
    let words = ["cot", "cag", "cog", "dog"].map(String::from);
    assert_eq!(
        texts(&svg(&words, "cat", "dog")),
        ["cat", "ca[g]", "c[o]t", "c[o][g]", "[d]og", "All 2 shortest ladders, 3 steps each"]
    );
}

#[test]
fn a_token_is_marked_whole() {
    let tokens = Spelling { unit: Unit::Token, ..Spelling::default() };
    let index = Index::from_items(["K OW1 T"].into_iter().collect(), tokens).unwrap();
    let ladders = index.solver(&Rules::default()).unwrap().ladders("K AE1 T", "K OW1 T").unwrap();
    assert_eq!(texts(&ladders.svg())[1], "K [O][W][1] T");
}

#[test]
fn a_long_ladder_folds_to_fit_a_page() {
    for (steps, padding) in [(0, 0), (1, 0), (11, 0), (12, 0), (52, 5), (200, 0), (20, 100)] {
        let items = chain(steps, &"가".repeat(padding));
        let texts = texts(&svg(&items, &items[0], &items[steps]));
        assert_eq!(texts.len(), steps + 2);
        assert!(texts[steps + 1].starts_with("The one shortest ladder"));
    }
}

#[test]
fn a_ladder_too_long_for_a_page_loses_its_middle() {
    for (steps, padding) in [(60_000, 0), (400, 0), (30, 100)] {
        let items = chain(steps, &"가".repeat(padding));
        let texts = texts(&svg(&items, &items[0], &items[steps]));
        let (caption, tiles) = texts.split_last().unwrap();
        let kept = tiles.len() / 2;
        assert_eq!(tiles[kept], "…");
        assert!(tiles[2 * kept].replace(['[', ']'], "").starts_with(&items[steps][..8]));
        assert_eq!(
            *caption,
            format!("Showing the first and last {kept} items of a shortest ladder, {steps} steps")
        );
    }
}

#[test]
fn ladders_both_many_and_long_are_thinned_to_fit() {
    // The first two letters move on in either order, then the last two, and so on.
    let (mut now, mut items) = ([0; 4], Vec::new());
    let mut add = |item: [usize; 4]| items.push(String::from_iter(item.map(letter)));
    add(now);
    for pair in [[0, 1], [2, 3]].repeat(30) {
        for at in pair {
            let mut halfway = now;
            halfway[at] += 1;
            add(halfway);
        }
        pair.into_iter().for_each(|at| now[at] += 1);
        add(now);
    }
    let texts = texts(&svg(&items, &items[0], items.last().unwrap()));
    assert_eq!(texts[121..], ["Showing 1 of about 1.15e18 shortest ladders, 120 steps each"]);
}

#[test]
fn without_a_ladder_the_picture_shows_what_each_end_reaches() {
    let picture = |items: &[String], from: &str, to: &str| {
        let index = Index::new(items).unwrap();
        texts(&index.solver(&Rules::default()).unwrap().explain(from, to).unwrap().svg()).join("|")
    };
    assert_eq!(
        picture(&["c<t", "elk"].map(String::from), "cat", "elk"),
        "The start reaches 1 other item|0 steps|cat|1 step|c<t|\
         The target is reached from 0 other items|0 steps|elk|No ladder joins them"
    );
    let mut items = chain(30, "");
    items.extend(('가'..='갛').map(|letter| format!("a{letter}")));
    let large = picture(&items, &items[0], "a가");
    assert!(
        large.contains("and so on, up to 30 steps") && large.contains("and 17 more"),
        "{large}"
    );
}
