//! A diagram in the language of Graphviz.

use super::{Diagram, printable};

pub(crate) fn dot(diagram: &Diagram) -> String {
    const BOLD: &str = "color=\"#d9730d\", penwidth=2";
    let mut dot =
        String::from("digraph ladders {\n  rankdir=LR;\n  node [shape=box, style=rounded];\n");
    for node in diagram.nodes() {
        let style = if diagram.is_chosen(node) { format!(", {BOLD}") } else { String::new() };
        dot += &format!("  {node} [label=\"{}\"{style}];\n", escape(diagram.label(node)));
    }
    for (from, to) in diagram.links() {
        let style =
            if diagram.is_chosen_link(from, to) { format!(" [{BOLD}]") } else { String::new() };
        dot += &format!("  {from} -> {to}{style};\n");
    }
    dot + "}\n"
}

/// Graphviz reads backslash sequences and HTML entities even in a quoted label.
fn escape(label: &str) -> String {
    label
        .chars()
        .map(printable)
        .collect::<String>()
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}
