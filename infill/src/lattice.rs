//! A pattern at a part's cell size and density: a formula in millimetres, and what it measures.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::calibration::Calibration;
use crate::formula::{Expr, Point};
use crate::pattern::Definition;
use crate::{Amount, Form, Part, PartError};

/// A lattice's true dimensions, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// The side of a cube with the volume of one cell.
    pub cell: f32,
    /// Per cent of the lattice's volume.
    pub density: f32,
    /// A sheet's mean thickness, or a strut's diameter at its waist.
    pub thickness: f32,
    pub thinnest: f32,
    /// The diameter of the largest ball that can travel along the channels.
    pub narrowest_channel: f32,
    /// The t of the pattern's formula.
    pub threshold: f32,
}

pub struct Lattice {
    /// Negative in material, and never steeper than a distance.
    pub distance: Expr,
    pub measures: Measures,
}

impl Lattice {
    pub fn new(part: &Part, definition: &Definition, point: &Point) -> Result<Self, PartError> {
        let form = part.form().unwrap_or(Form::Skeletal);
        let sizes = Vec3::from(part.cell);
        // Dividing first keeps a cubic cell's aspect at exactly one, and so its calibration known.
        let aspect = sizes / sizes.x / (sizes / sizes.x).element_product().cbrt();
        let cell = sizes.x / aspect.x;
        let calibration = Calibration::of(definition, form, aspect);
        let threshold = threshold(part, &calibration, cell)?;

        let phase = std::array::from_fn(|axis| &point[axis] * Expr::parameter(TAU / sizes[axis]));
        let value = (definition.formula)(&phase);
        let level = if form == Form::Sheet { value.abs() } else { value };
        let millimetres = cell / calibration.slope;
        let thickness = calibration.thickness.at(threshold) * cell;
        Ok(Self {
            distance: (level - Expr::parameter(threshold)) * Expr::parameter(millimetres),
            measures: Measures {
                cell,
                density: calibration.density.at(threshold) * 100.0,
                thickness,
                thinnest: if form == Form::Sheet { 2.0 * threshold * millimetres } else { thickness },
                narrowest_channel: calibration.channel.at(-threshold) * cell,
                threshold,
            },
        })
    }
}

/// The threshold for the part's amount, unless the lattice would be in pieces or in bubbles there.
fn threshold(part: &Part, calibration: &Calibration, cell: f32) -> Result<f32, PartError> {
    let Calibration { density, thickness, connected, .. } = calibration;
    let asked = part.amount;
    let threshold = match asked {
        Amount::Density(per_cent) => density.inverse(per_cent / 100.0),
        Amount::Thickness(millimetres) => thickness.inverse(millimetres / cell),
    };
    // The offer is the next whole per cent inside the range, since at its very end nothing prints.
    let nearest = |per_cent: f32, round: fn(f32) -> f32| match asked {
        Amount::Density(_) => Amount::Density(per_cent),
        Amount::Thickness(_) => {
            let micrometres = thickness.at(density.inverse(per_cent / 100.0)) * cell * 1000.0;
            Amount::Thickness(round(micrometres) / 1000.0)
        }
    };
    let [sparsest, densest] = connected.map(|threshold| density.at(threshold) * 100.0);
    let lattice = part.form().map_or(part.pattern.to_string(), |form| format!("{form} {}", part.pattern));
    if threshold <= connected[0] {
        Err(PartError::FallsApart { lattice, asked, nearest: nearest(sparsest.floor() + 1.0, f32::ceil) })
    } else if threshold >= connected[1] {
        Err(PartError::ClosesUp { lattice, asked, nearest: nearest(densest.ceil() - 1.0, f32::floor) })
    } else {
        Ok(threshold)
    }
}
