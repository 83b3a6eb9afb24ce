//! The outlines of the embedded font, Hack, as closed chains of short straight edges.
//!
//! Its fixed pitch gives every serial number the same width, and it tells 0 from O and 1 from l.

use glam::Vec2;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

/// Outlines are measured in the texels of their distance fields.
const TEXELS_PER_EM: f32 = 93.0;
const EDGES_PER_CURVE: u8 = 8;
/// Far less than any feature of a glyph, and far more than rounding.
const HAIR: f32 = 2e-3;

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Vec2,
    pub to: Vec2,
}

pub struct Outline {
    /// The ink is on the left of every edge, and none runs through it.
    pub contours: Vec<Vec<Edge>>,
    pub advance: f32,
}

impl Outline {
    pub fn of(character: char) -> Option<Self> {
        let font = FontRef::new(epaint_default_fonts::HACK_REGULAR).expect("the embedded font is sound");
        let glyph = font.charmap().map(character).filter(|_| !character.is_control())?;
        let (size, mut pen) = (Size::unscaled(), Pen::default());
        font.outline_glyphs().get(glyph)?.draw(size, &mut pen).ok()?;
        let scale = TEXELS_PER_EM / f32::from(font.metrics(size, LocationRef::default()).units_per_em);
        let edges: Vec<_> =
            pen.edges.iter().map(|edge| Edge { from: edge.from * scale, to: edge.to * scale }).collect();
        let advance = font.glyph_metrics(size, LocationRef::default()).advance_width(glyph)? * scale;
        Some(Self { contours: chained(exposed(&edges)), advance })
    }
}

impl Edge {
    pub fn run(&self) -> Vec2 {
        self.to - self.from
    }

    /// What it adds to the winding number at a point.
    pub fn winding(&self, point: Vec2) -> i32 {
        let rises = i32::from(self.to.y > point.y) - i32::from(self.from.y > point.y);
        rises * i32::from(rises as f32 * self.run().perp_dot(point - self.from) > 0.0)
    }

    /// The share of its length at which another meets it.
    fn meeting(&self, other: &Self) -> Option<f32> {
        let (offset, area) = (other.from - self.from, self.run().perp_dot(other.run()));
        let [own, others] = [other.run(), self.run()].map(|run| offset.perp_dot(run) / area);
        ((0.0..1.0).contains(&own) && (-HAIR..1.0 + HAIR).contains(&others)).then_some(own)
    }
}

/// The pieces of edges that have ink on one side only. An accent may overlap its letter.
fn exposed(edges: &[Edge]) -> Vec<Edge> {
    let is_ink = |point| edges.iter().map(|edge| edge.winding(point)).sum::<i32>() != 0;
    let mut pieces = Vec::new();
    for edge in edges {
        let mut cuts: Vec<f32> =
            edges.iter().filter_map(|other| edge.meeting(other)).chain([0.0, 1.0]).collect();
        cuts.sort_by(f32::total_cmp);
        for pair in cuts.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|share| edge.from.lerp(edge.to, share));
            let left = edge.run().normalize_or_zero().perp() * HAIR;
            match [left, -left].map(|side| from.distance(to) > HAIR && is_ink(from.midpoint(to) + side)) {
                [true, false] => pieces.push(Edge { from, to }),
                [false, true] => pieces.push(Edge { from: to, to: from }),
                _ => {}
            }
        }
    }
    pieces
}

fn chained(mut edges: Vec<Edge>) -> Vec<Vec<Edge>> {
    let mut contours = Vec::new();
    while let Some(first) = edges.pop() {
        let (mut contour, mut end) = (vec![first], first.to);
        while let Some(next) = edges.iter().position(|edge| edge.from.distance(end) < 4.0 * HAIR) {
            // Joining them exactly keeps winding numbers right.
            contour.push(Edge { from: end, ..edges.swap_remove(next) });
            end = contour[contour.len() - 1].to;
        }
        contour[0].from = end;
        contours.push(contour);
    }
    contours
}

#[derive(Default)]
struct Pen {
    edges: Vec<Edge>,
    start: Vec2,
    at: Vec2,
}

impl Pen {
    /// A Bézier curve of any degree, by de Casteljau's construction.
    fn curve(&mut self, controls: &[Vec2]) {
        let start = self.at;
        for step in 1..=EDGES_PER_CURVE {
            let mut points = [&[start], controls].concat();
            while points.len() > 1 {
                let share = f32::from(step) / f32::from(EDGES_PER_CURVE);
                points = points.windows(2).map(|pair| pair[0].lerp(pair[1], share)).collect();
            }
            self.line_to(points[0].x, points[0].y);
        }
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        [self.start, self.at] = [Vec2::new(x, y); 2];
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = Vec2::new(x, y);
        self.edges.push(Edge { from: std::mem::replace(&mut self.at, to), to });
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.curve(&[Vec2::new(cx, cy), Vec2::new(x, y)]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.curve(&[Vec2::new(cx0, cy0), Vec2::new(cx1, cy1), Vec2::new(x, y)]);
    }

    fn close(&mut self) {
        self.line_to(self.start.x, self.start.y);
    }
}
