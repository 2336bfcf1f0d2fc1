//! Every step between items, kept in memory.

use super::Step;
use super::resize::Resizer;
use crate::lists::Lists;
use crate::search::{Edge, Space, repeats};
use crate::work;

/// With more edges an item than this, one-letter steps are kept as cliques.
const DENSE: usize = 12;
/// Longer steps have no cliques. This many of their edges are kept even when they are dense.
const MOST_EDGES: usize = 1 << 25;
/// A clique up to this size takes no more room as edges.
const SMALL_CLIQUE: usize = 3;

/// The graph, as edges and as cliques. Items that agree outside one position are all neighbours,
/// and as a clique they take room, and time to visit, in proportion to their number.
#[derive(Debug, Default)]
pub(super) struct Stored {
    /// By item, its neighbours outside its cliques.
    pub edges: Lists,
    /// By item, its cliques.
    pub cliques: Lists,
    /// By clique, its items.
    pub members: Lists,
}

impl Stored {
    /// The graph of `step`, unless it has too many edges.
    pub fn new(space: &Space, step: Step) -> Option<Self> {
        let dense = DENSE * space.len();
        let mut stored = Stored::default();
        let mut edges = match edges_up_to(
            space,
            step.k,
            if step.k == 1 { dense } else { dense.max(MOST_EDGES) },
        ) {
            Some(edges) => edges,
            None if step.k == 1 => stored.find_cliques(space)?,
            None => return None,
        };
        if step.resize {
            edges.extend(
                work::map(work::ranges(space.len(), 1 << 12), |items| {
                    let (mut resizer, mut shorter) = (Resizer::new(space), Vec::new());
                    let mut edges = Vec::new();
                    for item in items.map(|item| item as u32) {
                        let query = space.query(item);
                        resizer.shorter(&space.rows(query.class).layout, query.row, &mut shorter);
                        edges.extend(shorter.drain(..).map(|other| (item, other)));
                    }
                    edges
                })
                .into_iter()
                .flatten(),
            );
        }
        u32::try_from(2 * edges.len()).ok()?;
        stored.edges = Lists::group(space.len(), edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        Some(stored)
    }

    /// Keeps the large cliques, and returns the edges of the small ones, unless even so they are
    /// too many.
    fn find_cliques(&mut self, space: &Space) -> Option<Vec<(u32, u32)>> {
        let (mut edges, mut memberships, mut cliques) = (Vec::new(), Vec::new(), 0);
        for class in 0..space.classes() {
            let (rows, items) = (space.rows(class), space.items(class));
            let mut varying = vec![0; rows.layout.width];
            for row in rows.iter() {
                varying
                    .iter_mut()
                    .zip(row)
                    .zip(rows.row(0))
                    .for_each(|((any, a), b)| *any |= a ^ b);
            }
            let fields = (0..rows.layout.length).map(|position| rows.layout.field(position));
            for (word, field) in fields.filter(|&(word, field)| varying[word] & field != 0) {
                let mut others = varying.clone();
                others[word] &= !field;
                let Some(firsts) = repeats(rows, &others) else { continue };
                for clique in
                    Lists::group(rows.len(), firsts.iter().copied().zip(items.clone())).iter()
                {
                    if clique.len() > SMALL_CLIQUE {
                        memberships.extend(clique.iter().map(|&item| (cliques, item)));
                        cliques += 1;
                    } else {
                        edges.extend(
                            (1..clique.len())
                                .flat_map(|b| (0..b).map(move |a| (clique[a], clique[b]))),
                        );
                    }
                }
            }
        }
        u32::try_from(memberships.len()).ok()?;
        self.cliques =
            Lists::group(space.len(), memberships.iter().map(|&(clique, item)| (item, clique)));
        self.members = Lists::group(cliques as usize, memberships.iter().copied());
        Some(edges)
    }
}

/// All edges at radius `k`, unless there are more than `most`.
fn edges_up_to(space: &Space, k: usize, most: usize) -> Option<Vec<(u32, u32)>> {
    let mut all = Vec::new();
    let joined = space.join(
        k.into(),
        |edges, outbox| {
            outbox.extend(edges.iter().map(|&Edge { a, b, .. }| (a, b)));
            Ok(())
        },
        |edges| {
            all.append(edges);
            if all.len() <= most { Ok(()) } else { Err(()) }
        },
    );
    joined.ok().map(|()| all)
}
