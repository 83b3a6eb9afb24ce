//! Decides which cells need a brick.
//!
//! Interpolation reads too deep only where depth is convex, and at depth `d` it is never more convex than
//! the distance to a point: the error in a cell of side `h` is at most `h² / 4d`. That gives a spacing
//! which is always fine enough. Most cells need less, and prove that no dent or groove hides between their
//! nodes by fitting something empty against the surface: a cube where it is flat, or a large ball where
//! it is gently curved.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::block::Corners;
use super::skin::{SLACK, Skin};
use super::tree::Enclosure;
use super::worst_error;

/// The error allowed at the wall's inner face: a share of the wall or of the model's size, whichever is
/// more. That is two thirds of 2%, and of 0.03 mm on a model of 400 mm.
const OF_WALL: f32 = 0.0133;
const OF_SIZE: f32 = 5e-5;
/// Beyond the wall, where only a fillet is shaped, the error may grow by this share of the extra depth.
const OF_FILLET: f32 = 0.1;

pub struct Accuracy {
    depths: Range<f32>,
    /// At the start of `depths`.
    pub tolerance: f32,
}

impl Accuracy {
    pub fn new(depths: Range<f32>, size: f32) -> Self {
        let tolerance = (OF_WALL * depths.start).max(OF_SIZE * size);
        Self { depths: depths.start..depths.end.max(depths.start), tolerance }
    }

    /// The spacing at which any shape is accurate at the wall.
    pub fn finest_spacing(&self) -> f32 {
        self.spacing_at(self.depths.start)
    }

    /// How much too deep cells of this side may read at the wall.
    pub fn error_of(&self, side: f32) -> f32 {
        (side * side / (4.0 * self.depths.start)).min(worst_error(side)) + SLACK * self.depths.start
    }

    /// `step` is the spacing that the brick would have.
    pub fn needs_brick(&self, skin: &Skin, centre: Vec3, side: f32, corners: Corners, step: f32) -> bool {
        let [low, high] = corners.0;
        let (least, most) = (low.min(high).min_element(), low.max(high).max_element());
        let shallowest = (least.max(0.0).powi(2) - worst_error(side).powi(2)).max(0.0).sqrt();
        if shallowest - 2.0 * step > self.depths.end || most + worst_error(side) + step < self.depths.start {
            return false;
        }
        let slope = Slope::of(corners, side);
        // A cell without a brick lends its errors to the outermost cells of the bricks beside it, so the
        // wall must stay clear of those. Only in a bent cell can a ridge rise far above the corners.
        let (margin, ridge) =
            if slope.bend < 2.0 * self.tolerance { (0.5 * step, 0.0) } else { (1.5 * step, 0.6 * side) };
        let shallowest = (shallowest - margin).max(self.depths.start);
        shallowest <= self.depths.end
            && most + margin.max(ridge) >= self.depths.start
            && side > self.spacing_at(shallowest)
            && !slope.is_sure(skin, centre, side, self.tolerance_at(shallowest))
    }

    fn tolerance_at(&self, depth: f32) -> f32 {
        self.tolerance + OF_FILLET * (depth - self.depths.start) - SLACK * depth
    }

    fn spacing_at(&self, depth: f32) -> f32 {
        let tolerance = self.tolerance_at(depth);
        (4.0 * depth * tolerance).sqrt().max(tolerance / worst_error(1.0))
    }
}

/// How far a cell's corners are from lying on a plane: a guide to how much a brick would gain.
pub fn bend(corners: Corners, side: f32) -> f32 {
    Slope::of(corners, side).bend
}

/// The plane of unit slope that best fits a cell's corners.
struct Slope {
    mean: f32,
    inwards: Vec3,
    /// How far the corners stray from it.
    bend: f32,
}

impl Slope {
    fn of(Corners([low, high]): Corners, side: f32) -> Self {
        let (y, z) = (Vec4::new(-1.0, 1.0, -1.0, 1.0), Vec4::new(-1.0, -1.0, 1.0, 1.0));
        let sums = low + high;
        let inwards = Vec3::new((high - low).element_sum(), sums.dot(y), sums.dot(z)).normalize_or(Vec3::X);
        let (mean, rise) = (sums.element_sum() / 8.0, inwards * side / 2.0);
        let plane = mean + y * rise.y + z * rise.z;
        let bend = (low - plane + rise.x).abs().max((high - plane - rise.x).abs()).max_element();
        Self { mean, inwards, bend }
    }

    /// Whether the depth keeps to the plane throughout the cell. The cheap tests come first.
    fn is_sure(&self, skin: &Skin, centre: Vec3, side: f32, tolerance: f32) -> bool {
        let base = centre - self.inwards * (self.mean - 0.5 * tolerance);
        let avoids_cube = || {
            let reach = self.mean.max(0.0) + 2.0 * worst_error(side);
            skin.avoids_box(&Enclosure::cube_on(base, self.inwards, reach))
        };
        let avoids_ball = || {
            // Across the cell, this ball falls away from a plane by about half the tolerance.
            let radius = self.mean + (side * side / (2.0 * tolerance)).max(2.0 * side);
            skin.avoids_ball(base + self.inwards * radius, radius)
        };
        let agrees = |distance: f32| (distance - self.mean.abs()).abs() < 0.5 * tolerance;
        self.bend <= tolerance
            && (avoids_cube() || avoids_ball())
            && skin.distances(&[centre], f32::INFINITY).all(agrees)
    }
}
