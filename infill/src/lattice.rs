//! A pattern at a part's cell size and density: a formula in millimetres, and what it measures.

use crate::calibration::Calibration;
use crate::cells::{Cells, Round};
use crate::formula::{Expr, Point};
use crate::grade::Ramp;
use crate::shape::Shape;
use crate::waves::PatternWaves;
use crate::{Amount, Extent, Form, Part, PartError, Pattern};

/// Thinner features than this, in millimetres, rarely survive peeling from the vat and washing.
pub const THINNEST_PRINTABLE: f32 = 0.3;
/// Resin clings in narrower channels than this, in millimetres.
pub const NARROWEST_DRAINING: f32 = 1.0;
/// A solid core ends where cells are between these shares of their set size, however fine they are.
const CORE_SHARES: [f32; 2] = [0.2, 0.6];

/// A lattice's true dimensions, in millimetres. On a round map they hold where cells have their set size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// Per cent of the lattice's volume. This, the thickness and the threshold hold at a grade's start.
    pub density: f32,
    /// Per cent at a grade's end, and otherwise the same.
    pub far_density: f32,
    /// A sheet's mean thickness, or a strut's diameter at its waist.
    pub thickness: f32,
    /// The t of the pattern's formula.
    pub threshold: f32,
    pub thinnest: f32,
    /// The diameter of the largest ball that can travel along the channels.
    pub narrowest_channel: f32,
    /// The side of a cube with the volume of one cell.
    pub cell: f32,
    /// The radius within which a round map is solid, and otherwise zero.
    pub core: f32,
}

impl Measures {
    /// In mm³: a loose piece of a bare lattice is removed if it is under this, a tenth of one cell's material.
    pub fn crumb(&self) -> f32 {
        self.cell.powi(3) * self.density / 100.0 / 10.0
    }
}

pub struct Lattice {
    /// Negative in material, and never steeper than a distance.
    pub distance: Expr,
    /// From 0 to 1.
    pub density: Expr,
    pub tile: Expr,
    pub waves: Option<PatternWaves>,
    pub measures: Measures,
    pub notes: Vec<String>,
}

impl Lattice {
    pub fn new(part: &Part, extent: &Extent, point: &Point, depth: &Expr) -> Result<Self, PartError> {
        let shape = Shape::new(part, extent)?;
        let (calibration, cell) = (&*shape.calibration, shape.cell);
        let start = threshold(part, part.amount, &shape)?;
        let end =
            part.grade.map_or(Ok(start), |grade| threshold(part, Amount::Density(grade.density), &shape))?;
        let densities = [start, end].map(|threshold| calibration.density.at(threshold));

        let mut slope = calibration.slope / cell;
        let sheet = 2.0 * start.min(end) / slope;
        let (level, density) = match part.grade {
            None => (Expr::parameter(start), Expr::parameter(densities[0])),
            Some(grade) => {
                let ramp = Ramp::new(grade.along, extent, part.wall, point, depth);
                // A grade shorter than a cell would slow every ray for the sake of a sliver.
                slope += (end - start).abs() / ramp.length.max(cell);
                let density = |share: f32| densities[0] + (densities[1] - densities[0]) * share;
                (
                    ramp.following(|share| calibration.density.inverse(density(share))),
                    ramp.straight(densities),
                )
            }
        };
        let strut = calibration.thickness.at(start.min(end)) * cell;
        let mut measures = Measures {
            density: densities[0] * 100.0,
            far_density: densities[1] * 100.0,
            thickness: calibration.thickness.at(start) * cell,
            threshold: start,
            thinnest: if part.form() == Some(Form::Sheet) { sheet } else { strut },
            narrowest_channel: calibration.channel.at(-start.max(end)) * cell,
            cell,
            core: 0.0,
        };

        let Cells { phase, round } = Cells::new(part, extent, point);
        let (excess, value) = shape.excess(part, &phase, &level);
        let waves = |piece, shrinkage: f32| {
            Some(PatternWaves { value: value?, piece, shortest: shape.shortest_wave()? * shrinkage })
        };
        let mut notes = Vec::new();
        if !shape.repeats {
            notes.push(
                "The formula does not repeat every 2π, so its density is the mean over the model's box."
                    .into(),
            );
        }
        let Some(Round { radius, true_radius, shear, base_tile, piece }) = round else {
            let distance = excess * Expr::parameter(slope.recip());
            return Ok(Self {
                distance,
                density,
                tile: 0.0.into(),
                waves: waves(0.0.into(), 1.0),
                measures,
                notes,
            });
        };
        let share =
            (THINNEST_PRINTABLE / measures.thinnest).max(NARROWEST_DRAINING / measures.narrowest_channel);
        measures.core = true_radius * share.clamp(CORE_SHARES[0], CORE_SHARES[1]);
        // Narrower cells make the formula steeper.
        let widest = Expr::parameter((slope * shear).recip());
        let millimetres = (&radius * Expr::parameter((slope * shear * true_radius).recip())).min(widest);
        let from_core = radius - Expr::parameter(measures.core);
        let density = density.max((-&from_core).step());
        Ok(Self {
            distance: (excess * millimetres).min(from_core),
            density,
            tile: base_tile,
            waves: waves(piece, measures.core / true_radius / shear),
            measures,
            notes,
        })
    }
}

/// The threshold for an amount, unless the lattice would be in pieces or in bubbles there.
fn threshold(part: &Part, asked: Amount, shape: &Shape) -> Result<f32, PartError> {
    let Calibration { density, thickness, connected, .. } = &*shape.calibration;
    let threshold = match asked {
        Amount::Density(per_cent) => density.inverse(per_cent / 100.0),
        Amount::Thickness(millimetres) => thickness.inverse(millimetres / shape.cell),
    };
    let nearest = |per_cent: f32, round: fn(f32) -> f32| match asked {
        Amount::Density(_) => Amount::Density(per_cent),
        Amount::Thickness(_) => {
            let micrometres = thickness.at(density.inverse(per_cent / 100.0)) * shape.cell * 1000.0;
            Amount::Thickness(round(micrometres) / 1000.0)
        }
    };
    // The offer is the next whole per cent inside the range, since at its very end nothing prints.
    let [sparsest, densest] = connected.map(|threshold| density.at(threshold) * 100.0);
    let (sparsest, densest, lattice) = (sparsest.floor() + 1.0, densest.ceil() - 1.0, part.lattice_name());
    let reached = density.at(threshold) * 100.0;
    if sparsest > densest {
        Err(PartError::NeverConnected { lattice })
    } else if threshold <= connected[0] {
        Err(PartError::FallsApart { lattice, asked, nearest: nearest(sparsest, f32::ceil) })
    } else if threshold >= connected[1] && part.pattern == Pattern::Star {
        Err(PartError::PillarsTouch { asked, nearest: nearest(densest, f32::floor) })
    } else if threshold >= connected[1] {
        Err(PartError::ClosesUp { lattice, asked, nearest: nearest(densest, f32::floor) })
    } else if matches!(asked, Amount::Density(per_cent) if per_cent - reached > 0.5) {
        Err(PartError::Plateau { asked, nearest: nearest(reached.floor().max(sparsest), f32::floor) })
    } else {
        Ok(threshold)
    }
}
