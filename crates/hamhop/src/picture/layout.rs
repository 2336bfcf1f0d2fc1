//! Where the nodes and links of a diagram go.
//!
//! Layers stand side by side. When a row of them reaches the edge of the page, the ladder turns and
//! runs back along the next.

use super::Diagram;
use super::arrange::arrange;
use super::shapes::{MARGIN, PAGE_WIDTH, TILE_HEIGHT};

/// From one tile of a layer to the next.
const PITCH: f64 = TILE_HEIGHT + 12.0;
/// What is added to that between rows.
const ROW_GAP: f64 = 14.0;
/// The least and the most that a turn swings out beside the tiles.
const TIGHT_TURN: f64 = 12.0;
const TURN: f64 = 64.0;
const ARROW: f64 = 8.0;

/// The size of a diagram on the page, which is known without placing its nodes.
pub(super) struct Layout {
    pub width: f64,
    pub height: f64,
    tile_width: f64,
    /// From one layer to the next.
    stride: f64,
    layers_in_row: usize,
    /// By row, the height of its centre line.
    rows: Vec<f64>,
    tallest_row: f64,
}

/// Where a node is, and whether its row runs to the right (1) or to the left (-1).
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub x: f64,
    pub y: f64,
    heading: f64,
}

impl Layout {
    /// `sizes` are the numbers of nodes in the layers.
    pub fn new(sizes: &[usize], tile_width: f64) -> Self {
        let fullest = |sizes: &[usize]| sizes.iter().copied().max().unwrap_or(1) as f64;
        let stride = tile_width + 24.0 + 2.0 * fullest(sizes);
        let row_width = |layers: usize| (layers - 1) as f64 * stride + tile_width + 2.0 * MARGIN;

        let (layers_in_row, width) = if row_width(sizes.len()) <= PAGE_WIDTH {
            (sizes.len(), row_width(sizes.len()))
        } else {
            let most = 1 + ((PAGE_WIDTH - 2.0 * TURN - row_width(1)) / stride) as usize;
            // The same number of rows, evenly filled.
            let layers = sizes.len().div_ceil(sizes.len().div_ceil(most));
            (layers, row_width(layers) + 2.0 * TURN)
        };
        let (mut rows, mut bottom) = (Vec::new(), MARGIN - ROW_GAP);
        for row in sizes.chunks(layers_in_row) {
            let height = fullest(row) * PITCH;
            rows.push(bottom + ROW_GAP + height / 2.0);
            bottom += ROW_GAP + height;
        }
        let tallest_row = fullest(sizes) * PITCH + ROW_GAP;
        Layout { width, height: bottom, tile_width, stride, layers_in_row, rows, tallest_row }
    }

    /// Whether there is more than one row.
    pub fn is_folded(&self) -> bool {
        self.rows.len() > 1
    }

    /// By node, its spot. The rows are centred on `middle`.
    pub fn spots(&self, diagram: &Diagram, middle: f64) -> Vec<Spot> {
        let spot = |(place, &depth): (f64, &usize)| {
            let (row, along) = (depth / self.layers_in_row, depth % self.layers_in_row);
            let heading = if row % 2 == 0 { 1.0 } else { -1.0 };
            let from_middle = along as f64 - (self.layers_in_row - 1) as f64 / 2.0;
            // A row that runs back is also upside down, so the links of a turn nest.
            let x = middle + heading * from_middle * self.stride;
            Spot { x, y: self.rows[row] + heading * place * PITCH, heading }
        };
        arrange(diagram).into_iter().zip(&diagram.depths).map(spot).collect()
    }

    /// The curve from one tile to the next.
    pub fn link(&self, from: Spot, to: Spot) -> String {
        let (x1, y1) = (from.x + from.heading * self.tile_width / 2.0, from.y);
        let (x2, y2) = (self.entrance(to), to.y);
        let bend = if from.heading == to.heading {
            x1.midpoint(x2)
        } else {
            // Outer links swing wider. A curve gets three quarters of the way to its control points.
            let share = (y2 - y1) / (2.0 * self.tallest_row);
            x1 + from.heading * (TIGHT_TURN + share * (TURN - TIGHT_TURN)) / 0.75
        };
        format!(
            "<path d=\"M{x1:.1} {y1:.1}C{bend:.1} {y1:.1} {bend:.1} {y2:.1} {x2:.1} {y2:.1}\"/>\n"
        )
    }

    /// The head of an arrow into a tile.
    pub fn arrow(&self, to: Spot) -> String {
        let (x, y, back) = (self.entrance(to), to.y, to.heading * ARROW);
        format!("<path d=\"M{x:.1} {y:.1}l{} -5v10z\"/>\n", -back)
    }

    fn entrance(&self, spot: Spot) -> f64 {
        spot.x - spot.heading * self.tile_width / 2.0
    }
}
