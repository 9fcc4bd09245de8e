//! A pattern as a quadtree: a square is made of four quarters, and equal squares are stored once.
//!
//! A few nodes can describe more cells than any computer can visit. So each node stores its bounding
//! box, which comes from the boxes of its quarters, and measuring a tree visits no cells.

use super::bounds::{Bounds, Run};
use crate::life::{Error, Grid};

/// A node of level `n` is a square with a side of 2ⁿ cells. Up to this level, it is a [`Bitmap`].
pub const BITMAP_LEVEL: u32 = 3;
/// The highest level that has a bounding box. Its coordinates, and sums of them, fit an `i64`.
const MEASURED_LEVEL: u32 = 60;
/// The most nodes in a tree. They take about 600 MB.
const MAX_NODES: usize = 8_000_000;

/// Up to 8×8 cells: cell (`x`, `y`) is bit `x` of byte `y`.
pub type Bitmap = [u8; 8];

/// Nodes are numbered from 1, in the order in which they were added.
pub type NodeNumber = u32;
/// The number that stands for an empty square of any level.
const EMPTY: NodeNumber = 0;

/// The column and row of each quarter: top left, top right, bottom left, bottom right.
pub const QUARTERS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

#[derive(Clone, Copy, Debug)]
enum Content {
    Empty,
    Bitmap(Bitmap),
    Quarters([NodeNumber; 4]),
}

#[derive(Clone, Copy, Debug)]
struct Node {
    level: u32,
    content: Content,
    /// From the node's top left corner. It is left empty above [`MEASURED_LEVEL`].
    bounds: Bounds,
}

impl Node {
    fn empty(level: u32) -> Self {
        Self { level, content: Content::Empty, bounds: Bounds::default() }
    }

    fn from_bitmap(level: u32, bitmap: Bitmap) -> Self {
        if bitmap == Bitmap::default() {
            return Self::empty(level);
        }
        let mut bounds = Bounds::default();
        for (y, row) in (0..).zip(bitmap).filter(|&(_, row)| row != 0) {
            let first = i64::from(row.trailing_zeros());
            let last = i64::from(row.ilog2());
            bounds.include(Run { x: first, y, length: last - first + 1 });
        }
        Self { level, content: Content::Bitmap(bitmap), bounds }
    }

    fn is_empty(&self) -> bool {
        matches!(self.content, Content::Empty)
    }
}

/// The nodes of a tree that is being read. Quarters come before the squares that they are part of.
#[derive(Clone, Debug)]
pub struct Nodes(Vec<Node>);

