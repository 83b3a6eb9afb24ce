//! A constrained Delaunay triangulation of points on one face.
//!
//! A place is the weights of the face's second and third corners, as whole numbers, so every test
//! that the topology rests on is exact, and even a needle of a face is as wide as it is long.

use std::collections::VecDeque;

use glam::{DMat2, DVec2, I64Vec2, Vec3};

use super::Tie;
use crate::meshing::links::{Links, NONE, next, previous};

pub const ONE: i64 = 1 << 60;
pub const CORNERS: [I64Vec2; 3] = [I64Vec2::ZERO, I64Vec2::new(ONE, 0), I64Vec2::new(0, ONE)];

/// Positive if the three run anticlockwise.
#[inline]
pub fn turn(a: I64Vec2, b: I64Vec2, c: I64Vec2) -> i128 {
    let (u, v) = (b - a, c - a);
    i128::from(u.x) * i128::from(v.y) - i128::from(u.y) * i128::from(v.x)
}

struct Plane<'a> {
    links: Links,
    places: &'a [I64Vec2],
    /// From places to true proportions.
    metric: DMat2,
    /// The edges that may no longer be Delaunay.
    doubtful: Vec<u32>,
}

/// `places` starts with [`CORNERS`]. `lines` are in order, have their lower ends first, and do not cross.
pub fn triangulate(face: [Vec3; 3], places: &[I64Vec2], lines: &[[u32; 2]]) -> Result<Links, Tie> {
    let [u, v] = [1, 2].map(|corner| face[corner].as_dvec3() - face[0].as_dvec3());
    let along = u.normalize_or_zero();
    let metric = DMat2::from_cols(DVec2::X * u.length(), DVec2::new(along.dot(v), along.cross(v).length()));
    let mut plane =
        Plane { links: Links::new(vec![[0, 1, 2]], places.len()).0, places, metric, doubtful: Vec::new() };

    // Sparse rounds first keep the flips few, and order within each keeps the walks short.
    let mut order: Vec<u32> = (3..places.len() as u32).collect();
    order.sort_unstable_by_key(|&point| std::cmp::Reverse(point.trailing_zeros()));
    let mut start = 0;
    for point in order {
        plane.insert(point, start)?;
        plane.relax(&[]);
        start = plane.links.around(point).next().ok_or(Tie)?;
    }
    lines.iter().try_for_each(|&line| plane.force(line))?;
    plane.doubtful.extend(0..plane.links.halves());
    plane.relax(lines);
    Ok(plane.links)
}

pub fn is_line(lines: &[[u32; 2]], a: u32, b: u32) -> bool {
    lines.binary_search(&[a.min(b), a.max(b)]).is_ok()
}

impl Plane<'_> {
    #[inline]
    fn turn(&self, a: u32, b: u32, c: u32) -> i32 {
        turn(self.places[a as usize], self.places[b as usize], self.places[c as usize]).signum() as i32
    }

    /// Walks to the point from the triangle of `half`.
    fn insert(&mut self, point: u32, mut half: u32) -> Result<(), Tie> {
        for step in 0..4 * self.links.halves() {
            // Varying the first edge tried keeps the walk from going round in circles.
            let first = if step.count_ones() % 2 == 0 { next(half) } else { previous(half) };
            let edges = [first, next(first), previous(first)];
            let sides = edges.map(|edge| self.turn(self.links.from(edge), self.links.to(edge), point));
            if let Some(beyond) = sides.iter().position(|&side| side < 0) {
                half = Some(self.links.twin(edges[beyond])).filter(|&twin| twin != NONE).ok_or(Tie)?;
                continue;
            }
            match (sides.iter().position(|&side| side == 0), sides.iter().sum()) {
                (None, _) => self.links.split_face(half, point),
                (Some(edge), 2) => self.links.split_edge(edges[edge], point),
                _ => return Err(Tie),
            }
            self.doubtful.extend(self.links.around(point).map(next));
            return Ok(());
        }
        Err(Tie)
    }

    fn may_flip(&self, [a, b, c, d]: [u32; 4]) -> bool {
        self.turn(c, a, d) > 0 && self.turn(d, b, c) > 0
    }

    fn relax(&mut self, lines: &[[u32; 2]]) {
        while let Some(half) = self.doubtful.pop() {
            if self.links.twin(half) == NONE {
                continue;
            }
            let quad = self.links.quad(half);
            let offset = |corner: usize| {
                (self.places[quad[corner] as usize] - self.places[quad[3] as usize]).as_dvec2()
            };
            let [a, b, c] = [0, 1, 2].map(offset);
            let lifted = |offset: DVec2| (self.metric * offset).length_squared();
            let terms = [lifted(a) * b.perp_dot(c), lifted(b) * c.perp_dot(a), lifted(c) * a.perp_dot(b)];
            let size = (lifted(a) + lifted(b) + lifted(c))
                * (a.length_squared() + b.length_squared() + c.length_squared());
            if terms.iter().sum::<f64>() > 1e-13 * size
                && !is_line(lines, quad[0], quad[1])
                && self.may_flip(quad)
            {
                self.doubtful.extend(self.links.flip(half));
            }
        }
    }

    /// Flips the edges that cross a line until it is an edge itself.
    fn force(&mut self, [from, to]: [u32; 2]) -> Result<(), Tie> {
        if self.links.between(from, to).or_else(|| self.links.between(to, from)).is_some() {
            return Ok(());
        }
        let side = |plane: &Self, point: u32| plane.turn(from, to, point);
        let is_ahead =
            |&half: &u32| side(self, self.links.from(half)) < 0 && side(self, self.links.to(half)) > 0;
        let mut half = self.links.around(from).map(next).find(is_ahead).ok_or(Tie)?;
        let mut across = VecDeque::new();
        loop {
            across.push_back([self.links.from(half), self.links.to(half)]);
            let twin = Some(self.links.twin(half)).filter(|&twin| twin != NONE).ok_or(Tie)?;
            let far = self.links.from(previous(twin));
            half = match side(self, far) {
                _ if far == to => break,
                0 => return Err(Tie),
                1 => next(twin),
                _ => previous(twin),
            };
        }
        let mut waited = 0;
        while let Some([a, b]) = across.pop_front() {
            let half = self.links.between(a, b).filter(|_| waited <= across.len()).ok_or(Tie)?;
            let quad @ [_, _, c, d] = self.links.quad(half);
            if self.may_flip(quad) {
                self.links.flip(half);
                across.extend((side(self, c) * side(self, d) < 0).then_some([c, d]));
                waited = 0;
            } else {
                across.push_back([a, b]);
                waited += 1;
            }
        }
        Ok(())
    }
}
