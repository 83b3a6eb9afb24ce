//! How a file's numbers become a model on the build plate.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Display, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Units {
    Mm,
    Cm,
    M,
    In,
}

/// What overlapping bodies mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(Display, EnumString, IntoStaticStr, VariantArray)]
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
