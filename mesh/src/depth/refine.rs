//! Adds bricks to the coarse grid, one level at a time.
//!
//! A node is measured once, by the brick that has it on no high face, and only if every cell around it
//! has a brick. Any other node lies on a cell without one, and takes that cell's interpolated value.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec3, UVec3, Vec3, uvec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::accuracy::Accuracy;
use super::sample::{Block, Corners};
use super::skin::{Ball, Skin};
use super::{DepthField, OUTSIDE_CELLS, STAGE, greatest_of, worst_error};
use crate::{Cancelled, Model, Progress};

/// The most cells along a brick's side.
const MAX_SIDE: u32 = 4;
/// The most nodes in a field: 96 MiB.
const MAX_NODES: usize = 24 << 20;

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
}

impl DepthField {
    /// A field that is accurate where the depth is within `depths`, whose start is the wall.
    ///
    /// At the wall it reads too deep by at most 1.33% of the wall or 1/20,000 of the model's size,
    /// whichever is more. It reads as little too shallow, except at creases. Deeper in the range, the
    /// error may grow by a tenth of the extra depth. Should that take over 24 million nodes, the field
    /// is coarser, and [`tolerance`](Self::tolerance) says by how much. With no wall, nothing is refined.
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
        let mut above: Option<Level> = None;
        let mut scale = 1.0;
        while let Some(wanted) = next_side(self.grid.spacing * scale / accuracy.finest_spacing()) {
            let spacing = self.grid.spacing * scale;
            let choose = |block: Block, first: IVec3, cell: UVec3| {
                let (at, node) = (first + cell.as_ivec3(), block.node(cell));
                let centre = self.grid.position((at.as_vec3() + 0.5) * scale);
                let corners = Corners::of(&self.values, block, node);
                let needed = progress.check().is_ok()
                    && accuracy.needs_brick(skin, centre, spacing, corners, spacing / wanted as f32);
                needed.then_some(Cell { at, node, corners })
            };
            let cells: Vec<_> = match &above {
                None => (0..self.grid.cells.z)
                    .into_par_iter()
                    .flat_map_iter(|z| places(self.grid.cells.with_z(1)).map(move |cell| cell.with_z(z)))
                    .filter_map(|cell| choose(self.root(), IVec3::ZERO, cell))
                    .collect(),
                Some(level) => (level.cells.par_iter().enumerate())
                    .flat_map_iter(|(i, parent)| {
                        let (brick, first) = (level.brick(i), parent.at * level.side() as i32);
                        places(brick.cells).filter_map(move |cell| choose(brick, first, cell))
                    })
                    .collect(),
            };
            progress.check()?;
            if cells.is_empty() {
                break;
            }
            let fits = |&side: &u32| self.values.len() + cells.len() * nodes_in(side) <= MAX_NODES;
            let Some(side) = (2..=wanted).rev().find(fits) else {
                self.tolerance = accuracy.error_of(spacing);
                return Ok(());
            };
            let first = Block { first: self.values.len() as u32, cells: UVec3::splat(side) };
            self.add_bricks(skin, above.insert(Level { cells, scale, first }), progress)?;
            scale /= side as f32;
        }
        self.tolerance = accuracy.tolerance;
        Ok(())
    }

    fn add_bricks(&mut self, skin: &Skin, level: &Level, progress: &Progress) -> Result<(), Cancelled> {
        progress.begin(STAGE, level.cells.len());
        let (side, nodes, start) = (level.side(), nodes_in(level.side()), self.values.len());
        let index: FxHashMap<IVec3, usize> = level.cells.iter().map(|cell| cell.at).zip(0..).collect();
        let local = Block { first: 0, ..level.first };
        let grid = self.grid;
        self.links.resize(start, 0);
        self.values.resize(start + level.cells.len() * nodes, 0.0);

        let bricks = self.values[start..].par_chunks_mut(nodes).zip(&level.cells);
        bricks.try_for_each_init(Vec::new, |known, (brick, cell)| {
            let position = |within: Vec3| grid.position((cell.at.as_vec3() + within) * level.scale);
            let below = NEIGHBOURS.map(|step| index.contains_key(&(cell.at - step.as_ivec3())));
            let sure_depth = cell.corners.interpolate(Vec3::splat(0.5)) - worst_error(grid.spacing);
            known.clear();
            known.extend(
                (sure_depth > 0.0).then(|| Ball { centre: position(Vec3::splat(0.5)), depth: sure_depth }),
            );
            for (value, node) in brick.iter_mut().zip(places(local.cells + 1)) {
                let (within, low_faces) =
                    (node.as_vec3() / side as f32, node.cmpeq(UVec3::ZERO).bitmask() as usize);
                let surrounded = (0..8).all(|step| step & !low_faces != 0 || below[step]);
                if node.max_element() < side && surrounded {
                    let centre = position(within);
                    *value = skin.depth(centre, -OUTSIDE_CELLS * grid.spacing, known);
                    known.push(Ball { centre, depth: *value });
                } else {
                    *value = cell.corners.interpolate(within);
                }
            }
            progress.step()
        })?;

        let shared: Vec<_> = (places(local.cells + 1).filter(|node| node.max_element() == side))
            .map(|node| {
                (local.node(node), node.cmpeq(local.cells).bitmask() as usize, local.node(node % side))
            })
            .collect();
        for (i, cell) in level.cells.iter().enumerate() {
            let brick = level.brick(i);
            self.links[cell.node] = brick.link();
            let owners = NEIGHBOURS.map(|step| index.get(&(cell.at + step.as_ivec3())));
            for &(node, high_faces, owners_node) in &shared {
                if let Some(owner) = owners[high_faces] {
                    self.values[brick.first as usize + node] =
                        self.values[start + owner * nodes + owners_node];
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
/// Small bricks come first, which keeps the finer levels close to the wall.
fn next_side(mut excess: f32) -> Option<u32> {
    while excess > MAX_SIDE as f32 {
        excess /= MAX_SIDE as f32;
    }
    (excess > 1.0).then(|| excess.ceil() as u32)
}

fn nodes_in(side: u32) -> usize {
    (side as usize + 1).pow(3)
}

/// Every place in a box, X fastest.
fn places(size: UVec3) -> impl Iterator<Item = UVec3> {
    let mut next = UVec3::ZERO;
    (0..size.element_product()).map(move |_| {
        let place = next;
        next = match <[bool; 3]>::from((place + 1).cmplt(size)) {
            [true, _, _] => place + UVec3::X,
            [_, true, _] => uvec3(0, place.y + 1, place.z),
            _ => uvec3(0, 0, place.z + 1),
        };
        place
    })
}
