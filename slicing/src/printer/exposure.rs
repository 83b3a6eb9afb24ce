//! The settings that depend on the resin, as one table that options, panels and profiles all read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};
use trabec_infill::Limit;

use super::SettingsError;

/// Values for some of the settings. The others keep their usual ones.
pub type Exposure = BTreeMap<Setting, f64>;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Setting {
    Exposure,
    BottomExposure,
    BottomLayers,
    TransitionLayers,
    Lift,
    BottomLift,
    LiftSpeed,
    BottomLiftSpeed,
    RetractSpeed,
    WaitBefore,
    WaitAfter,
    WaitLifted,
    ResinPrice,
    ResinDensity,
}

pub struct SettingSpec {
    pub label: &'static str,
    pub limit: Limit,
    /// Only whole numbers make sense.
    pub whole: bool,
    /// The value where neither the user nor the printer's profile gives one.
    pub default: f64,
}

impl Setting {
    /// The option's name, and the key in a profile.
    pub fn key(self) -> &'static str {
        self.into()
    }

    pub fn spec(self) -> SettingSpec {
        let (label, unit, range, default) = match self {
            Self::Exposure => ("Exposure", " s", 0.1..=120.0, 2.5),
            Self::BottomExposure => ("Bottom exposure", " s", 0.1..=300.0, 30.0),
            Self::BottomLayers => ("Bottom layers", " layers", 0.0..=100.0, 5.0),
            Self::TransitionLayers => ("Transition layers", " layers", 0.0..=100.0, 5.0),
            Self::Lift => ("Lift", " mm", 1.0..=30.0, 7.0),
            Self::BottomLift => ("Bottom lift", " mm", 1.0..=30.0, 7.0),
            Self::LiftSpeed => ("Lift speed", " mm/min", 5.0..=1200.0, 70.0),
            Self::BottomLiftSpeed => ("Bottom lift speed", " mm/min", 5.0..=1200.0, 70.0),
            Self::RetractSpeed => ("Retract speed", " mm/min", 5.0..=1200.0, 210.0),
            Self::WaitBefore => ("Wait before exposure", " s", 0.0..=300.0, 0.5),
            Self::WaitAfter => ("Wait after exposure", " s", 0.0..=300.0, 0.0),
            Self::WaitLifted => ("Wait after lift", " s", 0.0..=300.0, 0.0),
            Self::ResinPrice => ("Resin price", " per litre", 0.0..=1e7, 30.0),
            Self::ResinDensity => ("Resin density", " g/ml", 0.5..=5.0, 1.1),
        };
        let limit = Limit::new(self.key(), unit, *range.start(), *range.end());
        SettingSpec { label, limit, whole: unit == " layers", default }
    }

    pub fn check(self, value: f64) -> Result<(), SettingsError> {
        let SettingSpec { limit, whole, .. } = self.spec();
        limit.check(value)?;
        if whole && value.fract() != 0.0 {
            return Err(SettingsError::NotWhole { what: self.key(), value });
        }
        Ok(())
    }
}

pub(super) fn validate(exposure: &Exposure) -> Result<(), SettingsError> {
    exposure.iter().try_for_each(|(setting, &value)| setting.check(value))
}
