//! Where resin can flow, on a grid far coarser than the pixels.
//!
//! A voxel is open only if no material was met anywhere in it. A chain of open voxels is therefore a
//! passage at least one voxel wide, and a pinhole is no passage at all.

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec3, Vec3};
use trabec_infill::{Extent, Infill, Part, Pattern, Solid};
use trabec_mesh::{Bounds, Cancelled, Progress};

use super::Print;
use super::bits::Bits;
use super::gauge::Gauge;
use crate::label::{Component, Event, Questions, Regions, Run, label};
use crate::{Raster, Slicer, stream};

/// Voxels grow rather than pass this number, which is 16 MiB of bits.
const MOST_VOXELS: f64 = (1 << 27) as f64;
/// Flat faces lie at round numbers, where rounding would decide their side. The grid keeps off them.
const SHIFT: DVec3 = DVec3::new(0.37, 0.29, 0.07);
/// Slicing costs the same however fine the columns are.
const COLUMNS_PER_ROW: u32 = 4;

/// Cubes laid over the model from the build plate up, with a margin of air on every other side.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub origin: DVec3,
    pub voxel: f64,
    pub size: UVec3,
}

impl Grid {
    pub fn over(bounds: Bounds, mut voxel: f64) -> Self {
        let extent = bounds.size().as_dvec3();
        while (extent / voxel + 6.0).element_product() > MOST_VOXELS {
            voxel *= 1.25;
        }
        // Whole steps of the seeds' lattice, so that it stays put if rounding changes the margin.
        let half = (extent / voxel / 8.0 + 0.51).ceil() * 4.0;
        let corner = bounds.centre().as_dvec3() - half * voxel;
        let size = (2.0 * half).with_z(extent.z / voxel + 2.0).as_uvec3();
        Self { origin: corner.with_z(bounds.min.z.into()) + SHIFT * voxel, voxel, size }
    }

    pub fn to_model(self, point: Vec3) -> Vec3 {
        (self.origin + point.as_dvec3() * self.voxel).as_vec3()
    }

    pub fn to_voxels(self, point: Vec3) -> Vec3 {
        ((point.as_dvec3() - self.origin) / self.voxel).as_vec3()
    }

    /// A length in voxels, rounded so that the last bits of a scaled part's lengths decide nothing.
    pub fn voxels(self, millimetres: f64) -> f32 {
        ((millimetres / self.voxel * 64.0).round() / 64.0) as f32
    }

    pub fn volume(self, cubic_millimetres: f64) -> f32 {
        (cubic_millimetres / self.voxel.powi(3)).round() as f32
    }

    /// Marks the voxels that hold material. Nothing thicker than `thinnest` is missed.
    fn material(self, solid: &Solid, thinnest: f64, progress: &Progress) -> Result<Bits, Cancelled> {
        let lines = (self.voxel / thinnest - 0.013).ceil().clamp(1.0, 8.0) as u32;
        let (spacing, columns) = (self.voxel / f64::from(lines), lines * COLUMNS_PER_ROW);
        let raster = Raster {
            width: self.size.x * columns,
            height: self.size.y * lines + 1,
            pitch: DVec2::new(self.voxel / f64::from(columns), spacing),
            transposed: false,
            centre: (self.origin + self.size.as_dvec3() * self.voxel / 2.0).truncate(),
        };
        let slicer = Slicer::new(solid, raster, false);
        // A line between two voxels belongs to both.
        let owners = |line: u32, count: u32| line.saturating_sub(1) / lines..count.min(line / lines + 1);
        let sheet = |plane: usize| {
            let layer = slicer.layer(self.origin.z + plane as f64 * spacing);
            let mut sheet = Bits::new(self.size.with_z(1));
            for line in layer.lit_rows() {
                for pair in layer.row(line).chunks_exact(2) {
                    let (start, end) = (pair[0].column() / columns, pair[1].column().div_ceil(columns));
                    sheet.paint(owners(line, self.size.y).map(|row| Run { layer: 0, row, start, end }), true);
                }
            }
            sheet
        };
        let mut material = Bits::new(self.size);
        let planes = (self.size.z * lines) as usize;
        progress.begin("Finding voids", planes);
        stream(planes, progress, sheet, |plane, sheet| {
            owners(plane as u32, self.size.z).for_each(|layer| material.add_sheet(layer, &sheet));
            Ok(())
        })?;
        Ok(material)
    }
}

pub struct Survey {
    pub grid: Grid,
    pub material: Bits,
    /// The size of the lattice's cells if they were too fine to survey and were left out, or else zero.
    pub unresolved_cell: f64,
}

