//! Adds bricks to the coarse grid, one level at a time.
//!
//! A node is measured once, by the brick that has it on no high face, and only if every cell around it
//! has a brick. Any other node lies on a cell without one, and takes that cell's interpolated value.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use glam::{IVec3, UVec3, Vec3, uvec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::accuracy::{Accuracy, bend};
use super::block::{Block, Corners};
use super::skin::{Ball, Skin};
use super::{DepthField, DepthGrid, STAGE, greatest_of, worst_error};
use crate::{Cancelled, Model, Progress, places};

/// The most cells along a brick's side.
const MAX_SIDE: u32 = 4;
/// The most nodes in a field.
const MAX_NODES: usize = 24_000_000;

/// A cell that gets a brick.
struct Cell {
    /// Counted from the grid's origin, in cells of its own level.
    at: IVec3,
    node: usize,
    corners: Corners,
}

/// The bricks of one level.
struct Level {
    cells: Vec<Cell>,
    /// The side of those cells, in coarse cells.
    scale: f32,
    /// The first brick. The others follow it.
    first: Block,
}

impl Level {
    fn side(&self) -> u32 {
        self.first.cells.x
    }

    fn brick(&self, index: usize) -> Block {
        Block { first: self.first.first + (index * nodes_in(self.side())) as u32, ..self.first }
    }

    /// A brick whose nodes are numbered from 0.
    fn local(&self) -> Block {
        Block { first: 0, ..self.first }
    }

    /// Fills a cell's brick. `below` says which of the cells that share its lowest corner have bricks.
    fn measure(
        &self,
        skin: &Skin,
        grid: &DepthGrid,
        cell: &Cell,
        below: [bool; 8],
        brick: &mut [f32],
        scratch: &mut Scratch,
    ) {
        let (local, side) = (self.local(), self.side() as f32);
        let position = |within: Vec3| grid.position((cell.at.as_vec3() + within) * self.scale);
        for (value, node) in brick.iter_mut().zip(places(local.cells + 1)) {
            *value = cell.corners.interpolate(node.as_vec3() / side);
        }
        let surrounded: [bool; 8] =
            std::array::from_fn(|low_faces| (0..8).all(|step| step & !low_faces != 0 || below[step]));
        let Scratch { nodes, points, balls } = scratch;
        nodes.clear();
        nodes.extend(
            places(local.cells).filter(|node| surrounded[node.cmpeq(UVec3::ZERO).bitmask() as usize]),
        );
        points.clear();
        points.extend(nodes.iter().map(|node| position(node.as_vec3() / side)));

        let middle = Vec3::splat(0.5);
        let sure_depth = cell.corners.interpolate(middle) - worst_error(grid.spacing);
        balls.clear();
        balls.extend((sure_depth > 0.0).then(|| Ball { centre: position(middle), depth: sure_depth }));
        skin.measure(points, f32::INFINITY, balls);
        for (&node, ball) in nodes.iter().rev().zip(balls.iter().rev()) {
            brick[local.node(node)] = ball.depth;
        }
    }
}

#[derive(Default)]
struct Scratch {
    nodes: Vec<UVec3>,
    points: Vec<Vec3>,
    balls: Vec<Ball>,
}

impl DepthField {
    /// A field that is accurate where the depth is within `depths`, whose start is the wall.
    ///
    /// At the wall it reads too deep by at most 1.33% of the wall or 1/20,000 of the model's size,
    /// whichever is more. It reads as little too shallow, except at creases. Deeper in the range, the
    /// error may grow by a tenth of the extra depth. A field has at most 24 million nodes. If that is too
    /// few, the most bent cells get them, and [`tolerance`](Self::tolerance) grows. With no wall, nothing
    /// is refined.
    pub fn refined(&self, model: &Model, depths: Range<f32>, progress: &Progress) -> Result<Self, Cancelled> {
        let count = (self.grid.cells + 1).element_product() as usize;
        let mut field = Self::without_bricks(self.grid, self.values[..count].to_vec());
        if depths.start > 0.0 {
            let skin = self.skin.clone().map_or_else(|| Skin::new(model, progress).map(Arc::new), Ok)?;
            field.add_levels(&skin, &Accuracy::new(depths, model.bounds.size().max_element()), progress)?;
            field.greatest = greatest_of(&field.values);
        }
        Ok(field)
    }

