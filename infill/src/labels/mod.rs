//! Text cut into the part. Its settings are here, and [`Engraving`] is what they make of a model.

mod engraving;
mod font;
mod lettering;
mod msdf;
mod plaque;
mod relief;
mod sheet;
mod site;
mod wrap;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

pub use self::engraving::Engraving;
use self::lettering::Lettering;
use crate::{Limit, OutOfRange, Part, PartError, Solid};

/// Lengths are in millimetres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Label {
    /// Blank text cuts nothing.
    pub text: String,
    /// `None` takes the first side that has room.
    pub at: Option<Place>,
    /// The height of a capital. `None` takes what suits the model and fits.
    pub size: Option<f32>,
    pub depth: f32,
    /// Degrees anticlockwise from upright.
    pub turn: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "give a side, such as top, or a point as [x, y, z]")]
pub enum Place {
    /// As near to the side's middle as there is room.
    Side(Side),
    /// Centred on the nearest surface. In the coordinates that users see, like a hole.
    Spot([f64; 3]),
}

/// In the order in which they are tried.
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
pub enum Side {
    Front,
    Back,
    Right,
    Left,
    Top,
    Bottom,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LabelError {
    #[error("the labels' font has no {0:?} (U+{code:04X}); leave it out or spell it another way", code = u32::from(*.0))]
    MissingCharacter(char),
    #[error("a label holds at most {} characters on {} lines", Label::MOST_CHARACTERS, Label::MOST_LINES)]
    TooLong,
    #[error("a part takes at most {} labels", Label::MOST)]
    TooMany,
    #[error("the label {text:?} does not fit there at {asked} mm; it does at {fits} mm")]
    TooLarge { text: String, asked: f32, fits: f32 },
    #[error("there is no smooth surface with room for the label {text:?}; shorten it, or put it elsewhere")]
    NoRoom { text: String },
}

impl Default for Label {
    fn default() -> Self {
        Self { text: String::new(), at: None, size: None, depth: 0.5, turn: 0.0 }
    }
}

impl Label {
    pub const MOST: usize = 16;
    pub const MOST_CHARACTERS: usize = 64;
    pub const MOST_LINES: usize = 4;
    pub const SIZE: Limit = Limit::new("size of a label", " mm", 1.0, 50.0);
    pub const DEPTH: Limit = Limit::new("depth of a label", " mm", 0.05, 20.0);
    pub const TURN: Limit = Limit::new("turn of a label", "°", -360.0, 360.0);
    pub const POSITION: Limit = Limit::new("position of a label", " mm", -1e9, 1e9);

    pub(crate) fn check_ranges(&self) -> Result<(), OutOfRange> {
        if let Some(Place::Spot(spot)) = self.at {
            spot.iter().try_for_each(|&coordinate| Self::POSITION.check(coordinate))?;
        }
        self.size.iter().try_for_each(|&size| Self::SIZE.check(size))?;
        Self::DEPTH.check(self.depth)?;
        Self::TURN.check(self.turn)
    }
}

impl Side {
    pub fn outward(self) -> Vec3 {
        [Vec3::NEG_Y, Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z][self as usize]
    }
}

impl Solid {
    /// Fits the part's labels to this model and wall, or to its lattice if it [`Self::is_bare`].
    /// The coarse depth is enough.
    pub fn engravings(&self, part: &Part) -> Result<Vec<Engraving>, PartError> {
        if part.labels.len() > Label::MOST {
            return Err(LabelError::TooMany.into());
        }
        let mut engravings: Vec<Engraving> = Vec::new();
        for (index, label) in part.labels.iter().enumerate() {
            let Some(lettering) = Lettering::new(&label.text)? else { continue };
            let engrave = if self.is_bare() { plaque::engrave } else { site::engrave };
            let mut engraving = engrave(self, label, &lettering, &engravings)?;
            engraving.label = index;
            if let Some(other) =
                engravings.iter().find(|other| other.overlaps(&engraving) || engraving.overlaps(other))
            {
                let (text, other) = (&label.text, &part.labels[other.label].text);
                engraving.notes.push(format!("The label {text:?} overlaps {other:?}. Move one of them."));
            }
            engravings.push(engraving);
        }
        Ok(engravings)
    }

    /// Whether the lattice reaches the surface, so that a label needs a plaque.
    pub fn is_bare(&self) -> bool {
        self.infill.wall() == 0.0 && !self.infill.is_solid()
    }
}
