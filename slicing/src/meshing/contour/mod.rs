//! The surface of a field, as few triangles as a tolerance allows.
//!
//! Marching cubes settles the topology, and each block is remeshed at once, so the fine triangles
//! never all exist together. The seams between blocks are then remeshed in blocks that straddle them.

mod balance;
mod coarsen;
mod cubes;
mod field;
mod folds;
mod gauge;
mod grid;
mod march;
mod nodes;
mod patch;
mod polish;
mod refine;
mod roots;
mod seams;
mod tetrahedra;

use std::ops::Range;

use glam::{UVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use trabec_mesh::{Cancelled, Mesh, Progress, places};

pub use self::cubes::{Side, offset};
pub use self::field::Field;
use self::field::{Probe, Sampler};
use self::gauge::Gauge;
pub use self::grid::Grid;
use self::march::{Seam, march};
use self::patch::Patch;
use super::links::{NONE, compacted};

/// A block's side, in cubes.
pub const BLOCK: u32 = 32;
/// No field is steeper than this, unless it jumps.
const STEEPEST: f32 = 3.0;
/// Blocks are meshed this many at a time, and then joined to the rest.
const BATCH: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Fineness {
    /// The most that any sample of a triangle may stray.
    pub tolerance: f32,
    /// The side of the grid's largest cubes.
    pub spacing: f32,
    /// The most that an edge may span along each axis.
    pub longest: Vec3,
    /// The step of the differences that give gradients.
    pub step: f32,
    /// How many times the vertices are slid about to make room for more collapses.
    pub polishes: u32,
}

impl Fineness {
    /// A fold in the field of less than this is let be, so a slit or a fin of twice this may go unseen.
    fn least(&self) -> f32 {
        self.tolerance / 8.0
    }
}

#[derive(Clone, Copy)]
pub struct Vertex {
    position: Vec3,
    /// Zero on a crease.
    normal: Vec3,
    /// The field's, which turns its values nearby into distances.
    slope: f32,
}

impl Vertex {
    fn smooth(position: Vec3, probe: Probe) -> Self {
        Self { position, normal: probe.gradient / probe.slope(), slope: probe.slope() }
    }

    #[inline]
    fn is_sharp(&self) -> bool {
        self.normal == Vec3::ZERO
    }

    /// Whether the field jumps here, so that its values say nothing of distances.
    #[inline]
    fn is_on_cliff(&self) -> bool {
        self.slope > STEEPEST
    }
}

#[derive(Default)]
pub struct Skin {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

pub struct Contour<'a> {
    pub field: Field<'a>,
    pub grid: Grid,
    pub fineness: Fineness,
}

impl Contour<'_> {
    /// The surface in the cubes whose lowest corners are wanted. It is open where those end.
    ///
    /// On a grid that wraps, it is closed on itself: see [`whole_periods`].
    pub fn mesh(
        &self,
        stage: &'static str,
        is_wanted: impl Fn(Vec3) -> bool + Sync,
        progress: &Progress,
    ) -> Result<Mesh, Cancelled> {
        let cubes = self.grid.cubes();
        let counts = (cubes + (BLOCK - 1)) / BLOCK;
        let block = |place: UVec3| place * cubes / counts..(place + 1) * cubes / counts;
        let blocks: Vec<_> = places(counts).map(block).collect();
        progress.begin(stage, blocks.len());
        let (mut whole, mut numbers, mut on_seam) = (Skin::default(), FxHashMap::default(), Vec::new());
        for batch in blocks.chunks(BATCH) {
            let mesh = |block: &Range<UVec3>| progress.step().map(|()| self.block(block.clone(), &is_wanted));
            for (skin, _, seams) in batch.par_iter().map(mesh).collect::<Result<Vec<_>, _>>()? {
                let mut known = vec![NONE; skin.vertices.len()];
                for (vertex, edge) in seams {
                    let next = whole.vertices.len() as u32;
                    let number = *numbers.entry(edge).or_insert(next);
                    if number == next {
                        whole.vertices.push(skin.vertices[vertex as usize]);
                    } else {
                        on_seam.push(number);
                    }
                    known[vertex as usize] = number;
                }
                whole.absorb(&skin, &mut known);
            }
        }
        drop(numbers);
        self.mend_seams(&mut whole, on_seam, progress)?;
        whole.vertices = compacted(&whole.vertices, &mut whole.triangles);
        self.balanced(whole, progress)
    }

    /// About how many triangles a block has once its seams are mended.
    pub fn count(&self, block: Range<UVec3>) -> f64 {
        let (skin, rim, _) = self.block(block, |_| true);
        // A closed surface has two triangles to a vertex. Few of the rim's vertices will last, but they have
        // spared the block about half a row of its own.
        let mut triangles = vec![0_u8; rim.len()];
        for triangle in &skin.triangles {
            let share = if triangle.iter().any(|&corner| rim[corner as usize]) { 3 } else { 2 };
            for &corner in triangle.iter().filter(|&&corner| !rim[corner as usize]) {
                triangles[corner as usize] = share.max(triangles[corner as usize]);
            }
        }
        triangles.into_iter().map(f64::from).sum()
    }

    fn block(&self, block: Range<UVec3>, is_wanted: impl Fn(Vec3) -> bool) -> (Skin, Vec<bool>, Vec<Seam>) {
        let mut gauge = self.gauge();
        let (skin, seams) = march(&mut gauge.sampler, &self.grid, block, &self.fineness, is_wanted);
        let (skin, rim) = Patch::remeshed(skin, gauge, self.fineness).into_skin();
        (skin, rim, seams)
    }

    pub fn values(&self, points: &[Vec3]) -> Vec<f32> {
        self.gauge().sampler.values(points).to_vec()
    }

    pub fn probes(&self, points: &[Vec3]) -> Vec<Probe> {
        self.gauge().sampler.probes(points).collect()
    }

    fn gauge(&self) -> Gauge<'_> {
        Gauge::new(Sampler::new(&self.field, self.fineness.step), &self.fineness)
    }

    pub fn period(&self) -> Option<Vec3> {
        self.grid.wraps.then(|| self.grid.position(self.grid.cubes()) - self.grid.position(UVec3::ZERO))
    }

    /// A triangle's corners, all brought to the same side of any wrap.
    fn corners(&self, skin: &Skin, triangle: [u32; 3]) -> gauge::Triangle {
        let mut corners = triangle.map(|corner| skin.vertices[corner as usize]);
        if let Some(period) = self.period() {
            let first = corners[0].position;
            for corner in &mut corners[1..] {
                corner.position += whole_periods(corner.position, first, period) * period;
            }
        }
        corners
    }
}

/// How many periods bring a point nearest to another. No edge spans half a period, so this unwraps one.
pub fn whole_periods(from: Vec3, to: Vec3, period: Vec3) -> Vec3 {
    ((to - from) / period).round()
}

impl Skin {
    /// Appends another's triangles. `known` has the numbers here of those of its vertices that have one.
    fn absorb(&mut self, other: &Self, known: &mut [u32]) {
        let mut number = |corner: u32| {
            let number = &mut known[corner as usize];
            if *number == NONE {
                *number = self.vertices.len() as u32;
                self.vertices.push(other.vertices[corner as usize]);
            }
            *number
        };
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(&mut number)));
    }
}
