//! Every setting that decides what is printed, and which of them belong to one model.

use trabec_infill::{Limit, Part, Place};
use trabec_mesh::{Bounds, Placement, Source};
use trabec_slicing::meshing::{DEFAULT_TOLERANCE, TOLERANCE};
use trabec_slicing::{Heights, LayerSettings, Raster, Setting, SettingsError};

use super::Problem;

/// A larger mesh's drainage is planned on coarser pixels. At the usual 0.05 mm, this is 400 mm.
const MOST_PIXELS_ACROSS: f64 = 8000.0;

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

    /// Resets the rest of the part: its infill, wall and drainage.
    pub fn reset_the_infill(&mut self) {
        let Part { placement, auto_holes, holes, labels, .. } = self.part.clone();
        self.part = Part { placement, auto_holes, holes, labels, ..Part::default() };
    }

    /// Whether a value describes the resin alone, and so holds for any printer or none.
    pub fn is_of_the_resin(setting: Setting) -> bool {
        LayerSettings::default().applies(setting)
    }

    /// Another printer needs other times and speeds, but the resin costs and weighs the same.
    pub fn forget_the_exposure(&mut self) {
        self.layers.exposure.retain(|&setting, _| Self::is_of_the_resin(setting));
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

    /// A mesh's drainage is planned on the pixels that slicing would use, though it need not fit any printer.
    pub fn mesh_grid(&self, model: Bounds) -> Result<(Raster, Heights), SettingsError> {
        let least =
            (f64::from(model.size().max_element()) / MOST_PIXELS_ACROSS).min(LayerSettings::PIXEL.max);
        let (pixel, layer) = (self.layers.pixel.max(least), self.layers.layer.max(least));
        let layers = LayerSettings { pixel, layer, ..self.layers.clone() };
        layers.grid(model).or_else(|_| LayerSettings { printer: None, ..layers }.grid(model))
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
