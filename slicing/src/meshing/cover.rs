//! The boxes of a coarse grid in which a bare lattice matters: within the model, or near any body's surface.

use glam::{DVec3, UVec3, Vec3};
use trabec_mesh::{Bounds, Mesh, Model, places};

use super::probing::{contains, touches};

/// Where in a box it is asked whether it is inside: off the planes in which a model's edges tend to lie.
const WITHIN: DVec3 = DVec3::new(0.414_213_562, 0.577_215_665, 0.5);

pub struct Cover {
    pub origin: Vec3,
    pub side: Vec3,
    pub counts: UVec3,
    covered: Vec<bool>,
}

impl Cover {
    /// The boxes have a corner at `anchor`, and each is taken to reach `margin` beyond itself.
    pub fn new(model: &Model, bodies: &Mesh, anchor: Vec3, side: Vec3, margin: Vec3) -> Self {
        let whole = bodies.bounds();
        let origin = anchor + ((whole.min - margin - anchor) / side).floor() * side;
        let counts = ((whole.max + margin - origin) / side).as_uvec3() + 1;
        let point = |place: UVec3| origin.as_dvec3() + (place.as_dvec3() + WITHIN) * side.as_dvec3();
        let covered = contains(model, &places(counts).map(point).collect::<Vec<_>>());
        let mut cover = Self { origin, side, counts, covered };
        for corners in (0..bodies.triangles.len()).map(|face| bodies.corners(face)) {
            let Bounds { min, max } = Bounds::around(corners);
            let (first, last) = (cover.place(min - margin), cover.place(max + margin));
            for place in places(last + 1 - first).map(|offset| first + offset) {
                let (corner, index) = (origin + place.as_vec3() * side, cover.index(place));
                let reach = Bounds { min: corner - margin, max: corner + side + margin };
                cover.covered[index] = cover.covered[index] || touches(corners, reach);
            }
        }
        cover
    }

    #[inline]
    fn place(&self, point: Vec3) -> UVec3 {
        ((point - self.origin) / self.side).as_uvec3().min(self.counts - 1)
    }

    #[inline]
    fn index(&self, place: UVec3) -> usize {
        (place.x + self.counts.x * (place.y + self.counts.y * place.z)) as usize
    }

    #[inline]
    pub fn has(&self, point: Vec3) -> bool {
        self.covered[self.index(self.place(point))]
    }

    pub fn boxes(&self) -> impl Iterator<Item = UVec3> {
        places(self.counts).filter(|&place| self.covered[self.index(place)])
    }
}
