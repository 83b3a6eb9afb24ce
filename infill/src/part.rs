//! Every setting of a part, with its default and its range. Options and panels are views of this.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use trabec_mesh::Placement;

use crate::{CellMap, Form, Grade, Label, Limit, OutOfRange, PRESETS, Pattern, Star};

/// Lengths are in millimetres.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub placement: Placement,
    pub pattern: Pattern,
    /// `None` takes the pattern's own default.
    pub form: Option<Form>,
    /// The size of one period along X, Y and Z.
    pub cell: [f32; 3],
    pub amount: Amount,
    /// Varies the density from `amount` to another.
    pub grade: Option<Grade>,
    pub map: CellMap,
    /// Moves the lattice's origin from the model's centre.
    pub cell_offset: [f32; 3],
    /// Turns the lattice, in degrees about X, then Y, then Z.
    pub cell_rotation: [f32; 3],
    /// For [`Pattern::Star`].
    pub star: Star,
    /// For [`Pattern::Formula`]: f(x, y, z), and values for its other names.
    pub formula: String,
    pub variables: BTreeMap<String, f32>,
    /// The thickness of the solid skin. Zero leaves the bare lattice.
    pub wall: f32,
    /// How far the blend between lattice and wall reaches. `None` takes a quarter of the wall.
    pub fillet: Option<f32>,
    pub drain: Drain,
    /// Without them only the user's holes pierce the skin. Pockets and fragments are still corrected.
    pub auto_holes: bool,
    pub holes: Vec<UserHole>,
    /// The diameter of drain holes.
    pub hole_size: f32,
    pub labels: Vec<Label>,
}

/// How much of the lattice is solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    /// Per cent of its volume.
    Density(f32),
    /// A sheet's mean thickness, or a strut's diameter at its waist.
    Thickness(f32),
}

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
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Drain {
    /// Drain or fill every sealed void, and remove loose pieces.
    #[default]
    Auto,
    /// Only the user's own holes.
    None,
}

/// A hole that the user asked for, at the nearest surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UserHole {
    /// In the coordinates that users see: model coordinates plus the model's centre.
    pub at: [f64; 3],
    /// Its diameter. `None` takes the part's.
    pub size: Option<f32>,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            placement: Placement::default(),
            pattern: Pattern::default(),
            form: None,
            cell: [8.0; 3],
            amount: Amount::Density(Self::USUAL_DENSITY),
            grade: None,
            map: CellMap::default(),
            cell_offset: [0.0; 3],
            cell_rotation: [0.0; 3],
            star: Star::default(),
            formula: PRESETS[0].formula.to_owned(),
            variables: BTreeMap::new(),
            wall: 2.0,
            fillet: None,
            drain: Drain::default(),
            auto_holes: true,
            holes: Vec::new(),
            hole_size: 4.0,
            labels: Vec::new(),
        }
    }
}

impl Part {
    pub const USUAL_DENSITY: f32 = 20.0;

    pub const CELL: Limit = Limit::new("cell size", " mm", 0.1, 1000.0);
    pub const DENSITY: Limit = Limit::new("density", "%", 1.0, 99.0);
    pub const THICKNESS: Limit = Limit::new("thickness", " mm", 0.001, 500.0);
    pub const CELL_OFFSET: Limit = Limit::new("cell offset", " mm", -2000.0, 2000.0);
    pub const CELL_ROTATION: Limit = Limit::new("cell rotation", "°", -360.0, 360.0);
    pub const VARIABLE: Limit = Limit::new("value of a name in the formula", "", -1e6, 1e6);
    /// A wall may also be zero.
    pub const WALL: Limit = Limit::new("wall, unless it is 0,", " mm", 0.1, 500.0);
    pub const FILLET: Limit = Limit::new("fillet", " mm", 0.0, 200.0);
    pub const HOLE_SIZE: Limit = Limit::new("hole size", " mm", 0.2, 200.0);
    pub const HOLE_POSITION: Limit = Limit::new("position of a hole", " mm", -1e9, 1e9);

    /// The form in effect, for a pattern that has a choice.
    pub fn form(&self) -> Option<Form> {
        self.pattern.default_form().map(|default| self.form.unwrap_or(default))
    }

    /// The lattice as messages name it: "skeletal gyroid".
    pub(crate) fn lattice_name(&self) -> String {
        match (self.pattern, self.form()) {
            (Pattern::Formula, Some(form)) => format!("formula's {form}"),
            (pattern, Some(form)) => format!("{form} {pattern}"),
            (pattern, None) => pattern.to_string(),
        }
    }

    pub fn fillet(&self) -> f32 {
        self.fillet.unwrap_or(self.wall / 4.0)
    }

    /// Checks each number on its own. [`crate::Infill::new`] also checks that they work together.
    pub fn check_ranges(&self) -> Result<(), OutOfRange> {
        self.cell.iter().try_for_each(|&size| Self::CELL.check(size))?;
        match self.amount {
            Amount::Density(density) => Self::DENSITY.check(density)?,
            Amount::Thickness(thickness) => Self::THICKNESS.check(thickness)?,
        }
        self.grade.iter().try_for_each(|grade| Self::DENSITY.check(grade.density))?;
        self.cell_offset.iter().try_for_each(|&offset| Self::CELL_OFFSET.check(offset))?;
        self.cell_rotation.iter().try_for_each(|&angle| Self::CELL_ROTATION.check(angle))?;
        Star::POINTS.check(self.star.points)?;
        Star::RATIO.check(self.star.ratio)?;
        self.variables.values().try_for_each(|&value| Self::VARIABLE.check(value))?;
        if self.wall != 0.0 {
            Self::WALL.check(self.wall)?;
        }
        Self::FILLET.check(self.fillet())?;
        Self::HOLE_SIZE.check(self.hole_size)?;
        self.labels.iter().try_for_each(Label::check_ranges)?;
        self.holes.iter().try_for_each(|hole| {
            hole.at.iter().try_for_each(|&coordinate| Self::HOLE_POSITION.check(coordinate))?;
            Self::HOLE_SIZE.check(hole.size.unwrap_or(self.hole_size))
        })
    }
}

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Density(density) => write!(f, "a density of {density}%"),
            Self::Thickness(thickness) => write!(f, "a thickness of {thickness} mm"),
        }
    }
}
