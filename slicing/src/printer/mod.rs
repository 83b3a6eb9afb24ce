//! Printers as data, and the settings that lay a model's layers on one.

mod catalogue;
mod exposure;
mod settings;
mod text;

use glam::{DVec2, DVec3, UVec2};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};
use trabec_infill::Limit;

pub use catalogue::{Catalogue, ProfileError};
pub use exposure::{Exposure, Setting, SettingSpec};
pub use settings::{LayerSettings, Resin, SettingsError};
pub use text::{MOST_TEXT_BYTES, read_text};

use crate::Raster;

/// A file that printers take.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Goo,
    Sl1,
    Sl1s,
    Nanodlp,
}

impl Format {
    pub fn extension(self) -> &'static str {
        self.into()
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Goo => "Elegoo GOO",
            Self::Sl1 => "Prusa SL1",
            Self::Sl1s => "Prusa SL1S",
            Self::Nanodlp => "NanoDLP",
        }
    }
}

/// A printer's profile. Sizes are along the plate's X and Y, whichever way the screen is wired.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Printer {
    /// What `--printer` takes. A user's profile is known by its file's name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub id: String,
    pub name: String,
    pub format: Format,
    pub pixels: [u32; 2],
    /// The screen's size in millimetres.
    pub screen: [f64; 2],
    /// The middle part of the screen that can be printed on, where that is not all of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usable: Option<[f64; 2]>,
    /// The tallest print, in millimetres.
    pub height: f64,
    /// The image's columns run along the plate's Y.
    #[serde(default)]
    pub portrait: bool,
    // Mirroring has no default, since a wrong guess prints every part as its mirror image.
    pub mirror_x: bool,
    pub mirror_y: bool,
    /// The screen is driven as a colour one, with three columns to an RGB pixel (.nanodlp only).
    #[serde(default)]
    pub rgb_columns: bool,
    /// For a vat that tilts instead of the plate lifting: how long one tilt takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tilt_seconds: Option<f64>,
    /// Repeated to the user with every file for this printer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The printer's usual values, where they differ from the general ones.
    #[serde(default, skip_serializing_if = "Exposure::is_empty")]
    pub exposure: Exposure,
}

impl Printer {
    pub const PIXELS: Limit = Limit::new("screen", " pixels", 1.0, LayerSettings::MAX_SIDE as f64);
    pub const HEIGHT: Limit = Limit::new("printer's height", " mm", 1.0, 10_000.0);
    pub const TILT: Limit = Limit::new("tilt time", " s", 0.0, 600.0);

    /// The space that a model may take, in millimetres.
    pub fn build_size(&self) -> DVec3 {
        DVec2::from(self.usable.unwrap_or(self.screen)).extend(self.height)
    }

    pub fn validate(&self) -> Result<(), SettingsError> {
        for axis in 0..2 {
            let (pixels, screen) = (f64::from(self.pixels[axis]), self.screen[axis]);
            Self::PIXELS.check(pixels)?;
            LayerSettings::PIXEL.check(screen / pixels)?;
            Limit::new("usable area", " mm", 0.0, screen).check(self.build_size()[axis])?;
        }
        Self::HEIGHT.check(self.height)?;
        Self::TILT.check(self.tilt_seconds.unwrap_or(0.0))?;
        let columns = self.raster(DVec2::ZERO).width;
        if self.rgb_columns && !columns.is_multiple_of(3) {
            return Err(SettingsError::RgbColumns(columns));
        }
        exposure::validate(&self.exposure)
    }

    /// The screen with its middle at `centre`, turned and mirrored as PrusaSlicer would have it.
    fn raster(&self, centre: DVec2) -> Raster {
        let flip = |mirrored| if mirrored { -1.0 } else { 1.0 };
        let mirror = DVec2::new(flip(self.mirror_x), flip(self.mirror_y));
        let pixel = DVec2::from(self.screen) / UVec2::from(self.pixels).as_dvec2();
        let [x, y] = self.pixels;
        let (width, height, pitch) = if self.portrait {
            (y, x, DVec2::new(-pixel.y, -pixel.x))
        } else {
            (x, y, DVec2::new(pixel.x, -pixel.y))
        };
        Raster { width, height, pitch: pitch * mirror, transposed: self.portrait, centre }
    }
}
