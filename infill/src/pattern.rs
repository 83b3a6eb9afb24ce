//! The built-in patterns, each defined once. The shader, the slicer and the calibration all come from here.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::Vec3;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::calibration::Saddles;
use crate::formula::{Expr, Point};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Pattern {
    #[default]
    Gyroid,
    SchwarzP,
    Diamond,
    Octet,
    /// Upright pillars whose section is a star.
    Star,
    /// Typed by the user.
    Formula,
    /// The wall alone.
    Hollow,
    /// The model as it is.
    Solid,
}

/// Which side of a surface pattern's threshold t is solid.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    /// Where f < t: one network of struts, in one open space.
    Skeletal,
    /// Where |f| < t: a thin wall between two labyrinths.
    Sheet,
}

/// A built-in lattice's formula f, of a point whose coordinates span 2π a cell.
pub(crate) struct Definition {
    pub formula: fn(&Point) -> Expr,
    pub saddles: Saddles,
}

impl Pattern {
    /// The form that a surface pattern takes unless told. Other patterns have no choice of form.
    pub fn default_form(self) -> Option<Form> {
        match self {
            Self::Gyroid | Self::Diamond => Some(Form::Skeletal),
            // Its skeletal form is still in pieces at the usual densities.
            Self::SchwarzP => Some(Form::Sheet),
            Self::Formula => Some(Form::Sheet),
            Self::Octet | Self::Star | Self::Hollow | Self::Solid => None,
        }
    }

    /// Whether cell size and density mean anything for it.
    pub fn is_lattice(self) -> bool {
        !matches!(self, Self::Hollow | Self::Solid)
    }

    pub(crate) fn definition(self) -> Option<Definition> {
        let in_24ths = |formula, neck: [f32; 3], throat: [f32; 3]| {
            let [neck, throat] = [neck, throat].map(|point| Vec3::from(point) / 24.0);
            Some(Definition { formula, saddles: Saddles { neck, throat } })
        };
        match self {
            Self::Gyroid => in_24ths(gyroid, [-3.0, 0.0, -6.0], [3.0, 0.0, 6.0]),
            Self::SchwarzP => in_24ths(schwarz_p, [12.0, 12.0, 0.0], [12.0, 0.0, 0.0]),
            Self::Diamond => in_24ths(diamond, [-6.0, 0.0, 0.0], [6.0, 0.0, 0.0]),
            Self::Octet => in_24ths(octet, [6.0, 6.0, 0.0], [8.0, 4.0, 4.0]),
            Self::Star | Self::Formula | Self::Hollow | Self::Solid => None,
        }
    }
}

fn gyroid([x, y, z]: &Point) -> Expr {
    x.sin() * y.cos() + y.sin() * z.cos() + z.sin() * x.cos()
}

fn schwarz_p([x, y, z]: &Point) -> Expr {
    x.cos() + (y.cos() + z.cos())
}

/// The usual four products of three, gathered by sin x and cos x.
fn diamond([x, y, z]: &Point) -> Expr {
    x.sin() * (y - z).cos() + x.cos() * (y + z).sin()
}

/// The distance, in cells, to the lines that join the nearest nodes of a face-centred cubic lattice.
///
/// Mirror planes cut space into cubes of half a cell. Each face of a cube has one diagonal strut.
fn octet(point: &Point) -> Expr {
    let [x, y, z] = point.each_ref().map(|phase| (phase * (1.0 / TAU)).zigzag());
    let opposite_faces = |u: &Expr, v: &Expr, across: &Expr| {
        let (u, v) = (u * FRAC_1_SQRT_2, v * FRAC_1_SQRT_2);
        let near = (&u - &v).square() + across.square();
        let far = (u + (v - 0.5 * FRAC_1_SQRT_2)).square() + (across - 0.5).square();
        near.min(far)
    };
    opposite_faces(&x, &y, &z).min(opposite_faces(&y, &z, &x)).min(opposite_faces(&z, &x, &y)).sqrt()
}
