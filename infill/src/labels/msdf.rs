//! A glyph as a multi-channel signed distance field, after Chlumský. Distances are negative in ink.
//!
//! Interpolating one distance rounds corners off. Here the two edges at a corner share only one of
//! three channels, so each of the others sees a straight edge, and their median sees the corner.

use std::ops::{Add, Mul};

use glam::{BVec3, IVec2, Vec2, Vec3};

use super::font::{Edge, Outline};

/// In texels. Distances level off here.
pub const RANGE: f32 = 8.0;
/// No cell that the outline passes through has a corner farther from it, so beyond this one distance serves.
const BAND: f32 = 1.5;
/// The cosine of the least turn that is a corner.
const SMOOTH: f32 = 0.95;
const PAIRS: [BVec3; 3] =
    [BVec3::new(true, true, false), BVec3::new(false, true, true), BVec3::new(true, false, true)];

/// Values at whole coordinates from zero, row after row.
#[derive(Clone, Debug)]
pub struct Image<T> {
    pub size: IVec2,
    pub texels: Vec<T>,
}

impl<T: Copy> Image<T> {
    pub fn from_fn(size: IVec2, texel: impl FnMut(IVec2) -> T) -> Self {
        Self { size, texels: places(size).map(texel).collect() }
    }

    #[inline]
    pub fn index(&self, place: IVec2) -> usize {
        (place.y * self.size.x + place.x) as usize
    }

    #[inline]
    pub fn at(&self, place: IVec2) -> T {
        self.texels[self.index(place)]
    }

    /// Bilinear, at a point within the image.
    #[inline]
    pub fn sample(&self, point: Vec2) -> T
    where
        T: Add<Output = T> + Mul<f32, Output = T>,
    {
        let cell = point.as_ivec2().min(self.size - 2);
        let share = point - cell.as_vec2();
        let row = |start: IVec2| self.at(start) * (1.0 - share.x) + self.at(start + IVec2::X) * share.x;
        row(cell) * (1.0 - share.y) + row(cell + IVec2::Y) * share.y
    }
}

pub fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

#[inline]
pub fn median(channels: Vec3) -> f32 {
    channels.x.min(channels.y).max(channels.x.max(channels.y).min(channels.z))
}

/// The field of an outline, on a grid whose first texel is at `corner`.
pub fn field(outline: &Outline, corner: IVec2, size: IVec2) -> Image<Vec3> {
    let edges: Vec<(Edge, BVec3)> = outline.contours.iter().flat_map(|contour| coloured(contour)).collect();
    let exact = |point: Vec2| {
        let point = point + corner.as_vec2();
        let nearest =
            edges.iter().map(|(edge, _)| distance_squared(edge, point)).fold(RANGE * RANGE, f32::min);
        let winding: i32 = edges.iter().map(|(edge, _)| edge.winding(point)).sum();
        if winding == 0 { nearest.sqrt() } else { -nearest.sqrt() }
    };
    let plain = Image::from_fn(size, |place| exact(place.as_vec2()));
    let mut image = Image::from_fn(size, |place| match plain.at(place) {
        near if near.abs() <= BAND => channels(&edges, (corner + place).as_vec2()),
        far => Vec3::splat(far),
    });

    // Where unrelated edges crowd a cell, the median can make up a speck. Such a cell gets one distance.
    for cell in places(size - 1) {
        let is_wrong = |step: IVec2| {
            let point = cell.as_vec2() + step.as_vec2() / 4.0;
            let sign = median(image.sample(point)).signum();
            plain.sample(point) * sign < 0.0 && exact(point) * sign < -0.15
        };
        if plain.at(cell).abs() < 2.0 * BAND && places(IVec2::splat(4)).any(is_wrong) {
            for index in places(IVec2::splat(2)).map(|step| plain.index(cell + step)) {
                image.texels[index] = Vec3::splat(plain.texels[index]);
            }
        }
    }
    image
}

/// Each edge with its channels, which change at every corner.
fn coloured(contour: &[Edge]) -> Vec<(Edge, BVec3)> {
    let count = contour.len();
    let heading = |index: usize| contour[index % count].run().normalize();
    let corners: Vec<usize> =
        (0..count).filter(|&index| heading(index + count - 1).dot(heading(index)) < SMOOTH).collect();
    let colour = |index: usize| match corners[..] {
        [] => BVec3::TRUE,
        [only] => [PAIRS[0], BVec3::TRUE, PAIRS[1]][(index + count - only) % count * 3 / count],
        _ => match corners.partition_point(|&corner| corner <= index) % corners.len() {
            0 => PAIRS[2],
            stretch => PAIRS[stretch % 2],
        },
    };
    (0..count).map(|index| (contour[index], colour(index))).collect()
}

/// For each channel, the signed distance to the line through its nearest edge.
fn channels(edges: &[(Edge, BVec3)], point: Vec2) -> Vec3 {
    let (mut nearest, mut values) = (Vec3::INFINITY, Vec3::splat(RANGE));
    for (edge, colour) in edges {
        let to_line = (point - edge.from).perp_dot(edge.run().normalize());
        // Of two edges that are nearest at the end they share, the one that faces the point wins.
        let away = Vec3::splat(distance_squared(edge, point).sqrt() - 1e-3 * to_line.abs());
        let wins = *colour & away.cmplt(nearest);
        (nearest, values) =
            (Vec3::select(wins, away, nearest), Vec3::select(wins, Vec3::splat(to_line), values));
    }
    values.clamp(Vec3::splat(-RANGE), Vec3::splat(RANGE))
}

fn distance_squared(edge: &Edge, point: Vec2) -> f32 {
    let (offset, run) = (point - edge.from, edge.run());
    offset.distance_squared(run * (offset.dot(run) / run.length_squared()).clamp(0.0, 1.0))
}
