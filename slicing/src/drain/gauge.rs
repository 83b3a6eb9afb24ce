//! The sizes by which drainage is judged.
//!
//! Each is a multiple of one length taken from the part, so a scaled part drains in the same way.

use trabec_infill::Part;

use crate::{Heights, Raster};

#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// A hole's diameter, unless the wall and the cells are on a larger scale than that.
    pub length: f64,
    pub hole: f64,
    pub wall: f64,
    /// The longest side of a pixel of the print, and the shortest. Its layer height counts as a side.
    pub coarsest: f64,
    pub finest: f64,
}

impl Gauge {
    pub fn new(part: &Part, raster: &Raster, heights: &Heights) -> Self {
        let (hole, wall) = (f64::from(part.hole_size), f64::from(part.wall));
        let cell = part.cell.into_iter().fold(f32::INFINITY, f32::min);
        let pixel = raster.pixel_size().extend(heights.thickness);
        let length = hole.max((1.5 * wall).min(f64::from(cell) / 3.0));
        Self { length, hole, wall, coarsest: pixel.max_element(), finest: pixel.min_element() }
    }

    /// Resin is not counted on to flow through anything narrower.
    pub fn passage(&self) -> f64 {
        let pixels = (self.hole / 4.0).clamp(self.coarsest, 2.0 * self.coarsest);
        (self.length / 16.0).min(self.hole / 8.0).max(pixels)
    }

    /// A suction cup of this volume is worth a vent.
    pub fn cup(&self) -> f64 {
        self.length.powi(3)
    }

    /// A void of this volume is worth two holes.
    pub fn pocket(&self) -> f64 {
        2.0 * self.cup()
    }

    /// Up to this volume, filling is better than a hole that shows or barely fits.
    pub fn affordable(&self) -> f64 {
        16.0 * self.cup()
    }
}