impl Survey {
    /// A `thorough` survey misses nothing that a layer would show, and never leaves the lattice out.
    pub fn of(
        solid: &Solid,
        part: &Part,
        gauge: Gauge,
        thorough: bool,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let measures = solid.infill.measures();
        let resolving = measures.map_or(f64::INFINITY, |lattice| f64::from(lattice.narrowest_channel) / 3.6);
        let passage = gauge.passage();
        let voxel = if thorough { resolving.clamp(gauge.coarsest, passage) } else { passage };
        let grid = Grid::over(solid.model.bounds, voxel);
        let wall = if gauge.wall > 0.0 { gauge.wall } else { f64::INFINITY };
        if !thorough && resolving < grid.voxel && gauge.wall > 0.0 {
            let wall_alone = Infill::new(
                &Part { pattern: Pattern::Hollow, ..part.clone() },
                &Extent::of_box(solid.model.bounds),
            );
            let infill = Arc::new(wall_alone.expect("the part was accepted with this wall"));
            let material = grid.material(&Solid { infill, ..solid.clone() }, wall.min(passage), progress)?;
            return Ok(Self {
                grid,
                material,
                unresolved_cell: part.cell.into_iter().fold(0.0, f32::max).into(),
            });
        }
        let lattice = measures.map_or(f64::INFINITY, |lattice| lattice.thinnest.into());
        let thinnest =
            wall.min(lattice.max(gauge.coarsest)).min(if thorough { gauge.finest } else { passage });
        Ok(Self { grid, material: grid.material(solid, thinnest, progress)?, unresolved_cell: 0.0 })
    }
}

/// Open voxels that are connected.
pub struct Void {
    /// From the floor up.
    pub runs: Vec<Run>,
    /// A point well within it.
    pub middle: Vec3,
    /// The volume below each layer from its floor up, and then all of it.
    below: Vec<f32>,
}

impl Void {
    fn new(component: Component) -> Self {
        let mut runs = component.runs.unwrap_or_default();
        runs.sort_unstable();
        let mut below = vec![0.0];
        for layer in runs.chunk_by(|a, b| a.layer == b.layer) {
            // Half a voxel more lies behind each face, and there are about six faces to a run.
            let volume: u32 = layer.iter().map(|run| run.len() + 3).sum();
            below.push(below[below.len() - 1] + volume as f32);
        }
        Self { runs, middle: component.middle.as_vec3() + 0.5, below }
    }

    pub fn floor(&self) -> f32 {
        self.runs[0].layer as f32
    }

    /// The estimated true volume, in voxels.
    pub fn volume(&self) -> f32 {
        self.below[self.below.len() - 1]
    }

    pub fn volume_below(&self, height: f32) -> f32 {
        self.below[((height - self.floor()) as usize).min(self.below.len() - 1)]
    }

    pub fn bounds(&self) -> Bounds {
        let corners = |run: &Run| {
            [UVec3::new(run.start, run.row, run.layer), UVec3::new(run.end, run.row + 1, run.layer + 1)]
        };
        Bounds::around(self.runs.iter().flat_map(corners).map(|corner| corner.as_vec3()))
    }
}

/// The voids that are ever shut off from the air, lowest first.
#[derive(Default)]
pub struct Voids {
    /// Shut off for good.
    pub sealed: Vec<Void>,
    /// Shut off only until a later layer, or until the print leaves the plate.
    pub cups: Vec<Void>,
}

impl Voids {
    pub fn among(material: &Bits, progress: &Progress) -> Result<Self, Cancelled> {
        let size = material.size();
        let regions =
            |layer: usize| Regions::new(0..size.y, 0, |row, edges| material.edges(row, layer as u32, edges));
        let mut voids = Self::default();
        let questions = Questions { keep: &|component| !component.solid, probes: &[] };
        progress.begin("Placing holes", size.z as usize);
        label(size.z as usize, progress, regions, questions, |event| match event {
            Event::Complete(void) if !void.solid && !void.on_plate() => voids.sealed.push(Void::new(void)),
            Event::Complete(cup) | Event::Opened(cup) if !cup.solid => voids.cups.push(Void::new(cup)),
            _ => {}
        })?;
        voids.sealed.sort_by_key(|void| void.runs[0]);
        voids.cups.sort_by_key(|cup| cup.runs[0]);
        Ok(voids)
    }
}

impl Print {
    /// A pixel in each void from which no passage wide enough for resin leads out, and its rough volume.
    pub(crate) fn choked_voids(&self, progress: &Progress) -> Result<Vec<(UVec3, f64)>, Cancelled> {
        let Survey { grid, material, .. } = Survey::of(&self.solid, &self.part, self.gauge, false, progress)?;
        let voids = Voids::among(&material, progress)?.sealed.into_iter().map(|void| {
            let middle = grid.to_model(void.middle).as_dvec3();
            let (pixel, layer) = (self.raster.to_image(middle.truncate()), self.heights.layer_at(middle.z));
            (pixel.as_uvec2().extend(layer as u32), f64::from(void.volume()) * grid.voxel.powi(3))
        });
        Ok(voids.filter(|&(_, volume)| volume >= self.gauge.pocket()).collect())
    }
}
