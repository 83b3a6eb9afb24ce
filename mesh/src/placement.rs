//! How a file's numbers become a model on the build plate.

use std::ops::RangeInclusive;

use glam::{DMat3, DQuat, DVec3, EulerRot, Vec3};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Placement {
    /// `None` takes the file's own units, or millimetres where it has none.
    pub units: Option<Units>,
    pub scale: f64,
    /// Degrees about X, then Y, then Z.
    pub rotate: [f64; 3],
    pub fill: FillRule,
}

impl Default for Placement {
    fn default() -> Self {
        Self { units: None, scale: 1.0, rotate: [0.0; 3], fill: FillRule::default() }
    }
}

impl Placement {
    pub const SCALES: RangeInclusive<f64> = 1e-6..=1e6;

    /// The rotation as a matrix. Quarter turns are exact, so that flat faces stay flat.
    pub fn rotation(&self) -> DMat3 {
        let [x, y, z] = self.rotate.map(|degrees| (degrees % 360.0).to_radians());
        let matrix = DMat3::from_rotation_z(z) * DMat3::from_rotation_y(y) * DMat3::from_rotation_x(x);
        DMat3::from_cols_array(&matrix.to_cols_array().map(|x| if x.abs() < 1e-14 { 0.0 } else { x }))
    }

    /// Turns the model by the least angle that puts a face on the plate. `normal` is that face's
    /// outward normal as the model is placed now, as in [`Hit`](crate::Hit).
    pub fn laid_flat(&self, normal: Vec3) -> Self {
        let Some(normal) = normal.as_dvec3().try_normalize() else { return *self };
        let turn = DMat3::from_quat(DQuat::from_rotation_arc(normal, DVec3::NEG_Z));
        let (z, y, x) = (turn * self.rotation()).to_euler(EulerRot::ZYX);
        // Rounding lands on whole quarter turns, and moves a point 100 mm away by under a micron.
        Self { rotate: [x, y, z].map(|angle| (angle.to_degrees() * 1e4).round() / 1e4 + 0.0), ..*self }
    }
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
pub enum Units {
    Mm,
    Cm,
    M,
    In,
}

impl Units {
    pub fn millimetres(self) -> f64 {
        match self {
            Self::Mm => 1.0,
            Self::Cm => 10.0,
            Self::M => 1000.0,
            Self::In => 25.4,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Mm => "millimetres",
            Self::Cm => "centimetres",
            Self::M => "metres",
            Self::In => "inches",
        }
    }
}

/// What overlapping bodies mean.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FillRule {
    /// Their union.
    #[default]
    Nonzero,
    /// An overlap is empty.
    EvenOdd,
}

impl FillRule {
    #[inline]
    pub fn is_inside(self, winding: i32) -> bool {
        match self {
            Self::Nonzero => winding != 0,
            Self::EvenOdd => winding & 1 != 0,
        }
    }
}
