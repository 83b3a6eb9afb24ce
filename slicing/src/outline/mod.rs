//! The model's own cross-section, filled by winding number.
//!
//! The triangles at a height are cut into segments, and a sweep down the rows turns those into steps.

mod coverage;
mod cut;
mod ramp;
mod sweep;

pub use cut::Cutter;
pub use sweep::fill;

use std::hint::select_unpredictable;

use glam::Vec2;

use crate::order::{greater, lesser};

/// A piece of outline in pixels, pointing down the image.
#[derive(Clone, Copy, Debug, Default)]
pub struct Segment {
    pub top: Vec2,
    pub bottom: Vec2,
    /// What crossing it from left to right adds to the winding number.
    pub winding: i32,
}

impl Segment {
    #[inline]
    fn between(from: Vec2, to: Vec2) -> Self {
        let falls = from.y <= to.y;
        let (top, bottom) = (select_unpredictable(falls, from, to), select_unpredictable(falls, to, from));
        Self { top, bottom, winding: 2 * i32::from(falls) - 1 }
    }

    /// Half-open, so that of two segments that meet on the line, exactly one crosses it.
    #[inline]
    fn crosses(&self, y: f32) -> bool {
        self.top.y <= y && y < self.bottom.y
    }
}

/// A segment on one row.
#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    segment: Segment,
    slope: f32,
    /// The first and last columns that it touches on the current row.
    first: u32,
    last: u32,
}

impl Edge {
    #[inline]
    fn new(segment: Segment) -> Self {
        let run = segment.bottom - segment.top;
        Self { segment, slope: run.x / greater(run.y, 1e-20), first: 0, last: 0 }
    }

    #[inline]
    fn x_at(&self, y: f32) -> f32 {
        self.segment.top.x + (y - self.segment.top.y) * self.slope
    }

    /// Where it begins and ends on the row from `y` to `y + 1`.
    #[inline]
    fn heights_on(&self, y: f32) -> (f32, f32) {
        (greater(self.segment.top.y, y), lesser(self.segment.bottom.y, y + 1.0))
    }

    /// Its least and greatest x between two heights. Its own ends come out exact, so that it
    /// touches the segments that it meets.
    #[inline]
    fn reach(&self, above: f32, below: f32) -> (f32, f32) {
        let Segment { top, bottom, .. } = self.segment;
        let start = self.x_at(greater(above, top.y));
        let end = if bottom.y <= below { bottom.x } else { self.x_at(below) };
        (lesser(start, end), greater(start, end))
    }

    /// The first column whose centre is past it, on the line through a row's centres.
    #[inline]
    fn column_after(&self, centre_y: f32, width: u32) -> u32 {
        pixel_at(self.x_at(centre_y) + 0.5, width)
    }
}

/// The column or row at a coordinate, kept from 0 to `size`.
#[inline]
fn pixel_at(coordinate: f32, size: u32) -> u32 {
    // Converting to a signed integer takes fewer instructions.
    ((coordinate as i32).max(0) as u32).min(size)
}
