//! Density that varies through the part. The threshold varies so that the density does so evenly.

use std::f32::consts::PI;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::Extent;
use crate::formula::{Expr, Point};

/// Enough to follow any pattern's density to well within a percentage point.
const TERMS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    pub along: GradeAlong,
    /// Per cent, at the far end. The part's own amount holds at the low end, the axis or the skin.
    pub density: f32,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GradeAlong {
    X,
    Y,
    Z,
    /// Outward from the model's vertical axis.
    Radial,
    /// From the wall's inner face to the model's deepest point.
    Depth,
}

/// A place along a grade, from -1 at its start to 1 at its end.
pub(crate) struct Ramp {
    place: Expr,
    /// In millimetres.
    pub length: f32,
}

impl Ramp {
    pub fn new(along: GradeAlong, extent: &Extent, wall: f32, point: &Point, depth: &Expr) -> Self {
        let axis = |axis: usize| (point[axis].clone(), extent.bounds.min[axis], extent.bounds.max[axis]);
        let (measure, start, end) = match along {
            GradeAlong::X => axis(0),
            GradeAlong::Y => axis(1),
            GradeAlong::Z => axis(2),
            GradeAlong::Radial => ((point[0].square() + point[1].square()).sqrt(), 0.0, extent.from_axis),
            GradeAlong::Depth => (depth.clone(), wall, extent.deepest),
        };
        let length = (end - start).max(1e-3);
        let place = (measure - Expr::parameter(start + length / 2.0)) * Expr::parameter(2.0 / length);
        Self { place: place.clamp(-1.0, 1.0), length }
    }

    pub fn straight(&self, [start, end]: [f32; 2]) -> Expr {
        &self.place * Expr::parameter((end - start) / 2.0) + Expr::parameter((start + end) / 2.0)
    }

    /// The polynomial that meets `curve`, a function of 0 to 1, at Chebyshev's nodes.
    pub fn following(&self, curve: impl Fn(f32) -> f32) -> Expr {
        let nodes: [f32; TERMS] = std::array::from_fn(|node| ((node as f32 + 0.5) * PI / TERMS as f32).cos());
        // Newton's divided differences, then multiplied out into powers.
        let mut terms = nodes.map(|node| f64::from(curve((node + 1.0) / 2.0)));
        for order in 1..TERMS {
            for i in (order..TERMS).rev() {
                terms[i] = (terms[i] - terms[i - 1]) / f64::from(nodes[i] - nodes[i - order]);
            }
        }
        for node in (0..TERMS - 1).rev() {
            for i in node..TERMS - 1 {
                terms[i] -= f64::from(nodes[node]) * terms[i + 1];
            }
        }
        let highest_first = terms.into_iter().rev().map(|term| Expr::parameter(term as f32));
        highest_first.fold(0.0.into(), |sum: Expr, term| sum * &self.place + term)
    }
}
