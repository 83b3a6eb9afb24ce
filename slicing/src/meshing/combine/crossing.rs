//! Where two triangles cross: a segment, each of whose ends is an edge of one passing through the other.

use glam::{DVec3, I64Vec3};

use super::Tie;
use super::exact::{Exact, Plane};
use crate::meshing::links::NONE;

#[derive(Clone, Copy)]
pub struct End {
    /// The lower vertex first. Both are the same where the two faces meet at a corner that they share.
    pub edge: [u32; 2],
    pub along: f64,
    /// The face that it passes through, if any, and where, as weights of its corners.
    pub face: u32,
    pub weights: DVec3,
}

/// On the first face, what is behind the second lies to its left. On the second, it runs the other way.
pub struct Segment {
    pub faces: [u32; 2],
    pub ends: [End; 2],
}

#[derive(Clone, Copy)]
pub struct Face {
    pub number: u32,
    vertices: [u32; 3],
    corners: [I64Vec3; 3],
}

impl Face {
    #[inline]
    pub fn new(exact: &Exact, number: u32) -> Self {
        Self { number, vertices: exact.scene.triangle(number), corners: exact.corners(number) }
    }

    /// The heights of its corners above another, unless it keeps to one side. A shared corner's is zero.
    #[inline]
    fn straddling(&self, other: &Self) -> Option<[i128; 3]> {
        let plane = Plane::through(other.corners);
        let heights = self.corners.map(|corner| plane.height(corner));
        (heights.iter().any(|&height| height > 0) && heights.iter().any(|&height| height < 0))
            .then_some(heights)
    }

    /// Where the edge from corner `from` passes through another face, and whether it does so from the front.
    fn piercing(&self, from: usize, heights: [i128; 3], other: &Self) -> Option<(End, bool)> {
        let to = (from + 1) % 3;
        if heights[from].signum() * heights[to].signum() >= 0 {
            return None;
        }
        let [low, high] = if self.vertices[from] < self.vertices[to] { [from, to] } else { [to, from] };
        let volume = |corner: usize| {
            let [a, b] = [1, 2].map(|step| other.corners[(corner + step) % 3]);
            Plane::through([self.corners[low], self.corners[high], a]).height(b)
        };
        let volumes = [0, 1, 2].map(volume);
        volumes.iter().all(|volume| volume.signum() == volumes[0].signum()).then(|| {
            let weights = DVec3::from(volumes.map(|volume| volume as f64));
            let along = heights[low] as f64 / (heights[low] - heights[high]) as f64;
            let edge = [self.vertices[low], self.vertices[high]];
            (
                End { edge, along, face: other.number, weights: weights / weights.element_sum() },
                heights[from] > 0,
            )
        })
    }

    pub fn crossing(&self, other: &Self) -> Result<Option<Segment>, Tie> {
        let mut shared = self.vertices.into_iter().filter(|vertex| other.vertices.contains(vertex));
        let (corner, None) = (shared.next(), shared.next()) else { return Ok(None) };
        let Some(own) = self.straddling(other) else { return Ok(None) };
        let Some(others) = other.straddling(self) else { return Ok(None) };
        let mut ends = [None; 2];
        for (face, heights, through, is_first) in [(self, own, other, true), (other, others, self, false)] {
            for (end, enters) in (0..3).filter_map(|from| face.piercing(from, heights, through)) {
                if ends[usize::from(enters == is_first)].replace(end).is_some() {
                    return Err(Tie);
                }
            }
        }
        let corner =
            corner.map(|vertex| End { edge: [vertex; 2], along: 0.0, face: NONE, weights: DVec3::ZERO });
        let ends = match (ends, corner) {
            ([None, None], _) => return Ok(None),
            ([Some(start), Some(end)], None)
            | ([Some(start), None], Some(end))
            | ([None, Some(end)], Some(start)) => [start, end],
            _ => return Err(Tie),
        };
        Ok(Some(Segment { faces: [self.number, other.number], ends }))
    }
}
