//! Deals the segments out to the rows that they touch, and fills each row from left to right.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use trabec_mesh::FillRule;

use super::coverage::Coverage;
use super::{Edge, Segment, pixel_at};
use crate::overlay::RowWriter;
use crate::{Layer, Raster};

/// Fills closed loops of segments. Whatever lies outside the image is cropped.
pub fn fill(segments: &[Segment], raster: &Raster, rule: FillRule, antialias: bool) -> Layer {
    if antialias { fill_by_coverage(segments, raster, rule) } else { fill_by_centres(segments, raster, rule) }
}

fn fill_by_coverage(segments: &[Segment], raster: &Raster, rule: FillRule) -> Layer {
    let Raster { width, height, .. } = *raster;
    let rows = |segment: &Segment| {
        pixel_at(segment.top.y, height)..(pixel_at(segment.bottom.y, height) + 1).min(height)
    };
    let on_row = |edge: &Edge, y: f32| {
        let (left, right) = edge.reach(y, y + 1.0);
        Edge { first: pixel_at(left, width), last: pixel_at(right, width), ..*edge }
    };
    let (mut coverage, level) = (Coverage::new(rule, width), Level::new());
    sweep(segments, raster, 4, rows, on_row, |edges, y, out| {
        sort_by_key(edges, |edge| edge.first);
        dispatch!(level, simd => coverage.write_row(simd, edges, y, out));
    })
}

/// A pixel is white where its centre is inside.
fn fill_by_centres(segments: &[Segment], raster: &Raster, rule: FillRule) -> Layer {
    let first_centre_from = |y: f32| {
        let row = pixel_at(y, raster.height);
        (row + u32::from(row as f32 + 0.5 < y)).min(raster.height)
    };
    let rows = |segment: &Segment| first_centre_from(segment.top.y)..first_centre_from(segment.bottom.y);
    let on_row = |edge: &Edge, y: f32| (edge.column_after(y + 0.5, raster.width), edge.segment.winding);
    sweep(segments, raster, 1, rows, on_row, |crossings, _, out| {
        sort_by_key(crossings, |crossing| crossing.0);
        let mut winding = 0;
        for (index, &(column, turn)) in crossings.iter().enumerate() {
            winding += turn;
            if crossings.get(index + 1).is_none_or(|next| next.0 != column) {
                out.set(column, if rule.is_inside(winding) { u8::MAX } else { 0 });
            }
        }
    })
}

/// Most rows have two crossings, which are not worth a call.
#[inline]
fn sort_by_key<T: Copy>(items: &mut [T], key: impl Fn(&T) -> u32) {
    if let [a, b] = *items {
        let swapped = usize::from(key(&a) > key(&b));
        (items[swapped], items[1 - swapped]) = (a, b);
    } else {
        items.sort_unstable_by_key(key);
    }
}

/// `on_row` gives what `write_row` needs to know of a segment, on each of the `rows` where it matters.
#[inline]
fn sweep<T: Copy + Default>(
    segments: &[Segment],
    raster: &Raster,
    steps_per_crossing: usize,
    rows: impl Fn(&Segment) -> Range<u32>,
    on_row: impl Fn(&Edge, f32) -> T,
    mut write_row: impl FnMut(&mut [T], f32, &mut RowWriter),
) -> Layer {
    // A counting sort by row. The counts are summed from where each segment begins and ends.
    let mut places = vec![0isize; raster.height as usize + 1];
    let (mut top, mut bottom) = (raster.height, 0);
    for Range { start, end } in segments.iter().map(&rows) {
        places[start as usize] += 1;
        places[end as usize] -= 1;
        (top, bottom) = (top.min(start), bottom.max(end));
    }
    let (mut count, mut total) = (0, 0);
    for row in top..bottom {
        count += std::mem::replace(&mut places[row as usize], total);
        total += count;
    }
    let mut crossings = vec![T::default(); total as usize];
    for segment in segments {
        let edge = Edge::new(*segment);
        for row in rows(segment) {
            let place = &mut places[row as usize];
            crossings[*place as usize] = on_row(&edge, row as f32);
            *place += 1;
        }
    }

    let mut layer = Layer::with_room(raster.width, raster.height, steps_per_crossing * crossings.len());
    let mut start = 0;
    for row in top..bottom {
        let end = places[row as usize] as usize;
        let crossings = &mut crossings[std::mem::replace(&mut start, end)..end];
        layer.push_row(row, |steps| write_row(crossings, row as f32, &mut RowWriter::new(steps)));
    }
    layer
}
