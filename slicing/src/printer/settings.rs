//! Everything about the layers that is not the part: their grid, and how they are exposed.
//!
//! A grid is either granted whole or refused with the sizes. Nothing is ever cropped.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use trabec_infill::{Limit, OutOfRange};
use trabec_mesh::Bounds;

use super::{Exposure, Format, Printer, Setting, exposure};
use crate::{Heights, Raster};

/// A model may overhang by this many millimetres, which is only the rounding of its coordinates.
const FIT_SLACK: f64 = 1e-3;

/// Prusa's firmware always gives this many layers the bottom exposure.
const PRUSA_BOTTOM_LAYERS: f64 = 3.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LayerSettings {
    /// The size of a pixel in millimetres, when there is no printer.
    pub pixel: f64,
    /// A layer's thickness in millimetres.
    pub layer: f64,
    pub antialias: bool,
    /// Millimetres from the middle of the printer's plate to the middle of the model.
    pub position: [f64; 2],
    pub printer: Option<Printer>,
    /// The user's own values, which override the printer's.
    pub exposure: Exposure,
}

impl Default for LayerSettings {
    fn default() -> Self {
        let exposure = Exposure::new();
        Self { pixel: 0.05, layer: 0.05, antialias: true, position: [0.0; 2], printer: None, exposure }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingsError {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("the {what} must be a whole number, not {value}")]
    NotWhole { what: &'static str, value: f64 },
    #[error(
        "the screen's {0} columns cannot be packed in threes; correct `pixels` or turn `rgb_columns` off"
    )]
    RgbColumns(u32),
    #[error(
        "the model is {} mm, and the {printer} prints at most {} mm; {remedy}",
        dimensions(*model), dimensions(*room)
    )]
    TooLarge { model: DVec3, printer: String, room: DVec3, remedy: &'static str },
    #[error(
        "at {}, {} the model ({} mm) overhangs the plate of the {printer} ({} mm); \
         keep it within ±{:.2}, ±{:.2} mm of the middle",
        position.x, position.y, dimensions(*model), dimensions(*room),
        (room.x - model.x) / 2.0, (room.y - model.y) / 2.0
    )]
    OffThePlate { position: DVec2, model: DVec3, printer: String, room: DVec3 },
    #[error(
        "pixels of {pixel} mm would make images of {:.0} × {:.0}, and the limit is {} a side; \
         use larger pixels, or check the model's units and scale",
        size.x, size.y, LayerSettings::MAX_SIDE
    )]
    ImageTooLarge { pixel: f64, size: DVec2 },
    #[error(
        "layers of {layer} mm would number {count}, and the limit is {}; \
         use thicker layers, or check the model's units and scale",
        LayerSettings::MAX_LAYERS
    )]
    TooManyLayers { layer: f64, count: usize },
}

fn dimensions(size: DVec3) -> String {
    size.to_array().map(|side| ((side * 100.0).round() / 100.0).to_string()).join(" × ")
}

/// What a volume of cured resin amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Resin {
    pub ml: f64,
    pub grams: f64,
    pub cost: f64,
}

impl LayerSettings {
    pub const PIXEL: Limit = Limit::new("pixel size", " mm", 0.001, 10.0);
    pub const LAYER: Limit = Limit::new("layer height", " mm", 0.001, 10.0);
    pub const POSITION: Limit = Limit::new("position", " mm", -10_000.0, 10_000.0);
    /// The most pixels along an image's side, which is all that a .goo header can count.
    pub const MAX_SIDE: u32 = 65_535;
    /// Layers are numbered with five digits.
    pub const MAX_LAYERS: usize = 100_000;

    /// Checks all that can be checked without a model.
    pub fn validate(&self) -> Result<(), SettingsError> {
        Self::PIXEL.check(self.pixel)?;
        Self::LAYER.check(self.layer)?;
        self.position.into_iter().try_for_each(|offset| Self::POSITION.check(offset))?;
        self.printer.as_ref().map_or(Ok(()), Printer::validate)?;
        exposure::validate(&self.exposure)
    }

    /// The pixels and layers of a model with these bounds.
    pub fn grid(&self, model: Bounds) -> Result<(Raster, Heights), SettingsError> {
        self.validate()?;
        let raster = match &self.printer {
            Some(printer) => {
                self.fit(printer, model.size().as_dvec3())?;
                printer.raster(self.plate_centre(model))
            }
            None => {
                let raster = Raster::around(model, self.pixel);
                if raster.width.max(raster.height) > Self::MAX_SIDE {
                    let size = model.size().truncate().as_dvec2() / self.pixel + 2.0;
                    return Err(SettingsError::ImageTooLarge { pixel: self.pixel, size });
                }
                raster
            }
        };
        let heights = Heights::through(model, self.layer);
        if heights.count > Self::MAX_LAYERS {
            return Err(SettingsError::TooManyLayers { layer: self.layer, count: heights.count });
        }
        Ok((raster, heights))
    }

