//! The model's surface as heights over a grid, where rays square to a sheet enter the union of its bodies.

use std::f32::consts::PI;

use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles};
use trabec_mesh::Model;

use super::msdf::Image;
use super::sheet::Sheet;

/// Keeps the rays off the edges of meshes that are drawn on a grid.
const OFF_GRID: DVec2 = DVec2::new(1.23e-5, 0.77e-5);
/// A triangle that spans more radians than this may lie right round a bent sheet's axis.
const WIDEST: f32 = 2.5;

/// A ray's way through the material.
#[derive(Clone, Copy)]
pub struct Span {
    /// Of its entry, above the sheet.
    pub height: f32,
    pub length: f32,
}

pub struct Relief {
    sheet: Sheet,
    spacing: f32,
    pub spans: Image<Option<Span>>,
}

impl Relief {
    /// On a grid of `size` rays, centred on the sheet.
    pub fn new(model: &Model, sheet: Sheet, spacing: f32, size: IVec2) -> Self {
        let mut spans = Image::from_fn(size, |_| None::<Span>);
        let mut crossings = crossings(model, sheet, spacing, size);
        // Where two bodies touch, the ray enters the second before it leaves the first.
        let slack = 1e-5 * model.bounds.size().length();
        let order = |crossing: &Crossing| -crossing.height - slack * crossing.winding as f32;
        crossings.sort_unstable_by(|a, b| a.ray.cmp(&b.ray).then(order(a).total_cmp(&order(b))));
        for ray in crossings.chunk_by(|a, b| a.ray == b.ray) {
            let (mut winding, mut height, chosen) = (0, 0.0_f32, &mut spans.texels[ray[0].ray as usize]);
            for crossing in ray {
                let was_inside = model.fill.is_inside(winding);
                winding += crossing.winding;
                if !was_inside {
                    height = crossing.height;
                } else if !model.fill.is_inside(winding)
                    && height - crossing.height > slack
                    && chosen.is_none_or(|chosen| !sheet.outermost && height.abs() < chosen.height.abs())
                {
                    *chosen = Some(Span { height, length: height - crossing.height });
                }
            }
        }
        Self { sheet, spacing, spans }
    }

    /// The point at a height on a ray, in model coordinates.
    pub fn point(&self, place: IVec2, height: f32) -> Vec3 {
        let across = (place.as_vec2() - (self.spans.size - 1).as_vec2() / 2.0) * self.spacing;
        self.sheet.to_model(across.extend(height))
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

fn crossings(model: &Model, sheet: Sheet, spacing: f32, size: IVec2) -> Vec<Crossing> {
    let (to_tangent, middle) = (sheet.to_tangent(), (size - 1).as_vec2() / 2.0);
    // Each column's rays are parallel: this is their foot and their way out, by right and out at the centre.
    let frame = |column: i32| {
        let there = sheet.slid(Vec2::X * (column as f32 - middle.x) * spacing);
        [to_tangent.transform_point3(there.centre), to_tangent.transform_vector3(there.axes.z_axis)]
            .map(|vector| vector.xz().as_dvec2())
    };
    let frames: Vec<_> = (0..size.x).map(frame).collect();
    let on_grid =
        |&vertex: &Vec3| (to_tangent.transform_point3(vertex), sheet.flatten(vertex).xy() / spacing + middle);
    let vertices: Vec<(Vec3, Vec2)> = model.mesh.vertices.iter().map(on_grid).collect();
    // A ray goes on through the axis, and meets what lies half a turn away.
    let half_turn = PI / (sheet.bend * spacing);

    let mut crossings = Vec::new();
    for triangle in &model.mesh.triangles {
        let corners = triangle.map(|index| vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| corner.1);
        let (low, high) = (a.min(b).min(c) - 0.01, a.max(b).max(c) + 0.01);
        let rows = (low.y.ceil() as i32).max(0)..((high.y + 1.0) as i32).min(size.y);
        if rows.is_empty() {
            continue;
        }
        let columns =
            |shift: f32| ((low.x + shift).ceil() as i32).max(0)..((high.x + shift + 1.0) as i32).min(size.x);
        let columns = if (high.x - low.x) * spacing * sheet.bend > WIDEST {
            [0..size.x, 0..0, 0..0]
        } else {
            [-half_turn, 0.0, half_turn].map(columns)
        };
        for column in columns.into_iter().flatten() {
            let [foot, out] = frames[column as usize];
            let [a, b, c] = corners.map(|(local, on_grid)| {
                let offset = local.xz().as_dvec2() - foot;
                DVec3::new(offset.perp_dot(out) / f64::from(spacing), on_grid.y.into(), offset.dot(out))
            });
            for row in rows.clone() {
                let [p, q, r] = [a, b, c].map(|corner| corner.xy() - (DVec2::Y * f64::from(row) + OFF_GRID));
                let areas = glam::dvec3(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
                if areas.min_element() > 0.0 || areas.max_element() < 0.0 {
                    let height = areas.dot(DVec3::new(a.z, b.z, c.z)) / areas.element_sum();
                    let (ray, winding) = (row * size.x + column, areas.x.signum() as i32);
                    crossings.push(Crossing { ray, height: height as f32, winding });
                }
            }
        }
    }
    crossings
}
