//! Why settings do not make a part.

use trabec_mesh::Cancelled;

use crate::{Amount, CellMap, FormulaError, LabelError, OutOfRange, Part};

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PartError {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("the {lattice} lattice falls into pieces at {asked}; the nearest that works is {nearest}")]
    FallsApart { lattice: String, asked: Amount, nearest: Amount },
    #[error(
        "the {lattice} lattice closes into bubbles that cannot drain at {asked}; the nearest that works is {nearest}"
    )]
    ClosesUp { lattice: String, asked: Amount, nearest: Amount },
    #[error("the star pillars run into each other at {asked}; the nearest that works is {nearest}")]
    PillarsTouch { asked: Amount, nearest: Amount },
    #[error("the formula is level in places, so it cannot give {asked}; the nearest that works is {nearest}")]
    Plateau { asked: Amount, nearest: Amount },
    #[error("the {lattice} lattice is in pieces or in bubbles at every density; try its other form")]
    NeverConnected { lattice: String },
    #[error("the formula's surface encloses bubbles, so a sheet on it cannot drain; use the skeletal form")]
    EnclosingSheet,
    #[error(transparent)]
    Formula(#[from] FormulaError),
    #[error("the formula has the same value nearly everywhere, so it has no surface; use x, y or z in it")]
    ConstantFormula,
    #[error("the formula's values grow too large to work with; use smaller powers")]
    HugeFormula,
    #[error("the formula has no name '{name}' to set; check its spelling")]
    UnknownVariable { name: String },
    #[error("'{name}' in the formula looks like {meant}; write that, or give '{name}' a value")]
    RunTogether { name: String, meant: String },
    #[error(
        "the formula does not repeat every 2π, so it would have a seam on the {map} map; use the cartesian one"
    )]
    NotPeriodic { map: CellMap },
    #[error(
        "the {lattice} lattice lacks the symmetry to continue across the spherical map's tile edges; \
         these patterns have it: {seamless}"
    )]
    Seam { lattice: String, seamless: String },
    #[error("a hollow part without a wall has nothing left to print; give it a wall, or choose a lattice")]
    HollowWithoutWall,
    #[error(transparent)]
    Label(#[from] LabelError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl PartError {
    /// The amount to offer in place of a refused one. [`Self::mend`] knows which to replace.
    pub fn nearest_amount(&self) -> Option<Amount> {
        self.amounts().map(|[_, nearest]| nearest)
    }

    /// Puts [`Self::nearest_amount`] in place of the amount that was refused, at either end of a grade.
    pub fn mend(&self, part: &mut Part) {
        let Some([asked, nearest]) = self.amounts() else { return };
        match (&mut part.grade, nearest) {
            (Some(grade), Amount::Density(density)) if part.amount != asked => grade.density = density,
            _ => part.amount = nearest,
        }
    }

    /// The amount that was refused, and the nearest that works.
    fn amounts(&self) -> Option<[Amount; 2]> {
        match *self {
            Self::FallsApart { asked, nearest, .. }
            | Self::ClosesUp { asked, nearest, .. }
            | Self::PillarsTouch { asked, nearest }
            | Self::Plateau { asked, nearest } => Some([asked, nearest]),
            _ => None,
        }
    }
}
