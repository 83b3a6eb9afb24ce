//! The march meets what a walk along each ray in tiny steps meets.

use glam::{UVec2, Vec2, Vec3};
use rayon::prelude::*;
use trabec_infill::{Amount, CellMap, Form, Grade, GradeAlong, Infill, Part, Pattern, Solid};
use trabec_peeling::{Projection, Ray, Scene, Shell, View};
use trabec_samples::{cuboid, model};

use crate::{bare, draw, filled, scene};

const HALF: Vec3 = Vec3::new(12.0, 4.0, 12.0);
const SIDE: u32 = 400;

/// The least value of the lattice below the slab's wall along a ray: negative if the ray meets it.
fn least(solid: &Solid, lattice: &Infill, ray: Ray) -> f32 {
    let [near, far] = [-HALF, HALF].map(|corner| (corner - ray.origin) / ray.direction);
    let (start, end) = (near.min(far).max_element(), near.max(far).min_element());
    if end - start < 0.001 {
        // It misses the slab, or only touches an edge.
        return start - end;
    }
    let wall = solid.infill.wall();
    let steps = (0..=300).map(|step| start + (end - start) * step as f32 / 300.0);
    let values = steps.map(|distance| {
        let point = ray.origin + ray.direction * distance;
        let depth = solid.depth.as_ref().map_or(HALF.y, |depth| depth.sample(point));
        lattice.value(point, depth).max(if wall > 0.0 { wall - depth } else { f32::MIN })
    });
    values.fold(f32::INFINITY, f32::min)
}

#[test]
fn no_thin_feature_is_stepped_over_and_none_is_invented() {
    let thin = Part { amount: Amount::Density(4.0), cell: [12.0; 3], ..bare() };
    let graded = |along| Part { grade: Some(Grade { along, density: 30.0 }), ..thin.clone() };
    let parts = [
        Part { form: Some(Form::Sheet), ..thin.clone() },
        Part { pattern: Pattern::Octet, ..thin.clone() },
        Part { pattern: Pattern::Octet, wall: 1.5, ..thin.clone() },
        Part { map: CellMap::Cylindrical, ..thin.clone() },
        graded(GradeAlong::X),
        graded(GradeAlong::Depth),
    ];
    for part in parts {
        let solid = filled(model(cuboid(-HALF, HALF)), &part);
        let lattice = filled(model(cuboid(-HALF, HALF)), &Part { wall: 0.0, ..part.clone() }).infill;
        let mut scene =
            Scene { shell: Shell::Hidden, ..scene(&solid, View::Front, Projection::Perspective, SIDE) };
        scene.camera.orbit(Vec2::new(0.3, 0.2));
        let (picture, _) = draw(&solid, &scene);
        // A ray that passes within half a pixel of a surface may go either way.
        let margin = HALF.length() / SIDE as f32;
        let verdicts: Vec<_> = (0..SIDE * SIDE)
            .into_par_iter()
            .step_by(19)
            .filter_map(|index| {
                let pixel = UVec2::new(index % SIDE, index / SIDE).as_vec2() + 0.5;
                let least = least(&solid, &lattice, scene.camera.ray(pixel, scene.size.as_vec2()));
                (least.abs() > margin).then_some((least < 0.0, picture.pixels()[index as usize][3] > 0))
            })
            .collect();
        let met = verdicts.iter().filter(|(truth, _)| *truth).count();
        let wrong = verdicts.iter().filter(|(truth, drawn)| truth != drawn).count();
        assert!(met > 400 && wrong == 0, "{wrong} of {met} rays are wrong in {part:?}");
    }
}