impl Nodes {
    pub fn new() -> Self {
        Self(vec![Node::empty(0)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.len() == 1
    }

    pub fn add_bitmap(&mut self, level: u32, bitmap: Bitmap) -> Result<(), Error> {
        self.add(Node::from_bitmap(level, bitmap))
    }

    /// Adds a square of level 2 or higher.
    pub fn add_square(&mut self, level: u32, quarters: [NodeNumber; 4]) -> Result<(), Error> {
        for number in quarters.into_iter().filter(|&number| number != EMPTY) {
            let Some(quarter) = self.0.get(number as usize) else {
                return Err(Error::new(format!("node {number} is used before it is defined")));
            };
            if quarter.level != level - 1 {
                return Err(Error::new(format!(
                    "node {number} has level {}, so it cannot be a quarter of a node of level {level}",
                    quarter.level
                )));
            }
        }
        self.add(self.join(level, quarters))
    }

    /// Makes the last node the root.
    pub fn into_tree(self) -> Result<Quadtree, Error> {
        let (&last, others) = self.0.split_last().expect("the empty node is always there");
        if others.iter().any(|node| node.level >= last.level) {
            return Err(Error::new(
                "the last node must be larger than all the others; the file may be incomplete",
            ));
        }
        let root = match last.content {
            Content::Empty => Node::empty(1),
            Content::Quarters(mut quarters) if last.level > MEASURED_LEVEL => {
                for _ in MEASURED_LEVEL..last.level {
                    quarters = self.crop(quarters).ok_or_else(|| {
                        let power = MEASURED_LEVEL - 1;
                        Error::new(format!(
                            "the pattern is over 2^{power} cells across, and no grid can hold it"
                        ))
                    })?;
                }
                self.join(MEASURED_LEVEL, quarters)
            }
            _ => last,
        };
        Ok(Quadtree { nodes: self, root })
    }

    fn add(&mut self, node: Node) -> Result<(), Error> {
        if self.0.len() > MAX_NODES {
            return Err(Error::new(format!("the file is past the limit of {MAX_NODES} nodes")));
        }
        self.0.push(node);
        Ok(())
    }

    fn get(&self, number: NodeNumber) -> &Node {
        &self.0[number as usize]
    }

    fn join(&self, level: u32, quarters: [NodeNumber; 4]) -> Node {
        let nodes = quarters.map(|number| self.get(number));
        if nodes.iter().all(|node| node.is_empty()) {
            return Node::empty(level);
        }
        if level <= BITMAP_LEVEL {
            return Node::from_bitmap(level, join_bitmaps(level, nodes));
        }
        let mut bounds = Bounds::default();
        if level <= MEASURED_LEVEL {
            for (node, offset) in nodes.into_iter().zip(quarter_offsets(level)) {
                bounds.include_box(node.bounds.moved(offset));
            }
        }
        Node { level, content: Content::Quarters(quarters), bounds }
    }

    /// The quarters of a square of half the side that has all the live cells, if there is one.
    fn crop(&self, quarters: [NodeNumber; 4]) -> Option<[NodeNumber; 4]> {
        // The quarters of the quarters make a table of 4×4 nodes, from which we choose 2×2.
        let at = |x: usize, y: usize| match self.get(quarters[y / 2 * 2 + x / 2]).content {
            Content::Quarters(inner) => inner[y % 2 * 2 + x % 2],
            _ => EMPTY,
        };
        let is_empty = |x, y| self.get(at(x, y)).is_empty();
        let left = pair_to_keep(|x| (0..4).all(|y| is_empty(x, y)))?;
        let top = pair_to_keep(|y| (0..4).all(|x| is_empty(x, y)))?;
        Some(QUARTERS.map(|(x, y)| at(left + x, top + y)))
    }
}

/// Of four rows or columns, the first of two neighbours outside which all is empty. The middle pair
/// is tried first, so that a pattern near the origin keeps its coordinates.
fn pair_to_keep(is_empty: impl Fn(usize) -> bool) -> Option<usize> {
    [1, 0, 2].into_iter().find(|&first| (0..first).chain(first + 2..4).all(&is_empty))
}

fn join_bitmaps(level: u32, quarters: [&Node; 4]) -> Bitmap {
    let mut joined = Bitmap::default();
    for (quarter, (x, y)) in quarters.into_iter().zip(quarter_offsets(level)) {
        if let Content::Bitmap(bitmap) = quarter.content {
            for (joined_row, row) in joined[y as usize..].iter_mut().zip(bitmap) {
                *joined_row |= row << x;
            }
        }
    }
    joined
}

/// Where each quarter lies in a node of this level.
fn quarter_offsets(level: u32) -> [(i64, i64); 4] {
    let half = 1_i64 << (level - 1);
    QUARTERS.map(|(x, y)| (x as i64 * half, y as i64 * half))
}

/// A complete tree.
#[derive(Clone, Debug)]
pub struct Quadtree {
    nodes: Nodes,
    root: Node,
}

impl Quadtree {
    pub fn bounds(&self) -> Bounds {
        self.root.bounds.moved(self.corner())
    }

    /// Adds the live cells to a grid, which must hold the bounding box once that is moved by
    /// (`dx`, `dy`). Empty nodes are skipped, so the work is limited by the size of the box.
    pub fn draw(&self, grid: &mut Grid, (dx, dy): (i64, i64)) {
        let (left, top) = self.corner();
        self.draw_node(&self.root, grid, left + dx, top + dy);
    }

    /// The root's top left cell. The format puts (0, 1) at the top left of the last quarter.
    fn corner(&self) -> (i64, i64) {
        let half = 1_i64 << (self.root.level - 1);
        (-half, 1 - half)
    }

    fn draw_node(&self, node: &Node, grid: &mut Grid, left: i64, top: i64) {
        match node.content {
            Content::Empty => {}
            Content::Bitmap(bitmap) => {
                for (y, row) in (top..).zip(bitmap).filter(|&(_, row)| row != 0) {
                    // The dead cells before the first live one may lie outside the grid.
                    let dead = row.trailing_zeros();
                    grid.add_cells((left + i64::from(dead)) as usize, y as usize, row >> dead);
                }
            }
            Content::Quarters(quarters) => {
                for (number, (x, y)) in quarters.into_iter().zip(quarter_offsets(node.level)) {
                    self.draw_node(self.nodes.get(number), grid, left + x, top + y);
                }
            }
        }
    }
}
