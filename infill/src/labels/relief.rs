//! The model's surface as heights over a grid, where parallel rays enter the union of its bodies.

use glam::{Affine3A, DVec2, IVec2, Mat3, Vec2, Vec3};
use trabec_mesh::{FillRule, Model};

use super::msdf::{Image, places};

/// Keeps the rays off the edges of meshes that are drawn on a grid.
const OFF_GRID: DVec2 = DVec2::new(1.23e-5, 0.77e-5);

/// A plane to write on.
#[derive(Clone, Copy)]
pub struct Plane {
    /// Right, up and out, as someone who faces it sees them.
    pub axes: Mat3,
    pub centre: Vec3,
    /// Whether the surface that counts is the outermost, or the one nearest to the plane.
    pub outermost: bool,
}

impl Plane {
    /// Upright, or on a level face with +X to the right; then turned anticlockwise.
    pub fn facing(out: Vec3, centre: Vec3, turn_degrees: f32, outermost: bool) -> Self {
        let up = if out.z.abs() < 0.95 { Vec3::Z } else { Vec3::Y * out.z };
        let right = up.cross(out).normalize();
        let axes =
            Mat3::from_cols(right, out.cross(right), out) * Mat3::from_rotation_z(turn_degrees.to_radians());
        Self { axes, centre, outermost }
    }
}

/// A ray's way through the material.
#[derive(Clone, Copy)]
pub struct Span {
    /// Of its entry, above the plane.
    pub height: f32,
    pub length: f32,
}

pub struct Relief {
    /// From model coordinates to a column, a row, and a height in millimetres.
    pub to_grid: Affine3A,
    pub spans: Image<Option<Span>>,
}

impl Relief {
    /// On a grid of `size` rays, centred on the plane.
    pub fn new(model: &Model, plane: Plane, spacing: f32, size: IVec2) -> Self {
        let to_grid = Affine3A::from_translation(((size - 1).as_vec2() / 2.0).extend(0.0))
            * Affine3A::from_scale(Vec2::splat(spacing.recip()).extend(1.0))
            * Affine3A::from_mat3(plane.axes.transpose())
            * Affine3A::from_translation(-plane.centre);
        let mut spans = Image::from_fn(size, |_| None::<Span>);
        let mut crossings = crossings(model, to_grid, size);
        // Where two bodies touch, the ray enters the second before it leaves the first.
        let slack = 1e-5 * model.bounds.size().length();
        let order = |crossing: &Crossing| -crossing.height - slack * crossing.winding as f32;
        crossings.sort_unstable_by(|a, b| a.ray.cmp(&b.ray).then(order(a).total_cmp(&order(b))));
        let mask = if model.fill == FillRule::EvenOdd { 1 } else { !0 };
        for ray in crossings.chunk_by(|a, b| a.ray == b.ray) {
            let (mut winding, mut height, chosen) = (0, 0.0_f32, &mut spans.texels[ray[0].ray as usize]);
            for crossing in ray {
                let was_inside = winding & mask != 0;
                winding += crossing.winding;
                if !was_inside {
                    height = crossing.height;
                } else if winding & mask == 0
                    && height - crossing.height > slack
                    && chosen.is_none_or(|chosen| !plane.outermost && height.abs() < chosen.height.abs())
                {
                    *chosen = Some(Span { height, length: height - crossing.height });
                }
            }
        }
        Self { to_grid, spans }
    }

    /// The larger change of height to the next column and the next row. Infinite where a ray misses.
    pub fn rise(&self, place: IVec2) -> f32 {
        let to = |step: IVec2| {
            let pair = self.spans.at(place).zip(self.spans.at((place + step).min(self.spans.size - 1)));
            pair.map_or(f32::INFINITY, |(here, next)| (next.height - here.height).abs())
        };
        to(IVec2::X).max(to(IVec2::Y))
    }
}

struct Crossing {
    ray: i32,
    height: f32,
    /// One on the way in.
    winding: i32,
}

fn crossings(model: &Model, to_grid: Affine3A, size: IVec2) -> Vec<Crossing> {
    let vertices: Vec<Vec3> =
        model.mesh.vertices.iter().map(|&vertex| to_grid.transform_point3(vertex)).collect();
    let mut crossings = Vec::new();
    for triangle in &model.mesh.triangles {
        let [a, b, c] = triangle.map(|index| vertices[index as usize]);
        let low = (a.min(b).min(c).truncate() + 0.999).as_ivec2().max(IVec2::ZERO);
        let end = (a.max(b).max(c).truncate() + 1.0).as_ivec2().min(size);
        for place in places(end.saturating_sub(low)).map(|step| low + step) {
            let [p, q, r] =
                [a, b, c].map(|corner| corner.truncate().as_dvec2() - (place.as_dvec2() + OFF_GRID));
            let areas = glam::dvec3(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
            if areas.min_element() > 0.0 || areas.max_element() < 0.0 {
                let height = areas.dot(Vec3::new(a.z, b.z, c.z).as_dvec3()) / areas.element_sum();
                let (ray, winding) = (place.y * size.x + place.x, areas.x.signum() as i32);
                crossings.push(Crossing { ray, height: height as f32, winding });
            }
        }
    }
    crossings
}
