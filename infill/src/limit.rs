//! The range of a numeric setting, stated once for the options, the panels and the checks.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    /// As it reads in a sentence: "cell size".
    pub name: &'static str,
    /// As it follows a number, with its space if it takes one.
    pub unit: &'static str,
    pub min: f64,
    pub max: f64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "the {name} must be from {min}{unit} to {max}{unit}, not {value}",
    name = limit.name, unit = limit.unit, min = limit.min, max = limit.max
)]
pub struct OutOfRange {
    pub limit: Limit,
    pub value: f32,
}

impl Limit {
    pub const fn new(name: &'static str, unit: &'static str, min: f64, max: f64) -> Self {
        Self { name, unit, min, max }
    }

    pub fn range(&self) -> RangeInclusive<f64> {
        self.min..=self.max
    }

    /// Compares in single precision, so that an end of the range passes in either precision.
    pub fn check(&self, value: impl Into<f64>) -> Result<(), OutOfRange> {
        let value = value.into() as f32;
        let inside = (self.min as f32..=self.max as f32).contains(&value);
        if inside { Ok(()) } else { Err(OutOfRange { limit: *self, value }) }
    }
}
