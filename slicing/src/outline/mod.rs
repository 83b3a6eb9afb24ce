//! The model's own cross-section, filled by winding number.
//!
//! The triangles at a height are cut into segments, and a sweep down the rows turns those into steps.

mod coverage;
mod cut;
mod sweep;

pub use cut::Cutter;
pub use sweep::fill;

use glam::Vec2;

/// A piece of outline in pixels, pointing down the image.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub top: Vec2,
    pub bottom: Vec2,
    /// What crossing it from left to right adds to the winding number.
    pub winding: i32,
}

impl Segment {
    #[inline]
    fn between(from: Vec2, to: Vec2) -> Self {
        let (top, bottom, winding) = if from.y <= to.y { (from, to, 1) } else { (to, from, -1) };
        Self { top, bottom, winding }
    }

    /// Half-open, so that of two segments that meet on the line, exactly one crosses it.
    #[inline]
    fn crosses(&self, y: f32) -> bool {
        self.top.y <= y && y < self.bottom.y
    }
}

/// A segment while the sweep is on it.
#[derive(Clone, Copy, Debug)]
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
        Self { segment, slope: run.x / run.y.max(1e-20), first: 0, last: 0 }
    }

    #[inline]
    fn x_at(&self, y: f32) -> f32 {
        self.segment.top.x + (y - self.segment.top.y) * self.slope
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
        column(self.x_at(centre_y) + 0.5, width)
    }
}

#[inline]
fn column(x: f32, width: u32) -> u32 {
    (x as u32).min(width)
}

// One instruction each, where `f32::min` and `max` take three to mind a NaN that cannot arise here.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
