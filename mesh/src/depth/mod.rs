//! The distance below the surface of the union of a model's bodies, as nested grids.
//!
//! A coarse grid covers the whole model. Where it is not accurate enough, a cell links to a *brick*:
//! a small grid of its own, whose cells may link on in turn. A brick takes its border from the cell
//! beside it wherever that has no brick, so the field is continuous.

mod accuracy;
mod block;
mod exposed;
mod pieces;
mod refine;
mod sample;
mod scattered;
mod sieves;
mod skin;
mod tree;

use std::fmt;
use std::sync::Arc;

use glam::{UVec3, Vec3, Vec3Swizzles, uvec3};
use rayon::prelude::*;

use crate::{Bounds, Cancelled, Model, Progress, places};
use block::Block;
use skin::{Ball, Skin};

/// About how many cells the coarse grid has, and the most along one side.
const COARSE_CELLS: f32 = 270_000.0;
const COARSE_SIDE: f32 = 500.7;
/// Outside the model the field levels off at this many coarse cells: a little over a cell's diagonal.
const OUTSIDE_CELLS: f32 = 1.8;
/// This many rows of nodes, along both Y and Z, are measured together.
const BEAM: u32 = 2;
const STAGE: &str = "Measuring depth";

/// Where the coarse grid lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthGrid {
    /// The position of node (0, 0, 0).
    pub origin: Vec3,
    pub spacing: f32,
    /// There is one more node than cells along each axis.
    pub cells: UVec3,
}

impl DepthGrid {
    fn around(bounds: Bounds) -> Self {
        let size = bounds.size();
        if !(size.is_finite() && size.max_element() > 0.0) {
            return Self { origin: Vec3::ZERO, spacing: 1.0, cells: UVec3::ONE };
        }
        let shape = size / size.max_element();
        let share = (shape.element_product() / COARSE_CELLS).cbrt().max(1.0 / COARSE_SIDE);
        let (cells, spacing) = ((shape / share).ceil() + 1.0, share * size.max_element());
        Self { origin: bounds.centre() - cells * spacing / 2.0, spacing, cells: cells.as_uvec3() }
    }

    fn block(&self) -> Block {
        Block { first: 0, cells: self.cells }
    }

    fn position(&self, at: Vec3) -> Vec3 {
        self.origin + at * self.spacing
    }
}

/// Depth in millimetres: positive inside the model, negative outside, and nowhere much steeper than 1.
///
/// Outside, it levels off about two coarse cells from the surface.
///
/// # Layout
///
/// [`values`](Self::values) holds the nodes of the coarse grid and then of each brick, X fastest. A
/// brick of `n` cells a side has all its `(n + 1)³` nodes. A cell goes by the index of its lowest node,
/// and its entry in [`links`](Self::links) is `first << 3 | n` if it has a brick that starts at node
/// `first`. It has none if the entry is 0 or lies beyond the end of `links`. Neither array is empty,
/// and each fits in a GPU binding of 128 MiB.
#[derive(Clone)]
pub struct DepthField {
    grid: DepthGrid,
    values: Vec<f32>,
    links: Vec<u32>,
    greatest: f32,
    tolerance: f32,
    /// Kept by the coarse field only, so that each new wall need not index the triangles again.
    skin: Option<Arc<Skin>>,
}

impl DepthField {
    /// The depth throughout the model, on a grid of about 65 cells a side.
    pub fn coarse(model: &Model, progress: &Progress) -> Result<Self, Cancelled> {
        let grid = DepthGrid::around(model.bounds);
        let nodes = grid.cells + 1;
        progress.begin(STAGE, nodes.z.div_ceil(BEAM) as usize);
        let skin = Skin::new(model, progress)?;
        let mut values = vec![0.0; nodes.element_product() as usize];
        let slab = (nodes.x * nodes.y) as usize;
        (values.par_chunks_mut(BEAM as usize * slab).enumerate()).try_for_each(|(i, slabs)| {
            for y in (0..nodes.y).step_by(BEAM as usize) {
                measure_beam(&skin, &grid, uvec3(0, y, i as u32 * BEAM), slabs);
            }
            progress.step()
        })?;
        Ok(Self { skin: Some(Arc::new(skin)), ..Self::without_bricks(grid, values) })
    }

    fn without_bricks(grid: DepthGrid, values: Vec<f32>) -> Self {
        let (links, greatest) = (vec![0; values.len()], greatest_of(&values));
        Self { grid, values, links, greatest, tolerance: worst_error(grid.spacing), skin: None }
    }

    pub fn grid(&self) -> DepthGrid {
        self.grid
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn links(&self) -> &[u32] {
        &self.links
    }

    /// The greatest depth that the field reads anywhere.
    pub fn greatest(&self) -> f32 {
        self.greatest
    }

    /// Whether any cell has a brick.
    pub fn is_refined(&self) -> bool {
        self.values.len() > (self.grid.cells + 1).element_product() as usize
    }

    /// How much too deep the field may read at the wall that it was refined for, or anywhere if it is coarse.
    pub fn tolerance(&self) -> f32 {
        self.tolerance
    }
}

impl fmt::Debug for DepthField {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("DepthField");
        fields.field("grid", &self.grid).field("nodes", &self.values.len()).finish_non_exhaustive()
    }
}

/// Measures a few rows side by side, from the node `first` on, into the slabs that start at its height.
fn measure_beam(skin: &Skin, grid: &DepthGrid, first: UVec3, slabs: &mut [f32]) {
    let size = (grid.cells + 1 - first).min(uvec3(u32::MAX, BEAM, BEAM));
    let nodes = || places(size.yzx()).map(|place| first + place.zxy());
    let points: Vec<_> = nodes().map(|node| grid.position(node.as_vec3())).collect();
    // The grid starts outside the model, so the node before it is well over a cell away.
    let mut balls = vec![Ball { centre: points[0] - Vec3::X * grid.spacing, depth: -1.4 * grid.spacing }];
    let limit = OUTSIDE_CELLS * grid.spacing;
    skin.measure(&points, limit, &mut balls);
    // Only now is it known which of the far nodes are inside, and so worth a long search.
    let deep: Vec<_> = balls.iter().filter(|ball| ball.depth == limit).map(|ball| ball.centre).collect();
    let mut depths = skin.distances(&deep, f32::INFINITY);
    for (node, ball) in nodes().zip(&balls[1..]) {
        let deeper = if ball.depth == limit { depths.next() } else { None };
        slabs[grid.block().node(node - first * UVec3::Z)] = deeper.unwrap_or(ball.depth);
    }
}

fn greatest_of(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

/// No distance strays further than half a diagonal from its interpolation across a cell.
fn worst_error(spacing: f32) -> f32 {
    spacing * 3_f32.sqrt() / 2.0
}
