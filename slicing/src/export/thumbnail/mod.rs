//! Pictures of the part for a printer's menu, drawn from the layers as they stream past.
//!
//! Seen from above at a slant, each layer is its own image moved sideways in proportion to its
//! height. Painting a few hundred coarse layers over one another, each in its height, therefore
//! gives the point that every ray meets first, for the price of filling spans. This is the
//! shear-warp method: the relief is shaded, and then warped once into the true view.

mod picture;

use glam::{DVec2, DVec3, UVec2};

pub use picture::Picture;

use self::picture::REACH;
use super::Job;
use crate::{Heights, Layer, Raster, SOLID_FROM};

/// Towards the viewer: from the front right, and above.
const TOWARDS_EYE: DVec3 = DVec3::new(0.47, -0.7, 0.537_680_2);
/// Heights are finer than cells, since slopes are worked out from their differences.
const LEVELS_PER_CELL: f64 = 3.0;

/// How the relief's cells and levels lie on the layers. Cells are square, and aligned with pixels.
#[derive(Clone, Copy)]
pub struct View {
    raster: Raster,
    heights: Heights,
    size: UVec2,
    /// A cell's side in millimetres, and in pixels.
    cell: f64,
    cell_pixels: DVec2,
    /// Where cell (0, 0) is in the image at the bottom, and how far that moves with each level.
    origin: DVec2,
    shear: DVec2,
    levels_per_layer: f64,
}

/// Cells of one row that are solid at one level.
pub struct Stroke {
    start: u32,
    end: u32,
    level: u16,
}

impl View {
    /// What a layer adds to the relief, lowest level first. Most layers of a tall part add nothing.
    pub fn trace(&self, index: usize, layer: &Layer) -> Vec<Stroke> {
        let first_level = |layer: usize| (layer as f64 * self.levels_per_layer).ceil() as u16;
        let mut strokes = Vec::new();
        for level in first_level(index)..first_level(index + 1) {
            let origin = self.origin + self.shear * f64::from(level);
            let per_pixel = self.cell_pixels.recip();
            // The first cell whose middle is at or beyond a pixel's edge.
            let cell = |pixel: u32, axis: usize| {
                let cell = (f64::from(pixel) - origin[axis]) * per_pixel[axis] + 0.5;
                (cell as u32).clamp(REACH as u32, self.size[axis] - REACH as u32)
            };
            for y in cell(layer.lit_rows().start, 1)..cell(layer.lit_rows().end, 1) {
                let row = origin.y + (f64::from(y) + 0.5) * self.cell_pixels.y;
                let mut entered = None;
                for step in layer.row(row as u32) {
                    let at = || y * self.size.x + cell(step.column(), 0);
                    if step.grey() >= SOLID_FROM {
                        entered.get_or_insert_with(at);
                    } else if let Some(start) = entered.take() {
                        strokes.push(Stroke { start, end: at(), level: level + 1 });
                    }
                }
            }
        }
        strokes
    }

    /// The point in the model for a place in the relief, at a level.
    fn point(&self, cells: DVec2, level: f64) -> DVec3 {
        let image = self.origin + self.shear * level + cells * self.cell_pixels;
        self.raster.to_model(image).extend(self.heights.bottom + level * self.cell / LEVELS_PER_CELL)
    }
}

/// For each ray, one more than the highest level at which it is in the part, or zero.
pub struct Relief {
    view: View,
    levels: Vec<u16>,
}

impl Relief {
    /// An empty relief, with detail enough for pictures `detail` pixels high.
    pub fn new(job: &Job, detail: u32) -> Self {
        let (raster, heights) = (job.raster, job.heights);
        let tall = heights.count as f64 * heights.thickness;
        // Solid pixels may reach a little beyond the model, which matters when it is a speck.
        let footprint = job.bounds.size().truncate().as_dvec2() + 2.0 * raster.pixel_size().max_element();
        let cell = footprint.extend(tall).length() / f64::from(detail);
        let cell_pixels = cell / raster.pixel_size();
        let [a, b] = [job.bounds.min, job.bounds.max].map(|corner| raster.to_image(corner.truncate().into()));
        let slant = TOWARDS_EYE.truncate() / TOWARDS_EYE.z;
        let per_mm = raster.to_image(slant) - raster.to_image(DVec2::ZERO);
        // A margin of empty cells lets the shading look at every solid cell's neighbours.
        let margin = cell_pixels * REACH as f64 + cell_pixels + 1.0;
        let origin = a.min(b) - (per_mm * tall).max(DVec2::ZERO) - margin;
        let end = a.max(b) - (per_mm * tall).min(DVec2::ZERO) + margin;
        let size = ((end - origin) / cell_pixels).ceil().as_uvec2();
        let level = cell / LEVELS_PER_CELL;
        let (shear, levels_per_layer) = (per_mm * level, heights.thickness / level);
        let view = View { raster, heights, size, cell, cell_pixels, origin, shear, levels_per_layer };
        Self { view, levels: vec![0; size.element_product() as usize] }
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// Layers must be painted from the bottom up.
    pub fn paint(&mut self, strokes: &[Stroke]) {
        for stroke in strokes {
            self.levels[stroke.start as usize..stroke.end as usize].fill(stroke.level);
        }
    }

    pub fn shade(&self) -> Picture {
        Picture::new(&self.view, &self.levels)
    }
}