    /// The printer's build volume in model coordinates, whether or not the model fits it.
    pub fn build_volume(&self, model: Bounds) -> Option<Bounds> {
        let size = self.printer.as_ref()?.build_size();
        let min = (self.plate_centre(model) - size.truncate() / 2.0).extend(model.min.z.into());
        Some(Bounds { min: min.as_vec3(), max: (min + size).as_vec3() })
    }

    fn plate_centre(&self, model: Bounds) -> DVec2 {
        model.centre().truncate().as_dvec2() - DVec2::from(self.position)
    }

    fn fit(&self, printer: &Printer, model: DVec3) -> Result<(), SettingsError> {
        let (room, position) = (printer.build_size(), DVec2::from(self.position));
        let fits = |size: DVec3| size.cmple(room + FIT_SLACK).all();
        let printer = printer.name.clone();
        if !fits(model) {
            let remedy = if fits(DVec3::new(model.y, model.x, model.z)) {
                "it fits when rotated by 90° about Z"
            } else {
                "rotate it, scale it down or choose another printer"
            };
            return Err(SettingsError::TooLarge { model, printer, room, remedy });
        }
        if !fits(model + 2.0 * position.abs().extend(0.0)) {
            return Err(SettingsError::OffThePlate { position, model, printer, room });
        }
        Ok(())
    }

    /// Whether a setting has any effect with this printer.
    pub fn applies(&self, setting: Setting) -> bool {
        use Setting::*;
        let Some(printer) = &self.printer else { return matches!(setting, ResinPrice | ResinDensity) };
        let prusa = matches!(printer.format, Format::Sl1 | Format::Sl1s);
        match setting {
            Exposure | BottomExposure | TransitionLayers | ResinPrice | ResinDensity => true,
            BottomLayers | WaitBefore | WaitAfter => !prusa,
            Lift | BottomLift | LiftSpeed | BottomLiftSpeed | RetractSpeed | WaitLifted => {
                !prusa && printer.tilt_seconds.is_none()
            }
        }
    }

    /// The printer's own value for a setting.
    pub fn usual(&self, setting: Setting) -> f64 {
        let printer = self.printer.as_ref();
        if setting == Setting::BottomLayers && printer.is_some() && !self.applies(setting) {
            return PRUSA_BOTTOM_LAYERS;
        }
        printer.and_then(|printer| printer.exposure.get(&setting).copied()).unwrap_or(setting.spec().default)
    }

    /// The value in force: the user's where it applies, or else the usual one.
    pub fn value(&self, setting: Setting) -> f64 {
        let own = self.exposure.get(&setting).filter(|_| self.applies(setting));
        own.copied().unwrap_or_else(|| self.usual(setting))
    }

    pub fn resin(&self, volume_mm3: f64) -> Resin {
        let ml = volume_mm3 / 1000.0;
        let cost = ml / 1000.0 * self.value(Setting::ResinPrice);
        Resin { ml, grams: ml * self.value(Setting::ResinDensity), cost }
    }

    pub(crate) fn is_bottom(&self, layer: usize) -> bool {
        (layer as f64) < self.value(Setting::BottomLayers)
    }

    /// A layer's exposure, which falls in equal steps through the transition layers.
    pub(crate) fn exposure_seconds(&self, layer: usize) -> f64 {
        let (bottom, normal) = (self.value(Setting::BottomExposure), self.value(Setting::Exposure));
        let steps = layer as f64 + 1.0 - self.value(Setting::BottomLayers);
        let faded = (steps / (self.value(Setting::TransitionLayers) + 1.0)).clamp(0.0, 1.0);
        bottom + (normal - bottom) * faded
    }

    /// How far the plate lifts after a bottom layer or another one, and how fast.
    pub(crate) fn lift(&self, bottom: bool) -> (f64, f64) {
        if bottom {
            (self.value(Setting::BottomLift), self.value(Setting::BottomLiftSpeed))
        } else {
            (self.value(Setting::Lift), self.value(Setting::LiftSpeed))
        }
    }

    /// The printing time, leaving out acceleration. `None` without a printer.
    pub fn print_seconds(&self, layers: usize) -> Option<f64> {
        let printer = self.printer.as_ref()?;
        let waits = [Setting::WaitBefore, Setting::WaitAfter, Setting::WaitLifted];
        let waiting: f64 = waits.into_iter().filter(|&wait| self.applies(wait)).map(|w| self.value(w)).sum();
        let moving = |layer| {
            let (lift, speed) = self.lift(self.is_bottom(layer));
            printer.tilt_seconds.unwrap_or(60.0 * (lift / speed + lift / self.value(Setting::RetractSpeed)))
        };
        Some((0..layers).map(|layer| self.exposure_seconds(layer) + waiting + moving(layer)).sum())
    }
}
