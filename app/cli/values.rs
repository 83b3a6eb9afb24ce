//! Parsers for option values, which take their choices and ranges from the libraries.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;
use trabec_infill::Limit;

/// One of an enum's names.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + FromStr<Err = strum::ParseError> + Copy + Into<&'static str> + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&variant| variant.into()))
        .try_map(|name| name.parse::<T>())
}

pub fn switch() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["on", "off"]).map(|word| word == "on")
}

pub fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let remedy = if text.contains(',') { "; write it with a decimal point" } else { "" };
    number.ok_or_else(|| format!("'{text}' is not a number{remedy}"))
}

/// A number within a limit.
pub fn within(limit: Limit) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let value = number(text)?;
        limit.check(value).map_err(|error| error.to_string())?;
        Ok(value)
    }
}

/// `N` values with commas between them.
pub fn list<const N: usize>(
    each: impl Fn(&str) -> Result<f64, String> + Clone,
) -> impl Fn(&str) -> Result<[f64; N], String> + Clone {
    move |text| {
        let values: Vec<f64> = text.split(',').map(&each).collect::<Result<_, _>>()?;
        values
            .try_into()
            .map_err(|_| format!("give {N} numbers with commas between them, and decimal points"))
    }
}

/// An option's help, with a default that is stated elsewhere.
pub fn with_default(help: &str, default: impl std::fmt::Display) -> String {
    format!("{help} [default: {default}]")
}
