//! Slides vertices along the surface to even out their edges' sag, which makes room for more collapses.

use glam::Vec3;

use super::Vertex;
use super::gauge::{Triangle, sag};
use super::patch::{Patch, least_soundness};

/// A vertex stays put unless its normal agrees with its neighbours' by this cosine.
const SMOOTH: f32 = 0.6;
/// An edge pulls by its sag and this share of the tolerance.
const LEAST_PULL: f32 = 0.2;
/// Overshooting the balance shakes the mesh out of more dead ends.
const STRIDE: f32 = 1.2;

impl Patch<'_> {
    pub(super) fn polish(&mut self) {
        let (mut ring, mut after) = (Vec::<Vertex>::new(), Vec::<Triangle>::new());
        let tolerance = self.fineness.tolerance;
        for vertex in 0..self.vertices.len() as u32 {
            let old = *self.vertex(vertex);
            if self.rim[vertex as usize] {
                continue;
            }
            ring.clear();
            ring.extend(self.links.around(vertex).map(|spoke| *self.vertex(self.links.to(spoke))));
            if ring.is_empty() || ring.iter().any(|end| end.normal.dot(old.normal) < SMOOTH) {
                continue;
            }
            let (mut pull, mut weight) = (Vec3::ZERO, 0.0);
            for end in &ring {
                let along = end.position - old.position;
                let share = sag(&old, end) + LEAST_PULL * tolerance;
                (pull, weight) = (pull + along * share, weight + share);
            }
            let step = (pull / weight).reject_from_normalized(old.normal) * STRIDE;
            let Some(new) = self.projected(old.position + step, step.length()) else { continue };
            ring.push(ring[0]);
            after.clear();
            after.extend(ring.windows(2).map(|edge| [new, edge[0], edge[1]]));
            let fits = |end: &Vertex| {
                sag(&new, end) <= tolerance
                    && (end.position - new.position).abs().cmple(self.fineness.longest).all()
            };
            if !ring.iter().all(fits) || least_soundness(&after) < 1.0 {
                continue;
            }
            after.retain(|triangle| !self.is_trusted(triangle));
            if after.is_empty() || self.gauge.worst(&after, tolerance) <= tolerance {
                self.vertices[vertex as usize] = new;
                self.stirred[vertex as usize] = true;
            }
        }
    }
}
