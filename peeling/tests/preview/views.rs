//! The views that measure: each colour is read back through the legend and compared with a known answer.

use glam::{Vec2, Vec3, vec3};
use trabec_infill::{Amount, CellMap, Grade, GradeAlong, Label, Part, Pattern, Place, Side, Solid};
use trabec_peeling::{Axis, Legend, Projection, Scene, Section, Shell, Show, View};
use trabec_samples::{cube, cuboid, merge, model, sphere};

use crate::{bare, differences, draw, filled, pierced, scene, unfilled};

const SIDE: u32 = 200;

fn from_top(solid: &Solid, show: Show) -> Scene {
    Scene { show, ..scene(solid, View::Top, Projection::Orthographic, SIDE) }
}

/// The model's X and Y at each pixel that has a colour of the legend, and the number that it stands for.
fn readings(solid: &Solid, scene: &Scene) -> Vec<(Vec2, f32)> {
    let Legend { ends: [low, high], colours, .. } = Legend::of(solid, scene.show).unwrap();
    let colour = |bytes: [u8; 3]| Vec3::from(bytes.map(f32::from));
    let read = |seen: Vec3| {
        colours.windows(2).enumerate().find_map(|(stop, pair)| {
            let (from, run) = (colour(pair[0]), colour(pair[1]) - colour(pair[0]));
            let share = ((seen - from).dot(run) / run.length_squared()).clamp(0.0, 1.0);
            let number = low + (high - low) * (stop as f32 + share) / (colours.len() - 1) as f32;
            (seen.distance(from + run * share) < 1.8).then_some(number)
        })
    };
    let picture = draw(solid, scene).0;
    let pixels = (0..).zip(picture.pixels()).filter(|(_, pixel)| pixel[3] == 255);
    let reading = |(index, &[red, green, blue, _]): (u32, &[u8; 4])| {
        let pixel = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5;
        let ray = scene.camera.ray(pixel, Vec2::splat(SIDE as f32));
        Some((ray.origin.truncate(), read(colour([red, green, blue]))?))
    };
    pixels.filter_map(reading).collect()
}

#[test]
fn the_heat_map_of_a_cut_face_is_the_density_asked_for() {
    let grade = Some(Grade { along: GradeAlong::X, density: 50.0 });
    let solid = filled(model(cube(32.0)), &Part { amount: Amount::Density(10.0), grade, ..bare() });
    // Just above the bottom, so that no lit face is seen below the cut one.
    let section = Some(Section { axis: Axis::Z, at: -15.999, flip: false });
    let readings = readings(&solid, &Scene { section, ..from_top(&solid, Show::Density) });
    assert!(readings.len() > 2000);
    for (at, density) in readings {
        assert!((density - (30.0 + at.x * 1.25)).abs() < 0.5, "{density} at {at}");
    }
}

#[test]
fn the_equator_cuts_four_base_tiles_and_a_northern_plane_four_more() {
    let part = Part { map: CellMap::Spherical, pattern: Pattern::SchwarzP, ..bare() };
    let solid = filled(model(sphere(20.0, 48)), &part);
    let tile_towards = |z: f32, direction: Vec2| {
        let section = Some(Section { axis: Axis::Z, at: z, flip: false });
        let mut counts = [0; 12];
        for (at, tile) in readings(&solid, &Scene { section, ..from_top(&solid, Show::Tiles) }) {
            counts[tile.round() as usize] += u32::from(at.angle_to(direction).abs() < 0.5);
        }
        (0..12).max_by_key(|&tile| counts[tile]).unwrap()
    };
    assert_eq!([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| tile_towards(0.1, way)), [4, 5, 6, 7]);
    assert_eq!([16.0, -16.0].map(|z| tile_towards(z, Vec2::new(-1.0, 1.0))), [1, 9]);
}

#[test]
fn an_x_ray_adds_up_to_the_volume() {
    let volume = |solid: &Solid, batch| {
        let radius = solid.model.mesh.vertices.iter().map(|vertex| vertex.length()).fold(0.0, f32::max);
        let readings = readings(solid, &Scene { batch, ..from_top(solid, Show::XRay) });
        readings.iter().map(|(_, length)| length).sum::<f32>() * (2.0 * radius / SIDE as f32).powi(2)
    };
    let ball = pierced(&unfilled(model(sphere(10.0, 96))), 4.0, &[[Vec3::ZERO, Vec3::X]]);
    let plates = (0..12).map(|index| cuboid(Vec3::Z * index as f32, vec3(20.0, 20.0, index as f32 + 0.5)));
    let plates = unfilled(model(merge(plates)));
    let lattice = filled(model(cube(24.0)), &Part { form: Some(trabec_infill::Form::Sheet), ..bare() });
    let cases =
        [(&ball, 16, 4188.8 - 318.3), (&plates, 16, 2400.0), (&plates, 3, 2400.0), (&lattice, 16, 2764.8)];
    for (solid, batch, expected) in cases {
        let found = volume(solid, batch);
        assert!((found / expected - 1.0).abs() < 0.03, "{found} against {expected}");
    }
}

#[test]
fn a_label_is_seen_face_on_and_only_from_its_own_side() {
    let label =
        Label { text: "HE".into(), at: Some(Place::Side(Side::Top)), size: Some(8.0), ..Label::default() };
    let [plain, engraved] =
        [vec![], vec![label]].map(|labels| filled(model(cube(20.0)), &Part { labels, ..Part::default() }));
    for shell in [Shell::Solid, Shell::Ghost] {
        let changed = |view| {
            let scene = Scene { shell, ..scene(&plain, view, Projection::Orthographic, SIDE) };
            differences(&draw(&plain, &scene).0, &draw(&engraved, &scene).0)
        };
        assert!((1000..1500).contains(&changed(View::Top)), "{shell}: {}", changed(View::Top));
        assert_eq!(changed(View::Bottom), 0);
    }
}
