//! Vertices and triangles in the one spelling that nearly every program gives them.
//!
//! They are all but a few of a file's elements, and reading them needs little of XML. At any other
//! spelling these functions stop, and leave the element to the XML parser.

use glam::DVec3;

/// Takes vertices off the front of `text`, and counts them.
pub fn take_vertices(text: &mut &[u8], vertices: &mut Vec<DVec3>) -> usize {
    let before = vertices.len();
    let coordinate = |value: &[u8]| str::from_utf8(value).ok()?.parse().ok();
    while let Some((vertex, rest)) = row(text, [b"<vertex x=\"", b"\" y=\"", b"\" z=\""], coordinate) {
        vertices.push(vertex.into());
        *text = rest;
    }
    vertices.len() - before
}

/// The same for triangles, as long as their corners are among so many `vertices`.
pub fn take_triangles(text: &mut &[u8], vertices: usize, triangles: &mut Vec<[u32; 3]>) -> usize {
    let before = triangles.len();
    let corner = |value: &[u8]| whole_number(value).filter(|&corner| (corner as usize) < vertices);
    while let Some((triangle, rest)) = row(text, [b"<triangle v1=\"", b"\" v2=\"", b"\" v3=\""], corner) {
        triangles.push(triangle);
        *text = rest;
    }
    triangles.len() - before
}

/// An empty element with `markup` before each of its three values, and the text after it.
#[inline(always)]
fn row<'a, T>(
    text: &'a [u8],
    markup: [&[u8]; 3],
    parse: impl Fn(&[u8]) -> Option<T>,
) -> Option<([T; 3], &'a [u8])> {
    let (first, text) = value(text.trim_ascii_start(), markup[0])?;
    let (second, text) = value(text, markup[1])?;
    let (third, text) = value(text, markup[2])?;
    let rest = text[1..].trim_ascii_start().strip_prefix(b"/>")?;
    Some(([parse(first)?, parse(second)?, parse(third)?], rest))
}

/// What lies between `markup` and the next quote, and the text from that quote on.
#[inline(always)]
fn value<'a>(text: &'a [u8], markup: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    let text = text.strip_prefix(markup)?;
    Some(text.split_at(text.iter().position(|&byte| byte == b'"')?))
}

/// Up to nine digits, which cannot overflow.
#[inline(always)]
fn whole_number(digits: &[u8]) -> Option<u32> {
    let add = |sum: u32, digit: &u8| digit.is_ascii_digit().then(|| 10 * sum + u32::from(digit - b'0'));
    (1..=9).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?
}
