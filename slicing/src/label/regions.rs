//! The connected solid and void regions of one layer, and which of them touch the next layer's.
//!
//! Most rows have the same runs as the row before, slightly moved. A *band* of such rows shares one
//! set of labels, so a row costs one vectorised comparison, and only a change of shape is walked.

use std::ops::Range;

use glam::UVec2;
use trabec_mesh::Sets;

use super::Run;
use super::turns::Turns;
use crate::Layer;

/// The label of the void that surrounds the image.
pub(super) const OUTSIDE: u32 = 0;

/// A row's edges cut it into one more *interval* than it has edges. The odd ones are solid.
#[derive(Clone, Copy, Default)]
struct Row {
    first_edge: u32,
    edge_count: u32,
    /// A *strip* is one interval followed down its band. This one is that of interval 0.
    first_strip: u32,
}

/// What is known of a region, in columns and rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    pub solid: bool,
    pub area: u64,
    /// Its first pixel in reading order.
    pub first: UVec2,
    /// The middle of its largest strip.
    pub middle: UVec2,
}

pub struct Regions {
    first_row: u32,
    rows: Vec<Row>,
    edges: Vec<u32>,
    /// Ranges of `rows`.
    bands: Vec<Range<u32>>,
    /// The region of each strip.
    labels: Vec<u32>,
    pub(super) regions: Vec<Region>,
}

impl Regions {
    pub fn of(layer: &Layer) -> Self {
        let (turns, mut done) = (Turns::among(layer.steps()), 0);
        Self::new(layer.lit_rows(), turns.len(), |row, edges| {
            let start = done;
            done += layer.row(row).len();
            edges.extend_from_slice(turns.between([start, done]));
        })
    }

    /// `append` pushes the columns at which a row turns solid and void, in turn.
    pub fn new(rows: Range<u32>, capacity: usize, mut append: impl FnMut(u32, &mut Vec<u32>)) -> Self {
        let mut this = Self {
            first_row: rows.start,
            rows: Vec::with_capacity(rows.len() + 1),
            edges: Vec::with_capacity(capacity),
            bands: Vec::new(),
            labels: Vec::new(),
            regions: Vec::new(),
        };
        let mut strips = Sets::new(1);
        let mut above = Row::default();
        // One empty row more lets the outside in from below.
        for number in rows.start..=rows.end {
            let first_edge = this.edges.len() as u32;
            if number < rows.end {
                append(number, &mut this.edges);
            }
            let mut row = Row { first_edge, edge_count: this.edges.len() as u32 - first_edge, ..above };
            let (before, now) = (this.edges_of(above), this.edges_of(row));
            let index = this.rows.len() as u32;
            if !alike(before, now) {
                row.first_strip = strips.grow(now.len() + 1);
                touching(before, now, true, |a, b| strips.join(above.first_strip + a, row.first_strip + b));
                this.bands.push(index..index + 1);
            } else if let Some(band) = this.bands.last_mut() {
                band.end = index + 1;
            }
            this.rows.push(row);
            above = row;
        }
        this.number(strips);
        this
    }

    /// Gives each set of strips a label, and measures it.
    fn number(&mut self, strips: Sets) {
        let (labels, count) = strips.label();
        let mut regions = vec![Region::default(); count];
        let mut largest = vec![0; count];
        let mut sums = Vec::<u64>::new();
        for band in &self.bands {
            let rows = &self.rows[band.start as usize..band.end as usize];
            let (top, middle) = (self.edges_of(rows[0]), self.edges_of(rows[rows.len() / 2]));
            sums.clear();
            sums.resize(top.len(), 0);
            for &row in rows {
                sums.iter_mut().zip(self.edges_of(row)).for_each(|(sum, &edge)| *sum += u64::from(edge));
            }
            for interval in 1..top.len() {
                let label = labels[rows[0].first_strip as usize + interval] as usize;
                let (region, area) = (&mut regions[label], sums[interval] - sums[interval - 1]);
                if region.area == 0 {
                    region.solid = interval % 2 == 1;
                    region.first = UVec2::new(top[interval - 1], self.first_row + band.start);
                }
                region.area += area;
                if area > largest[label] {
                    largest[label] = area;
                    let column = middle[interval - 1].midpoint(middle[interval]);
                    region.middle = UVec2::new(column, self.first_row + band.start.midpoint(band.end));
                }
            }
        }
        (self.labels, self.regions) = (labels, regions);
    }

    #[inline]
    fn row(&self, number: u32) -> Row {
        self.rows.get(number.wrapping_sub(self.first_row) as usize).copied().unwrap_or_default()
    }

