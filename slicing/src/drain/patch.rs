//! Pixels to be made solid or void in finished layers.
//!
//! The grey fringe round a patch goes with it, but no pixel outside the patch changes between solid
//! and void, so a patched layer is the same with and without anti-aliasing.

use std::ops::Range;

use glam::{DVec2, UVec3};

use super::survey::Grid;
use crate::label::{Regions, Run};
use crate::{Heights, Layer, Raster, SOLID_FROM, Step};

/// Runs in order, none touching another.
#[derive(Default)]
pub struct Stencil {
    runs: Vec<Run>,
}

impl Stencil {
    pub fn new(mut runs: Vec<Run>) -> Self {
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = (next.layer, next.row) == (run.layer, run.row) && next.start <= run.end;
            run.end = if touches { run.end.max(next.end) } else { run.end };
            touches
        });
        runs.shrink_to_fit();
        Self { runs }
    }

    /// The pixels whose centres lie in some voxels. Each layer of the grid is one layer of the stencil.
    pub fn of_voxels(voxels: &[Run], grid: Grid, raster: &Raster) -> Self {
        let size = DVec2::new(raster.width.into(), raster.height.into());
        let corner = |x: u32, y: u32| {
            let model = grid.origin.truncate() + DVec2::new(x.into(), y.into()) * grid.voxel;
            (raster.to_image(model) - 0.5).ceil().min(size).as_uvec2()
        };
        let pixels = |run: &Run| {
            let (a, b) = (corner(run.start, run.row), corner(run.end, run.row + 1));
            Run::filling(a.min(b).extend(run.layer), a.max(b).extend(run.layer + 1))
        };
        let layers = voxels.chunk_by(|a, b| a.layer == b.layer);
        Self {
            runs: layers.flat_map(|layer| Self::new(layer.iter().flat_map(pixels).collect()).runs).collect(),
        }
    }

    pub fn layer(&self, layer: usize) -> &[Run] {
        let before = |layer: usize| self.runs.partition_point(|run| (run.layer as usize) < layer);
        &self.runs[before(layer)..before(layer + 1)]
    }
}

/// The voxels that some pixels lie in.
pub fn voxels_under(
    run: Run,
    grid: Grid,
    raster: &Raster,
    heights: &Heights,
) -> impl Iterator<Item = Run> + use<> {
    let [a, b] = [run.start, run.end - 1].map(|column| {
        grid.to_voxels(place(run.pixel(column), raster, heights)).as_uvec3().min(grid.size - 1)
    });
    Run::filling(a.min(b), a.max(b) + 1)
}

/// The centre of a pixel, given by column, row and layer, in model coordinates.
pub fn place(pixel: UVec3, raster: &Raster, heights: &Heights) -> glam::Vec3 {
    raster.to_model(pixel.truncate().as_dvec2() + 0.5).extend(heights.z(pixel.z as usize)).as_vec3()
}

/// The regions of a cross-section that are mostly covered by the patch of a layer beside it.
pub fn regions_under(layer: &Layer, patch: &[Run], make_solid: bool) -> Vec<Run> {
    let mut runs = Regions::of(layer).mostly_under(patch, !make_solid);
    runs.sort_unstable();
    runs
}

/// Makes the pixels of one layer's runs solid or void.
pub fn apply(layer: Layer, runs: &[Run], solid: bool) -> Layer {
    let (Some(top), Some(bottom)) = (runs.first(), runs.last()) else { return layer };
    let mut patched = Layer::black(layer.width(), layer.height());
    let lit = layer.lit_rows();
    let mut near = 0..0;
    for row in lit.start.min(top.row)..lit.end.max(bottom.row + 1) {
        near.start += runs[near.start..].iter().take_while(|run| run.row + 1 < row).count();
        near.end += runs[near.end..].iter().take_while(|run| run.row <= row + 1).count();
        patched.push_row(row, |steps| match &runs[near.clone()] {
            [] => steps.extend_from_slice(layer.row(row)),
            near => patch_row(layer.row(row), row, near, solid, steps),
        });
    }
    patched
}

/// `near` holds the runs of this row and of those on either side.
fn patch_row(steps: &[Step], row: u32, near: &[Run], solid: bool, out: &mut Vec<Step>) {
    let (first, goal) = (out.len(), if solid { u8::MAX } else { 0 });
    out.extend_from_slice(steps);
    let is_fringe = |step: Step| step.grey() != goal && (step.grey() >= SOLID_FROM) == solid;
    let covering = |steps: &[Step], columns: Range<u32>| {
        let end = steps.partition_point(|step| step.column() < columns.end);
        steps[..end].partition_point(|step| step.column() <= columns.start).saturating_sub(1)..end
    };
    for run in near {
        let mut halo = covering(steps, run.start.saturating_sub(1)..run.end + 1);
        // A fringe that runs nearly along the row goes on far beyond the patch.
        halo.start -= steps[..(halo.start + 1).min(halo.end)]
            .iter()
            .rev()
            .take_while(|&&step| is_fringe(step))
            .count()
            .saturating_sub(1);
        halo.end += steps[halo.end.saturating_sub(1)..]
            .iter()
            .take_while(|&&step| is_fringe(step))
            .count()
            .saturating_sub(1);
        for step in out[first..][halo].iter_mut().filter(|step| is_fringe(**step)) {
            *step = Step::new(step.column(), goal);
        }
    }
    for run in near.iter().filter(|run| run.row == row) {
        let steps = &out[first..];
        let end = steps.partition_point(|step| step.column() <= run.end);
        let start = steps[..end].partition_point(|step| step.column() < run.start);
        let after = steps[..end].last().map_or(0, |step| step.grey());
        out.splice(first + start..first + end, [Step::new(run.start, goal), Step::new(run.end, after)]);
    }
    let (mut kept, mut grey) = (first, 0);
    for index in first..out.len() {
        out[kept] = out[index];
        kept += usize::from(std::mem::replace(&mut grey, out[index].grey()) != grey);
    }
    out.truncate(kept);
}

#[cfg(test)]
mod tests {
    use super::*;

    const PICTURE: [[u8; 8]; 4] = [
        [90, 255, 255, 240, 250, 255, 255, 200],
        [90, 200, 100, 0, 60, 130, 180, 255],
        [90, 255, 255, 140, 255, 255, 255, 200],
        [90, 255, 255, 255, 255, 255, 255, 200],
    ];

    #[test]
    fn a_filled_pocket_leaves_no_ghost_and_a_removed_piece_no_halo() {
        let runs = [Run { layer: 0, row: 1, start: 2, end: 5 }];
        let mut expected = PICTURE;
        expected.iter_mut().for_each(|row| row[1..7].fill(255));
        for invert in [0, 255] {
            let layer = |picture: [[u8; 8]; 4]| {
                Layer::from_pixels(
                    8,
                    &picture.as_flattened().iter().map(|grey| grey ^ invert).collect::<Vec<_>>(),
                )
            };
            assert_eq!(apply(layer(PICTURE), &runs, invert == 0), layer(expected));
        }
    }
}