    fn add_levels(&mut self, skin: &Skin, accuracy: &Accuracy, progress: &Progress) -> Result<(), Cancelled> {
        self.tolerance = accuracy.tolerance;
        let mut above: Option<Level> = None;
        let mut scale = 1.0;
        while let Some(side) = next_side(self.grid.spacing * scale / accuracy.finest_spacing()) {
            let spacing = self.grid.spacing * scale;
            let mut cells = self.choose_cells(above.as_ref(), |at, corners| {
                let centre = self.grid.position((at.as_vec3() + 0.5) * scale);
                progress.check().is_ok()
                    && accuracy.needs_brick(skin, centre, spacing, corners, spacing / side as f32)
            });
            progress.check()?;
            // A third of the room is left for the finer levels, where the sharpest edges need it.
            let room = (MAX_NODES - self.values.len()) * 2 / 3 / nodes_in(side);
            if cells.len() > room {
                cells.select_nth_unstable_by_key(room, |cell| Reverse(bend(cell.corners, spacing).to_bits()));
                cells.truncate(room);
                cells.par_sort_unstable_by_key(|cell| cell.node);
                self.tolerance = self.tolerance.max(accuracy.error_of(spacing));
            }
            if cells.is_empty() {
                break;
            }
            let first = Block { first: self.values.len() as u32, cells: UVec3::splat(side) };
            self.add_bricks(skin, above.insert(Level { cells, scale, first }), progress)?;
            scale /= side as f32;
        }
        Ok(())
    }

    /// Picks from the cells of a level's bricks, or else of the coarse grid.
    fn choose_cells(
        &self,
        level: Option<&Level>,
        needed: impl Fn(IVec3, Corners) -> bool + Sync,
    ) -> Vec<Cell> {
        let choose = |block: Block, first: IVec3, cell: UVec3| {
            let (at, node) = (first + cell.as_ivec3(), block.node(cell));
            let corners = Corners::of(&self.values, block, node);
            needed(at, corners).then_some(Cell { at, node, corners })
        };
        match level {
            None => (0..self.grid.cells.z)
                .into_par_iter()
                .flat_map_iter(|z| places(self.grid.cells.with_z(1)).map(move |cell| cell.with_z(z)))
                .filter_map(|cell| choose(self.grid.block(), IVec3::ZERO, cell))
                .collect(),
            Some(level) => (level.cells.par_iter().enumerate())
                .flat_map_iter(|(i, parent)| {
                    let (brick, first) = (level.brick(i), parent.at * level.side() as i32);
                    places(brick.cells).filter_map(move |cell| choose(brick, first, cell))
                })
                .collect(),
        }
    }

    fn add_bricks(&mut self, skin: &Skin, level: &Level, progress: &Progress) -> Result<(), Cancelled> {
        progress.begin(STAGE, level.cells.len());
        let index: FxHashMap<IVec3, usize> = level.cells.iter().map(|cell| cell.at).zip(0..).collect();
        let (nodes, start) = (nodes_in(level.side()), self.values.len());
        self.links.resize(start, 0);
        self.values.resize(start + level.cells.len() * nodes, 0.0);
        let bricks = self.values[start..].par_chunks_mut(nodes).zip(&level.cells);
        bricks.try_for_each_init(Scratch::default, |scratch, (brick, cell)| {
            let below = NEIGHBOURS.map(|step| index.contains_key(&(cell.at - step.as_ivec3())));
            level.measure(skin, &self.grid, cell, below, brick, scratch);
            progress.step()
        })?;

        let (local, side) = (level.local(), level.side());
        let shared: Vec<_> = (places(local.cells + 1).filter(|node| node.max_element() == side))
            .map(|node| (local.node(node), node.cmpeq(local.cells).bitmask(), local.node(node % side)))
            .collect();
        for (i, cell) in level.cells.iter().enumerate() {
            self.links[cell.node] = level.brick(i).link();
            let owners = NEIGHBOURS.map(|step| index.get(&(cell.at + step.as_ivec3())));
            let bricks = &mut self.values[start..];
            for &(node, high_faces, owners_node) in &shared {
                if let Some(owner) = owners[high_faces as usize] {
                    bricks[i * nodes + node] = bricks[owner * nodes + owners_node];
                }
            }
        }
        Ok(())
    }
}

/// The steps to the cells that share a corner, indexed by one bit for each axis.
const NEIGHBOURS: [UVec3; 8] = [
    uvec3(0, 0, 0),
    uvec3(1, 0, 0),
    uvec3(0, 1, 0),
    uvec3(1, 1, 0),
    uvec3(0, 0, 1),
    uvec3(1, 0, 1),
    uvec3(0, 1, 1),
    uvec3(1, 1, 1),
];

/// The side of the next level's bricks when cells are `excess` times too wide.
///
/// Halving comes first, which gives each cell many chances to stop, and keeps the last level near the wall.
fn next_side(excess: f32) -> Option<u32> {
    (excess > 1.0).then(|| if excess > MAX_SIDE as f32 { 2 } else { excess.ceil() as u32 })
}

fn nodes_in(side: u32) -> usize {
    (side as usize + 1).pow(3)
}
