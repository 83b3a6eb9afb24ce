//! Grey levels along the outline, from the exact area that it covers of each pixel.
//!
//! Edges that share pixels form a cluster. Between clusters the winding number is the same from
//! the top of the row to the bottom, so each cluster can be worked out alone. Only the parts of
//! edges that divide inside from outside add area, so bodies that overlap or touch leave no seam.

use trabec_mesh::FillRule;

use super::Edge;
use crate::SOLID_FROM;
use crate::order::{greater, lesser};
use crate::overlay::RowWriter;

pub struct Coverage {
    rule: FillRule,
    width: u32,
    /// For each pixel of a cluster, its change from the one before: in covered area, and in the
    /// winding number at its centre.
    changes: Vec<(f32, i32)>,
    heights: Vec<f32>,
    waiting: Vec<Edge>,
    across: Vec<Edge>,
}

/// The part of an edge within a row or a strip of one, from a cluster's left side.
struct Ramp {
    left: f32,
    right: f32,
    half_steepness: f32,
}

impl Ramp {
    #[inline]
    fn new(edge: &Edge, above: f32, below: f32, origin: u32) -> Self {
        let (left, right) = edge.reach(above, below);
        let half_steepness = 0.5 / greater(right - left, 1e-6);
        Self { left: left - origin as f32, right: right - origin as f32, half_steepness }
    }

    /// The area to the right of the edge and to the left of `x`, for a height of one.
    #[inline]
    fn area_before(&self, x: f32) -> f32 {
        let along = greater(lesser(x, self.right) - self.left, 0.0);
        along * along * self.half_steepness + greater(x - self.right, 0.0)
    }

    #[inline]
    fn share_of(&self, pixel: u32) -> f32 {
        self.area_before(pixel as f32 + 1.0) - self.area_before(pixel as f32)
    }
}

/// Kept on its centre's side of the threshold, so that anti-aliasing never changes what is solid.
#[inline]
fn grey(area: f32, centre_is_inside: bool) -> u8 {
    // The faintest greys cure nothing and cost a run each, so the scale overshoots black and white by two.
    let grey = (area * 259.0 - 1.5) as u8;
    if centre_is_inside { grey.max(SOLID_FROM) } else { grey.min(SOLID_FROM - 1) }
}

impl Coverage {
    pub fn new(rule: FillRule, width: u32) -> Self {
        Self {
            rule,
            width,
            changes: Vec::new(),
            heights: Vec::new(),
            waiting: Vec::new(),
            across: Vec::new(),
        }
    }

    /// `edges` are in order of their first columns, and the row spans `y` to `y + 1`.
    #[inline]
    pub fn write_row(&mut self, mut edges: &[Edge], y: f32, out: &mut RowWriter) {
        let mut winding = 0;
        while let Some(edge) = edges.first() {
            let (mut count, mut last) = (1, edge.last);
            while let Some(next) = edges.get(count)
                && next.first <= last
            {
                (count, last) = (count + 1, last.max(next.last));
            }
            winding = if count == 1 && edge.segment.top.y <= y && edge.segment.bottom.y >= y + 1.0 {
                self.write_lone_edge(edge, y, winding, out)
            } else {
                self.write_cluster(&edges[..count], last, y, winding, out)
            };
            edges = &edges[count..];
            if edges.first().is_none_or(|next| next.first > last + 1) {
                out.set((last + 1).min(self.width), if self.rule.is_inside(winding) { u8::MAX } else { 0 });
            }
        }
    }

    /// The usual case. Like [`Self::write_cluster`], it returns the winding number to the right.
    #[inline]
    fn write_lone_edge(&self, edge: &Edge, y: f32, before: i32, out: &mut RowWriter) -> i32 {
        let after = before + edge.segment.winding;
        let [from, to] = [before, after].map(|winding| self.rule.is_inside(winding));
        let ramp = Ramp::new(edge, y, y + 1.0, edge.first);
        let turn = edge.column_after(y + 0.5, self.width);
        let (start, rise) = (f32::from(from), f32::from(to) - f32::from(from));
        for column in edge.first..(edge.last + 1).min(self.width) {
            let area = start + rise * ramp.share_of(column - edge.first);
            out.set(column, grey(area, if column < turn { from } else { to }));
        }
        after
    }

