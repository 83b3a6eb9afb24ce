//! Numbers as the window and the command line show them to people.

/// At most this many decimals, without trailing zeros.
pub fn trimmed(number: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    // Adding zero turns a negative zero positive.
    ((number * scale).round() / scale + 0.0).to_string()
}

/// A count with its thousands set apart.
pub fn grouped(count: usize) -> String {
    indicatif::HumanCount(count as u64).to_string()
}

/// How many decimals give three significant figures.
pub fn decimals_of(number: f64) -> usize {
    if number == 0.0 { 0 } else { (2.0 - number.abs().log10().floor()).clamp(0.0, 20.0) as usize }
}

/// About three significant figures.
pub fn rounded(number: f64) -> String {
    trimmed(number, decimals_of(number))
}

/// The largest number of about three significant figures that is no larger.
pub fn floored(number: f64) -> f64 {
    let scale = 10f64.powi(decimals_of(number) as i32);
    (number * scale).floor() / scale
}

/// Millimetres, to a hundredth unless that would leave too little.
pub fn length(millimetres: f64) -> String {
    if millimetres < 1.0 { rounded(millimetres) } else { trimmed(millimetres, 2) }
}

pub fn duration(seconds: f64) -> String {
    match (seconds / 60.0).ceil() as u64 {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {:02} min", minutes / 60, minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_shown_without_noise() {
        assert_eq!(trimmed(f64::from(0.1f32), 3), "0.1");
        assert_eq!(trimmed(-0.001, 2), "0");
        assert_eq!([1234.5, 12.345, 0.012345, 0.0].map(rounded), ["1235", "12.3", "0.0123", "0"]);
    }
}
