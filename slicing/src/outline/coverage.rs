//! Grey levels along the outline, from the exact area that it covers of each pixel.
//!
//! Edges that share pixels form a cluster. Between clusters the winding number is the same from
//! the top of the row to the bottom, so each cluster can be worked out alone. Only the parts of
//! edges that divide inside from outside add area, so bodies that overlap or touch leave no seam.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use trabec_mesh::FillRule;

use super::Edge;
use super::ramp::{self, Ramp};
use crate::overlay::RowWriter;

/// A strand's cost is its edges times its pixels, so one of more edges than this is cut into strips.
const LONGEST_STRAND: usize = 8;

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
    #[inline(always)]
    pub fn write_row<S: Simd>(&mut self, simd: S, mut edges: &[Edge], y: f32, out: &mut RowWriter) {
        let mut winding = 0;
        while let Some(edge) = edges.first() {
            let (mut count, mut last, mut height, mut turns) = (0, edge.first, 0.0, 0);
            while let Some(next) = edges.get(count)
                && next.first <= last
            {
                let (above, below) = next.heights_on(y);
                (count, last) = (count + 1, last.max(next.last));
                (height, turns) = (height + (below - above), turns + next.segment.winding);
            }
            let cluster;
            (cluster, edges) = edges.split_at(count);
            // The pixel after a cluster begins a run of black or white, unless it begins another cluster.
            let apart = edges.first().is_none_or(|next| next.first > last + 1);
            let one_way = turns.unsigned_abs() as usize == count;
            if height == 1.0 && one_way && count <= LONGEST_STRAND && last < self.width {
                winding = self.write_strand(simd, cluster, [last, last + u32::from(apart)], y, winding, out);
            } else {
                winding = self.write_cluster(simd, cluster, last, y, winding, out);
                if apart {
                    out.set((last + 1).min(self.width), u8::MAX * u8::from(self.rule.is_inside(winding)));
                }
            }
        }
    }

    /// The usual case: the outline crosses the row once, so no edge has another to its left. It writes
    /// as far as `end`, and like [`Self::write_cluster`] returns the winding number to the right.
    #[inline(always)]
    fn write_strand<S: Simd>(
        &self,
        simd: S,
        edges: &[Edge],
        [last, end]: [u32; 2],
        y: f32,
        before: i32,
        out: &mut RowWriter,
    ) -> i32 {
        let (first, after) = (edges[0].first, before + edges[0].segment.winding);
        let [from, to] = [before, after].map(|winding| f32::from(self.rule.is_inside(winding)));
        let mut start = first;
        while start <= end {
            let pixels = ramp::pixels(simd, start - first);
            let (mut share, mut turn) = (f32x8::splat(simd, 0.0), 0);
            for edge in edges {
                let (above, below) = edge.heights_on(y);
                share += Ramp::new(edge, above, below, first).shares(simd, pixels) * (below - above);
                turn |= edge.column_after(y + 0.5, self.width) * u32::from(edge.segment.crosses(y + 0.5));
            }
            let [from, to] = [f32x8::splat(simd, from), f32x8::splat(simd, to)];
            let past = pixels.simd_gt((last - first) as f32);
            let centres = (past | pixels.simd_ge(turn as f32 - first as f32)).select(to, from);
            let areas = past.select(to, from + (to - from) * share);
            out.set_each(simd, start..end + 1, ramp::greys(simd, areas, centres));
            start += ramp::LANES as u32;
        }
        after
    }

    #[inline(always)]
    fn write_cluster<S: Simd>(
        &mut self,
        simd: S,
        edges: &[Edge],
        last: u32,
        y: f32,
        before: i32,
        out: &mut RowWriter,
    ) -> i32 {
        let first = edges[0].first;
        self.changes.clear();
        self.changes.resize((last - first) as usize + 2, (0.0, 0));
        let mut after = before;
        for edge in edges.iter().filter(|edge| edge.segment.crosses(y + 0.5)) {
            let turn = edge.column_after(y + 0.5, self.width).clamp(first, last + 1);
            self.changes[(turn - first) as usize].1 += edge.segment.winding;
            after += edge.segment.winding;
        }
        self.add_strips(simd, edges, y, before);

        let (mut area, mut winding) = (f32::from(self.rule.is_inside(before)), before);
        let end = (last + 1).min(self.width);
        for (start, changes) in (first..end).step_by(ramp::LANES).zip(self.changes.chunks(ramp::LANES)) {
            let [mut areas, mut centres] = [[0.0; ramp::LANES]; 2];
            for (lane, change) in changes.iter().enumerate() {
                (area, winding) = (area + change.0, winding + change.1);
                (areas[lane], centres[lane]) = (area, f32::from(self.rule.is_inside(winding)));
            }
            out.set_each(simd, start..end, ramp::greys(simd, areas.simd_into(simd), centres.simd_into(simd)));
        }
        after
    }

    /// Cuts the row into strips at every corner. In a strip the edges have an order, which gives
    /// each its winding number. Two that cross within one strip cost a sliver of a pixel.
    #[inline(always)]
    fn add_strips<S: Simd>(&mut self, simd: S, edges: &[Edge], y: f32, before: i32) {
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
                let left = f32::from(rule.is_inside(winding));
                winding += edge.segment.winding;
                let height = (f32::from(rule.is_inside(winding)) - left) * (below - above);
                add_area(simd, changes, &Ramp::new(edge, above, below, edges[0].first), height);
            }
        }
    }
}

/// Adds the area to the right of a ramp, whose `height` is negative where it leaves the part.
#[inline(always)]
fn add_area<S: Simd>(simd: S, changes: &mut [(f32, i32)], ramp: &Ramp, height: f32) {
    let [first, last] = [ramp.left, ramp.right].map(|x| (x as usize).min(changes.len() - 2));
    let mut so_far = 0.0;
    for (start, changes) in
        (first as u32..).step_by(ramp::LANES).zip(changes[first..=last].chunks_mut(ramp::LANES))
    {
        let areas: [f32; ramp::LANES] = (ramp.shares(simd, ramp::pixels(simd, start)) * height).into();
        for (change, area) in changes.iter_mut().zip(areas) {
            change.0 += area - std::mem::replace(&mut so_far, area);
        }
    }
    changes[last + 1].0 += height - so_far;
}
