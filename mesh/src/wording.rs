//! Numbers as they stand in notes.

/// "1 hole", "2 holes", "3 bodies".
pub fn counted(count: usize, thing: &str) -> String {
    match thing.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if count == 1 => format!("1 {thing}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {thing}s"),
    }
}

/// Three significant digits, without an exponent or trailing zeros.
pub(crate) fn figure(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}
