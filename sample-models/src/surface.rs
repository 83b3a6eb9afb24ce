//! Building a closed surface from rings of vertices: bands between rings, and flat faces within them.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2, Vec3};
use trabec_mesh::Mesh;

/// The vertices of a closed loop. A single vertex is a pole.
pub type Ring = Vec<u32>;

/// The unit vector at a fraction of a turn.
pub fn direction(turns: f32) -> Vec2 {
    // Rounded from `f64`, with its residue near zero flushed, so that every platform gives the same bits.
    (DVec2::from_angle(f64::from(turns) * TAU) + 2.0 - 2.0).as_vec2()
}

/// Unit vectors at equal angles, anticlockwise from +X.
pub fn circle(segments: usize) -> impl Iterator<Item = Vec2> + Clone {
    (0..segments).map(move |i| direction(i as f32 / segments as f32))
}

pub fn backwards(ring: &Ring) -> Ring {
    ring.iter().rev().copied().collect()
}

/// The four-sided faces between two rings of equal length.
pub fn quads(from: &Ring, to: &Ring) -> impl Iterator<Item = [u32; 4]> {
    let count = from.len().max(to.len());
    let at = |ring: &Ring, i: usize| ring[i % ring.len()];
    (0..count).map(move |i| [at(from, i), at(from, i + 1), at(to, i + 1), at(to, i)])
}

#[derive(Default)]
pub struct Surface {
    pub mesh: Mesh,
}

impl Surface {
    pub fn ring(&mut self, points: impl IntoIterator<Item = Vec3>) -> Ring {
        let first = self.mesh.vertices.len() as u32;
        self.mesh.vertices.extend(points);
        (first..self.mesh.vertices.len() as u32).collect()
    }

    /// Rings about the Z axis, one for each (radius, height) of the profile, moved by `place`.
    pub fn turn(&mut self, profile: &[Vec2], segments: usize, place: impl Fn(Vec3) -> Vec3) -> Vec<Ring> {
        let ring = |at: &Vec2| {
            let spokes = circle(if at.x == 0.0 { 1 } else { segments });
            self.ring(spokes.map(|spoke| place((spoke * at.x).extend(at.y))))
        };
        profile.iter().map(ring).collect()
    }

    pub fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        let triangles = [[a, b, c], [a, c, d]];
        self.mesh.triangles.extend(triangles.into_iter().filter(|[a, b, c]| a != b && b != c));
    }

    /// Joins each ring to the next. Rings that run anticlockwise and rise give faces that look outwards.
    pub fn loft(&mut self, rings: &[Ring]) {
        for pair in rings.windows(2) {
            quads(&pair[0], &pair[1]).for_each(|quad| self.quad(quad));
        }
    }

    /// Fills a flat face. Seen from `normal`, its outline runs anticlockwise and its holes clockwise.
    ///
    /// Each open edge takes the visible vertex that sees it under the widest angle, which gives the
    /// constrained Delaunay triangles.
    pub fn face(&mut self, normal: Vec3, loops: &[Ring]) {
        let (u, v) = normal.any_orthonormal_pair();
        let vertices = &self.mesh.vertices;
        let flat = |vertex: u32| {
            let point = vertices[vertex as usize];
            Vec2::new(point.dot(u), point.dot(v)).as_dvec2()
        };
        let side = |a, b, c| (flat(b) - flat(a)).perp_dot(flat(c) - flat(a));
        let cross = |[a, b]: [u32; 2], [c, d]: [u32; 2]| {
            side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
        };
        let mut open: Vec<[u32; 2]> =
            loops.iter().flat_map(|ring| quads(ring, ring).map(|[a, b, ..]| [a, b])).collect();
        while let Some([a, b]) = open.pop() {
            let cotangent = |c| (flat(a) - flat(c)).dot(flat(b) - flat(c)) / side(a, b, c);
            let apex = (open.iter().map(|edge| edge[0]))
                .filter(|&c| side(a, b, c) > 0.0)
                .filter(|&c| !open.iter().any(|&edge| cross(edge, [a, c]) || cross(edge, [b, c])))
                .min_by(|&c, &d| cotangent(c).total_cmp(&cotangent(d)))
                .expect("the loops bound a face");
            self.mesh.triangles.push([a, b, apex]);
            for [from, to] in [[b, apex], [apex, a]] {
                match open.iter().position(|&edge| edge == [from, to]) {
                    Some(closed) => _ = open.swap_remove(closed),
                    None => open.push([to, from]),
                }
            }
        }
    }
}
