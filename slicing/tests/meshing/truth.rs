//! The part's definition, asked one point at a time with none of the mesher's code.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use trabec_infill::{Patch, Solid};
use trabec_mesh::Mesh;

const DIRECTIONS: usize = 300;

pub struct Truth<'a> {
    solid: &'a Solid,
    /// The model's faces, by the square millimetres that they lie over.
    columns: FxHashMap<[i32; 2], Vec<usize>>,
}

impl<'a> Truth<'a> {
    pub fn new(solid: &'a Solid) -> Self {
        let mut columns = FxHashMap::<_, Vec<_>>::default();
        for face in 0..solid.model.mesh.triangles.len() {
            let [a, b, c] = solid.model.mesh.corners(face).map(|corner| corner.truncate().floor().as_ivec2());
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            for column in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| [x, y])) {
                columns.entry(column).or_default().push(face);
            }
        }
        Self { solid, columns }
    }

    fn is_in_model(&self, point: Vec3) -> bool {
        let crossing = |&face: &usize| {
            let [a, b, c] =
                self.solid.model.mesh.corners(face).map(|corner| corner.as_dvec3() - point.as_dvec3());
            let sides = [a.cross(b).z, b.cross(c).z, c.cross(a).z, a.dot(b.cross(c))];
            i32::from(sides.iter().all(|&side| side > 0.0)) - i32::from(sides.iter().all(|&side| side < 0.0))
        };
        let faces = self.columns.get(&point.truncate().floor().as_ivec2().to_array());
        self.solid.model.fill.is_inside(faces.into_iter().flatten().map(crossing).sum())
    }

    fn is_filled(&self, point: Vec3) -> bool {
        let Solid { infill, depth, labels, corrections, .. } = self.solid;
        infill.value(point, depth.as_ref().map_or(0.0, |depth| depth.sample(point))) < 0.0
            || corrections.patches.at(point) == Patch::Filled
            || labels.iter().any(|label| label.has_plaque() && label.plaque(point) < 0.0)
    }

    fn is_solid(&self, point: Vec3) -> bool {
        let Solid { labels, corrections, .. } = self.solid;
        self.is_in_model(point)
            && corrections.holes.iter().all(|hole| hole.distance(point) > 0.0)
            && labels.iter().all(|label| label.distances(point).max_element() > 0.0)
            && self.is_filled(point)
    }

    /// Whether the true surface passes within `reach` of a point. It is sought first along `hint`.
    ///
    /// Where the model's surface grazes the lattice's, they meet in a feather edge, which the least error
    /// moves a long way. So a point that is within reach of both of them is near too.
    fn is_near(&self, point: Vec3, hint: Vec3, reach: f32) -> bool {
        let changes = |test: fn(&Self, Vec3) -> bool| {
            let spiral = (0..DIRECTIONS).map(|index| {
                let z = 1.0 - 2.0 * (index as f32 + 0.5) / DIRECTIONS as f32;
                (Vec2::from_angle(index as f32 * 0.381_966 * TAU) * (1.0 - z * z).sqrt()).extend(z)
            });
            let here = test(self, point);
            let mut ways = [hint, -hint].into_iter().chain(spiral.flat_map(|way| [way, way / 2.0]));
            ways.any(|way| test(self, point + way * reach) != here)
        };
        changes(Self::is_solid) || changes(Self::is_in_model) && changes(Self::is_filled)
    }

    /// Of about `count` points on a mesh in model coordinates, those that are farther than `reach` from the surface.
    pub fn strays(&self, mesh: &Mesh, count: usize, reach: f32) -> Vec<Vec3> {
        let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a);
        let faces = || (0..mesh.triangles.len()).map(|face| mesh.corners(face));
        let share = faces().map(|face| f64::from(area(face).length())).sum::<f64>() / count as f64;
        let (mut owed, mut weights, mut strays) = (0.0, Vec2::ZERO, Vec::new());
        for face @ [a, b, c] in faces() {
            owed += f64::from(area(face).length());
            while owed > share {
                (owed, weights) = (owed - share, (weights + Vec2::new(0.754_877_7, 0.569_840_3)).fract());
                let within = if weights.element_sum() > 1.0 { 1.0 - weights } else { weights };
                let point = a + (b - a) * within.x + (c - a) * within.y;
                strays.extend((!self.is_near(point, area(face).normalize(), reach)).then_some(point));
            }
        }
        strays
    }
}
