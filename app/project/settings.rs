//! Every setting that decides what is printed, and which of them belong to one model.

use trabec_infill::{Limit, Part, Place};
use trabec_mesh::{Placement, Source};
use trabec_slicing::LayerSettings;
use trabec_slicing::meshing::{DEFAULT_TOLERANCE, TOLERANCE};

use super::Problem;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub part: Part,
    pub layers: LayerSettings,
    /// How far an exported mesh may lie from the true surface, in millimetres.
    pub tolerance: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { part: Part::default(), layers: LayerSettings::default(), tolerance: DEFAULT_TOLERANCE }
    }
}

impl Settings {
    pub const SCALE: Limit = Limit::new("scale", "", *Placement::SCALES.start(), *Placement::SCALES.end());
    pub const ROTATION: Limit = Limit::new("rotation", "°", -1e9, 1e9);

    /// Resets what belongs to one model: its placement, holes and labels. The rest suits any.
    pub fn forget_the_model(&mut self) {
        let Part { placement, auto_holes, holes, labels, .. } = Part::default();
        self.part = Part { placement, auto_holes, holes, labels, ..self.part.clone() };
        self.layers.position = LayerSettings::default().position;
    }

    /// Whether any hole or label is at a point, which [`Self::place`] would move.
    pub fn has_points(&self) -> bool {
        let Part { holes, labels, .. } = &self.part;
        !holes.is_empty() || labels.iter().any(|label| matches!(label.at, Some(Place::Spot(_))))
    }

    /// Changes the placement. The user's holes and labels go with the model.
    pub fn place(&mut self, source: &Source, placement: Placement) {
        let before = std::mem::replace(&mut self.part.placement, placement);
        let carry = |point: &mut [f64; 3]| {
            let carried = source.carry((*point).into(), &before, &placement);
            // So that a quarter turn leaves 4 in the file, and not 3.9999999999999996.
            *point = ((carried * 1e9).round() / 1e9 + 0.0).into();
        };
        self.part.holes.iter_mut().for_each(|hole| carry(&mut hole.at));
        for label in &mut self.part.labels {
            if let Some(Place::Spot(spot)) = &mut label.at {
                carry(spot);
            }
        }
    }

    /// Checks each number on its own.
    pub(super) fn check_ranges(&self) -> Result<(), Problem> {
        Self::SCALE.check(self.part.placement.scale)?;
        self.part.placement.rotate.into_iter().try_for_each(|angle| Self::ROTATION.check(angle))?;
        self.part.check_ranges()?;
        self.layers.validate()?;
        Ok(TOLERANCE.check(self.tolerance)?)
    }
}
