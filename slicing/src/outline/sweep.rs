//! Sweeps down the rows with the segments that touch each, kept in order from left to right.

use trabec_mesh::FillRule;

use super::coverage::Coverage;
use super::{Edge, Segment, column};
use crate::overlay::RowWriter;
use crate::{Layer, Raster};

const NONE: u32 = u32::MAX;

/// Fills closed loops of segments. Whatever lies outside the image is cropped.
pub fn fill(segments: &[Segment], raster: &Raster, rule: FillRule, antialias: bool) -> Layer {
    let width = raster.width;
    if antialias {
        let mut coverage = Coverage::new(rule, width);
        let rows = |segment: &Segment| [segment.top.y as u32, segment.bottom.y as u32 + 1];
        let columns = |edge: &Edge, y: f32| {
            let (left, right) = edge.reach(y, y + 1.0);
            [column(left, width), column(right, width)]
        };
        sweep(segments, raster, rows, columns, |edges, y, out| coverage.write_row(edges, y, out))
    } else {
        let rows = |segment: &Segment| [segment.top.y, segment.bottom.y].map(first_row_with_centre_from);
        let columns = |edge: &Edge, y: f32| [edge.column_after(y + 0.5, width); 2];
        sweep(segments, raster, rows, columns, |edges, _, out| write_centres(edges, rule, out))
    }
}

#[inline]
fn first_row_with_centre_from(y: f32) -> u32 {
    let row = y as u32;
    row.saturating_add(u32::from(row as f32 + 0.5 < y))
}

/// A pixel is white where its centre is inside.
#[inline]
fn write_centres(edges: &[Edge], rule: FillRule, out: &mut RowWriter) {
    let mut winding = 0;
    for (index, edge) in edges.iter().enumerate() {
        winding += edge.segment.winding;
        if edges.get(index + 1).is_none_or(|next| next.first != edge.first) {
            out.set(edge.first, if rule.is_inside(winding) { u8::MAX } else { 0 });
        }
    }
}

/// `rows` gives the half-open range of rows where a segment matters, and `columns` its place on one.
#[inline]
fn sweep(
    segments: &[Segment],
    raster: &Raster,
    rows: impl Fn(&Segment) -> [u32; 2],
    columns: impl Fn(&Edge, f32) -> [u32; 2],
    mut write_row: impl FnMut(&[Edge], f32, &mut RowWriter),
) -> Layer {
    // Linked lists of the segments that begin on each row spare us a sort.
    let mut beginning = vec![NONE; raster.height as usize];
    let mut next = vec![NONE; segments.len()];
    let (mut top, mut bottom, mut crossings) = (raster.height, 0, 0);
    for (index, segment) in segments.iter().enumerate() {
        let [start, end] = rows(segment).map(|row| row.min(raster.height));
        if start < end {
            next[index] = std::mem::replace(&mut beginning[start as usize], index as u32);
            (top, bottom, crossings) = (top.min(start), bottom.max(end), crossings + (end - start) as usize);
        }
    }

    let mut layer = Layer::with_room(raster.width, raster.height, 3 * crossings);
    let mut edges: Vec<Edge> = Vec::new();
    let mut next_end = u32::MAX;
    for row in top..bottom {
        if row == next_end {
            edges.retain(|edge| rows(&edge.segment)[1] > row);
            next_end = edges.iter().map(|edge| rows(&edge.segment)[1]).min().unwrap_or(u32::MAX);
        }
        let mut index = beginning[row as usize];
        while let Some(segment) = segments.get(index as usize) {
            edges.push(Edge::new(*segment));
            next_end = next_end.min(rows(segment)[1]);
            index = next[index as usize];
        }
        let y = row as f32;
        let (mut sorted, mut previous) = (true, 0);
        for edge in &mut edges {
            [edge.first, edge.last] = columns(edge, y);
            sorted &= std::mem::replace(&mut previous, edge.first) <= edge.first;
        }
        if !sorted {
            // The stable sort is the quick one on a list that is nearly in order.
            edges.sort_by_key(|edge| edge.first);
        }
        layer.push_row(row, |steps| write_row(&edges, y, &mut RowWriter::new(steps)));
    }
    layer
}
