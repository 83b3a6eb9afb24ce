//! Pillars whose section is a regular star. Their threshold is the radius of the star's tips.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::Limit;
use crate::calibration::{Calibration, Curve};
use crate::formula::{Expr, Point};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Star {
    pub points: u32,
    /// The inner radius over the outer.
    pub ratio: f32,
}

impl Default for Star {
    fn default() -> Self {
        Self { points: 5, ratio: 0.5 }
    }
}

impl Star {
    pub const POINTS: Limit = Limit::new("number of a star's points", "", 3.0, 24.0);
    pub const RATIO: Limit = Limit::new("ratio of a star's inner radius to its outer", "", 0.2, 1.0);

    /// One edge, in outer radii, from a tip that lies along +X.
    pub fn tip_to_notch(self) -> Vec2 {
        Vec2::from_angle(PI / self.points as f32) * self.ratio - Vec2::X
    }

    /// The exact distance to a star with a tip along +Y. Lengths are in cells of the given `aspect`.
    ///
    /// Folding the angle leaves a wedge with one straight edge in it, from a tip to a notch.
    pub(crate) fn distance(self, phase: &Point, aspect: Vec3, radius: &Expr) -> Expr {
        let [x, y] = [0, 1]
            .map(|axis| ((&phase[axis] * (1.0 / TAU) + 0.5).fract() - 0.5) * Expr::parameter(aspect[axis]));
        let points = self.points as f32;
        let angle = (x.atan2(&y) * Expr::parameter(points / TAU)).zigzag() * Expr::parameter(TAU / points);
        let from_centre = (x.square() + y.square()).sqrt();
        let (from_tip, aside) = (&from_centre * angle.cos() - radius, from_centre * angle.sin());

        let (direction, length) = self.tip_to_notch().normalize_and_length();
        let [towards_x, towards_y] = direction.to_array().map(Expr::parameter);
        let along = &from_tip * &towards_x + &aside * &towards_y;
        let outward = from_tip * towards_y - aside * towards_x;
        let past_an_end = &along - along.clamp(0.0, radius * Expr::parameter(length));
        (outward.square() + past_an_end.square()).sqrt() * outward.sign()
    }

    pub(crate) fn calibration(self, aspect: Vec3) -> Calibration {
        let points = self.points as f32;
        let (area, widest) =
            (points * self.ratio * (PI / points).sin(), aspect.truncate().min_element() / 2.0);
        // The curves run on past the widest, so that a larger amount is known to be too large.
        let radii = (0..=1024).map(|step| step as f32 / 1000.0 * widest);
        Calibration {
            density: Curve(
                radii.map(|radius| [radius, area * radius * radius / (aspect.x * aspect.y)]).collect(),
            ),
            thickness: Curve(vec![[0.0, 0.0], [2.0 * widest, 4.0 * widest * self.ratio]]),
            channel: Curve(vec![[-widest, 0.0], [0.0, 2.0 * widest]]),
            connected: [0.0, widest],
            slope: 1.0,
        }
    }
}