    #[inline]
    fn edges_of(&self, row: Row) -> &[u32] {
        &self.edges[row.first_edge as usize..][..row.edge_count as usize]
    }

    /// Each solid region's area in pixels.
    pub fn solid_areas(&self) -> impl Iterator<Item = u64> {
        self.regions.iter().filter(|region| region.solid).map(|region| region.area)
    }

    pub(super) fn label_at(&self, pixel: UVec2) -> u32 {
        let row = self.row(pixel.y);
        self.labels[row.first_strip as usize + self.edges_of(row).partition_point(|&edge| edge <= pixel.x)]
    }

    /// Calls `each(label, run)` for every run of the regions that are `wanted`.
    pub(super) fn runs(&self, wanted: &[bool], layer: u32, mut each: impl FnMut(u32, Run)) {
        for band in &self.bands {
            let top = self.rows[band.start as usize];
            for interval in 1..top.edge_count as usize {
                let label = self.labels[top.first_strip as usize + interval];
                if wanted[label as usize] {
                    for index in band.clone() {
                        let edges = self.edges_of(self.rows[index as usize]);
                        let (start, end) = (edges[interval - 1], edges[interval]);
                        each(label, Run { layer, row: self.first_row + index, start, end });
                    }
                }
            }
        }
    }

    /// The runs of the solid regions, or else the voids, of which `patch` covers about half or more.
    pub fn mostly_under(&self, patch: &[Run], solid: bool) -> Vec<Run> {
        let mut covered = vec![0; self.regions.len()];
        for run in patch {
            covered[self.label_at(UVec2::new(run.start.midpoint(run.end), run.row)) as usize] +=
                u64::from(run.len());
        }
        let is_under =
            |(region, covered): (&Region, u64)| region.solid == solid && 2 * covered >= region.area;
        let mut wanted: Vec<bool> = self.regions.iter().zip(covered).map(is_under).collect();
        wanted[OUTSIDE as usize] = false;
        let mut runs = Vec::new();
        self.runs(&wanted, 0, |_, run| runs.push(run));
        runs
    }

    /// The pairs of labels, this layer's first, whose regions touch. A pair may be repeated.
    pub(super) fn links(&self, upper: &Self) -> Vec<[u32; 2]> {
        let mut links = Vec::new();
        let mut last_linked = vec![u32::MAX; upper.regions.len()];
        let start = self.first_row.min(upper.first_row);
        let end = (self.first_row + self.rows.len() as u32).max(upper.first_row + upper.rows.len() as u32);
        // Solids also touch across edges and corners, so the rows on either side count too.
        for shift in [0, 1, -1] {
            let mut done = None;
            for number in start..end {
                let (a, b) = (self.row(number.wrapping_add_signed(shift)), upper.row(number));
                let (below, above) = (self.edges_of(a), upper.edges_of(b));
                let bands = alike(below, above).then_some((a.first_strip, b.first_strip));
                if bands.is_some() && std::mem::replace(&mut done, bands) == bands {
                    continue;
                }
                touching(below, above, shift == 0, |i, j| {
                    let from = self.labels[(a.first_strip + i) as usize];
                    let to = upper.labels[(b.first_strip + j) as usize];
                    if std::mem::replace(&mut last_linked[to as usize], from) != from {
                        links.push([from, to]);
                    }
                });
            }
        }
        links
    }
}

/// Whether each interval of one row overlaps its twin in the other, and touches no other of its kind.
#[inline]
fn alike(a: &[u32], b: &[u32]) -> bool {
    if a.len() != b.len() || a.is_empty() {
        return a.len() == b.len();
    }
    let pairs = a.iter().zip(&b[1..]).zip(b.iter().zip(&a[1..]));
    pairs.fold(true, |alike, ((a, next_b), (b, next_a))| alike & (a < next_b) & (b < next_a))
}

/// Calls `each` with the intervals of two rows that touch: solids even at a corner, and `voids` by a face.
#[inline]
fn touching(a: &[u32], b: &[u32], voids: bool, mut each: impl FnMut(u32, u32)) {
    let (mut i, mut j) = (0, 0);
    loop {
        let end_a = a.get(i as usize).copied().unwrap_or(u32::MAX);
        let end_b = b.get(j as usize).copied().unwrap_or(u32::MAX);
        match (i % 2 == 1, j % 2 == 1) {
            (true, true) => each(i, j),
            (false, false) if voids => each(i, j),
            (true, false) if end_a == end_b => each(i, j + 1),
            (false, true) if end_a == end_b => each(i + 1, j),
            _ => {}
        }
        if end_a.min(end_b) == u32::MAX {
            return;
        }
        i += u32::from(end_a <= end_b);
        j += u32::from(end_b <= end_a);
    }
}