    fn write_cluster(&mut self, edges: &[Edge], last: u32, y: f32, before: i32, out: &mut RowWriter) -> i32 {
        let first = edges[0].first;
        self.changes.clear();
        self.changes.resize((last - first) as usize + 2, (0.0, 0));
        let mut height = 0.0;
        for edge in edges {
            height += lesser(edge.segment.bottom.y, y + 1.0) - greater(edge.segment.top.y, y);
            if edge.segment.crosses(y + 0.5) {
                let turn = edge.column_after(y + 0.5, self.width).clamp(first, last + 1);
                self.changes[(turn - first) as usize].1 += edge.segment.winding;
            }
        }
        let direction = edges[0].segment.winding;
        if height == 1.0 && edges.iter().all(|edge| edge.segment.winding == direction) {
            // One strand of outline, with corners: no edge has another to its left.
            for edge in edges {
                let (above, below) = (greater(edge.segment.top.y, y), lesser(edge.segment.bottom.y, y + 1.0));
                add_area(&mut self.changes, edge, above, below, first, self.rule, before);
            }
        } else {
            self.add_strips(edges, y, before);
        }

        let (mut area, mut winding) = (f32::from(self.rule.is_inside(before)), before);
        for (column, change) in (first..).zip(&self.changes) {
            (area, winding) = (area + change.0, winding + change.1);
            if column <= last && column < self.width {
                out.set(column, grey(area, self.rule.is_inside(winding)));
            }
        }
        winding
    }

    /// Cuts the row into strips at every corner. In a strip the edges have an order, which gives
    /// each its winding number. Two that cross within one strip cost a sliver of a pixel.
    fn add_strips(&mut self, edges: &[Edge], y: f32, before: i32) {
        let Self { heights, waiting, across, changes, rule, .. } = self;
        heights.clear();
        let ends = edges.iter().flat_map(|edge| [edge.segment.top.y, edge.segment.bottom.y]);
        heights.extend(ends.map(|end| end.clamp(y, y + 1.0)));
        heights.sort_unstable_by(f32::total_cmp);
        heights.dedup();
        edges.clone_into(waiting);
        waiting.sort_unstable_by(|a, b| b.segment.top.y.total_cmp(&a.segment.top.y));
        across.clear();
        for &[above, below] in heights.array_windows() {
            while let Some(edge) = waiting.pop_if(|edge| edge.segment.top.y <= above) {
                across.push(edge);
            }
            across.retain(|edge| edge.segment.bottom.y > above);
            let middle = |edge: &Edge| {
                let (left, right) = edge.reach(above, below);
                left + right
            };
            across.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
            let mut winding = before;
            for edge in across.iter() {
                add_area(changes, edge, above, below, edges[0].first, *rule, winding);
                winding += edge.segment.winding;
            }
        }
    }
}

/// Adds the part of an edge between two heights, given the winding number to its left.
#[inline]
fn add_area(
    changes: &mut [(f32, i32)],
    edge: &Edge,
    above: f32,
    below: f32,
    origin: u32,
    rule: FillRule,
    left: i32,
) {
    let rise = f32::from(rule.is_inside(left + edge.segment.winding)) - f32::from(rule.is_inside(left));
    let (height, ramp) = (rise * (below - above), Ramp::new(edge, above, below, origin));
    let [first, last] = [ramp.left, ramp.right].map(|x| (x as u32).min(changes.len() as u32 - 2));
    let mut so_far = 0.0;
    for pixel in first..=last {
        let area = height * ramp.share_of(pixel);
        changes[pixel as usize].0 += area - std::mem::replace(&mut so_far, area);
    }
    changes[last as usize + 1].0 += height - so_far;
}
