//! Parses a file that may have been edited by hand, and words its faults with their remedies.

use serde::de::DeserializeOwned;

use super::Problem;
use super::error::BACKSLASHES;

/// How much of a faulty line a message quotes.
const QUOTED: usize = 80;
/// The tables in which a misplaced key is looked for.
const TABLES: [&str; 6] = ["placement", "infill", "drainage", "layers", "exposure", "mesh"];
/// The parser's words, and a user's.
const WORDS: [(&str, &str); 12] = [
    ("unknown field", "unknown key"),
    ("missing field", "missing key"),
    ("unknown variant", "unknown name"),
    ("expected f32", "expected a number"),
    ("expected f64", "expected a number"),
    ("expected u32", "expected a whole number"),
    ("expected i64", "expected a whole number"),
    ("expected a boolean", "expected true or false"),
    ("expected an array of length", "expected a list in [square brackets], of length"),
    ("expected struct Grade", "expected a table such as { along = \"z\", density = 40 }"),
    ("expected struct Star", "expected a table such as { points = 5, ratio = 0.5 }"),
    ("invalid type: map, expected a sequence", "there may be several, so write it in [[double brackets]]"),
];

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let located = |error: toml::de::Error| {
        let before = &text[..text.floor_char_boundary(error.span().map_or(0, |span| span.start))];
        let index = before.matches('\n').count();
        let line = text.lines().nth(index).unwrap_or_default().trim();
        let text = line.chars().filter(|letter| !letter.is_control()).take(QUOTED).collect();
        Problem::Syntax { line: index + 1, text, cause: explain::<T>(error.message(), line) }
    };
    // From text, a fault has its line, but the end of a list that is too long is dropped without a word.
    toml::from_str::<T>(text).map_err(located)?;
    text.parse::<toml::Table>().map_err(located)?.try_into().map_err(|error: toml::de::Error| {
        Problem::LongList(error.to_string().lines().last().unwrap_or_default().into())
    })
}

fn explain<T: DeserializeOwned>(message: &str, line: &str) -> String {
    let message = WORDS.iter().fold(message.to_owned(), |text, (theirs, ours)| text.replace(theirs, ours));
    let suits = |table: &&str| toml::from_str::<T>(&format!("version = 1\n[{table}]\n{line}")).is_ok();
    let is_decimal_comma = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    if message.starts_with("unknown")
        && let Some(table) = TABLES.into_iter().find(suits)
    {
        format!("this belongs in another table. Move it under [{table}]")
    } else if line.starts_with("```") {
        "this marks a block of code in a chat or on a web page. Remove it, and the one at the end".into()
    } else if line.contains('\\') && line.contains('"') {
        format!("{message}. {BACKSLASHES}")
    } else if line.contains(['\u{a0}', '“', '”', '‘', '’']) {
        format!("{message}. Type the line again with plain spaces and straight quotes")
    } else if !line.contains(['[', '"']) && line.as_bytes().windows(3).any(is_decimal_comma) {
        format!("{message}. Write a number with a decimal point, and a list in [square brackets]")
    } else {
        message
    }
}
