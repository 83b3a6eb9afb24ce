//! What planning took out of the layers, in model coordinates, so that a mesh can be made to match them.

use glam::{UVec3, Vec3};
use rustc_hash::FxHashMap;
use trabec_infill::Patches;
use trabec_mesh::Bounds;

use super::Print;
use crate::label::Component;

/// A run is shared out among voxels in stretches of which this many span one.
const STEPS: u32 = 2;

/// A piece that was removed, or a void that was filled.
pub struct Scrap {
    pub is_solid: bool,
    pub pixels: u64,
    /// Boxes of about a voxel each, round the centres of its pixels.
    pub boxes: Vec<Bounds>,
}

#[derive(Default)]
pub struct Tidied {
    /// The voxels that are solid in every pixel.
    pub plugs: Patches,
    pub scraps: Vec<Scrap>,
    /// A point in each piece and each sealed void that is left. `None` if they were not looked for.
    pub kept: Option<Vec<Vec3>>,
}

impl Print {
    pub(super) fn scrap(&self, component: &Component) -> Scrap {
        let mut boxes = FxHashMap::<UVec3, Bounds>::default();
        let stride = ((self.grid.voxel / self.raster.pitch.x.abs()) as u32 / STEPS).max(1);
        for run in component.runs.iter().flatten() {
            let columns = (run.start..run.end).step_by(stride as usize);
            for ends in columns.map(|start| [start, (start + stride).min(run.end) - 1]) {
                let stretch = Bounds::around(ends.map(|column| self.place(run.pixel(column))));
                let voxel = self.grid.to_voxels(stretch.centre()).as_uvec3().min(self.grid.size - 1);
                let bounds = boxes.entry(voxel).or_insert(Bounds::EMPTY);
                *bounds = bounds.union(stretch);
            }
        }
        Scrap { is_solid: component.solid, pixels: component.pixels, boxes: boxes.into_values().collect() }
    }
}
