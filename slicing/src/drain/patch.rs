//! Pixels to be made solid or void in finished layers.
//!
//! The grey fringe round a patch goes with it, but no pixel outside the patch changes between solid
//! and void, so a patched layer is the same with and without anti-aliasing.

use glam::DVec2;

use super::survey::Grid;
use crate::label::{Regions, Run};
use crate::{Layer, Raster, SOLID_FROM, Step};

#[derive(Clone, Copy)]
pub struct Effect {
    /// Whether the pixels become solid.
    pub fills: bool,
    /// For a speck at the end of a crevice or a sliver, where the fringe belongs to that.
    pub keeps_fringe: bool,
}

impl Effect {
    pub const FILL: Self = Self { fills: true, keeps_fringe: false };
    pub const REMOVE: Self = Self { fills: false, keeps_fringe: false };
}

pub struct Stencil {
    /// In order, none touching another.
    runs: Vec<Run>,
    effect: Effect,
}

impl Stencil {
    pub fn new(mut runs: Vec<Run>, effect: Effect) -> Self {
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = (next.layer, next.row) == (run.layer, run.row) && next.start <= run.end;
            run.end = if touches { run.end.max(next.end) } else { run.end };
            touches
        });
        runs.shrink_to_fit();
        Self { runs, effect }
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
        let merged = |layer: &[Run]| Self::new(layer.iter().flat_map(pixels).collect(), Effect::FILL).runs;
        Self { runs: layers.flat_map(merged).collect(), effect: Effect::FILL }
    }

    pub fn layer(&self, layer: usize) -> &[Run] {
        let before = |layer: usize| self.runs.partition_point(|run| (run.layer as usize) < layer);
        &self.runs[before(layer)..before(layer + 1)]
    }

    pub fn apply(&self, image: Layer, layer: usize) -> Layer {
        patch(image, self.layer(layer), self.effect)
    }

    /// For a cross-section between layers: patches the whole of each region that `layer` mostly covers.
    pub fn apply_beside(&self, image: Layer, layer: usize) -> Layer {
        let mut runs = Regions::of(&image).mostly_under(self.layer(layer), !self.effect.fills);
        runs.sort_unstable();
        patch(image, &runs, self.effect)
    }
}

fn patch(image: Layer, runs: &[Run], effect: Effect) -> Layer {
    let (Some(top), Some(bottom)) = (runs.first(), runs.last()) else { return image };
    let mut patched = Layer::black(image.width(), image.height());
    let lit = image.lit_rows();
    let mut near = 0..0;
    for row in lit.start.min(top.row)..lit.end.max(bottom.row + 1) {
        near.start += runs[near.start..].iter().take_while(|run| run.row + 1 < row).count();
        near.end += runs[near.end..].iter().take_while(|run| run.row <= row + 1).count();
        patched.push_row(row, |steps| match &runs[near.clone()] {
            [] => steps.extend_from_slice(image.row(row)),
            near => patch_row(image.row(row), row, near, effect, steps),
        });
    }
    patched
}

/// `near` holds the runs of this row and of those on either side.
fn patch_row(steps: &[Step], row: u32, near: &[Run], effect: Effect, out: &mut Vec<Step>) {
    let (first, solid) = (out.len(), effect.fills);
    let goal = if solid { u8::MAX } else { 0 };
    out.extend_from_slice(steps);
    let is_fringe = |index: usize| {
        steps.get(index).is_some_and(|step| step.grey() != goal && (step.grey() >= SOLID_FROM) == solid)
    };
    for run in near.iter().filter(|_| !effect.keeps_fringe) {
        // The steps that cover the run and one pixel more at each end.
        let mut end = steps.partition_point(|step| step.column() <= run.end);
        let mut start = steps[..end].partition_point(|step| step.column() < run.start).saturating_sub(1);
        // A fringe that runs nearly along the row goes on far beyond the patch.
        while start < end && is_fringe(start) && is_fringe(start.wrapping_sub(1)) {
            start -= 1;
        }
        while is_fringe(end.wrapping_sub(1)) && is_fringe(end) {
            end += 1;
        }
        for index in (start..end).filter(|&index| is_fringe(index)) {
            out[first + index] = Step::new(steps[index].column(), goal);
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
        for (invert, effect) in [(0, Effect::FILL), (255, Effect::REMOVE)] {
            let layer = |picture: [[u8; 8]; 4]| {
                Layer::from_pixels(
                    8,
                    &picture.as_flattened().iter().map(|grey| grey ^ invert).collect::<Vec<_>>(),
                )
            };
            assert_eq!(patch(layer(PICTURE), &runs, effect), layer(expected));
        }
    }

    #[test]
    fn a_speck_goes_without_the_greys_of_the_sliver_that_it_broke_from() {
        let (runs, effect) =
            ([Run { layer: 0, row: 0, start: 2, end: 3 }], Effect { keeps_fringe: true, ..Effect::REMOVE });
        let patched = patch(Layer::from_pixels(4, &[200, 110, 150, 110]), &runs, effect);
        assert_eq!(patched.to_pixels(), [200, 110, 0, 110]);
    }
}
