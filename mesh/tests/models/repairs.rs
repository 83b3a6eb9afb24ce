//! One case of each fault of geometry: the solid meant, and the words for it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use trabec_mesh::{FillRule, Mesh, Placement};
use trabec_samples::{Sample, cylinder, merge, reversed, revolve, sphere, translated, tube};

use crate::faults::*;
use crate::{assert_noted, assert_volume, gives, in_millimetres, open, repaired, report};

fn even_odd_volume(mesh: &Mesh) -> f64 {
    open(mesh).report(&Placement { fill: FillRule::EvenOdd, ..in_millimetres() }).unwrap().volume_mm3
}

#[test]
fn a_sound_mesh_is_left_as_it_is() {
    let hollow = merge([trabec_samples::cube(20.0), reversed(sphere(5.0, 12))]);
    for mesh in [hollow, Sample::Housing.mesh(), Sample::TorusKnot.mesh()] {
        let source = open(&mesh);
        let (model, report) = (source.place(&in_millimetres()).unwrap(), report(&source));
        assert_eq!((report.closed, &report.notes[..]), (true, &[][..]));
        assert_eq!(model.mesh.triangles.len(), mesh.triangles.len());
        let moved = |(before, after): (Vec3, Vec3)| before.distance(after + model.centre.as_vec3()) > 1e-5;
        assert!(!faces(&mesh).flatten().zip(faces(&model.mesh).flatten()).any(moved));
    }
}

#[test]
fn overlapping_bodies_are_their_union_whichever_way_they_face() {
    let other = block([10, 5, 5], [30, 25, 25]);
    assert!(gives(&merge([cube(), other.clone()]), 13750.0).notes.is_empty());
    assert_noted(&gives(&merge([cube(), reversed(other.clone())]), 13750.0), "Turned 12 reversed triangles");
    assert!((even_odd_volume(&merge([cube(), other])) - 11500.0).abs() < 1.0);
}

#[test]
fn bodies_that_overlap_on_a_shared_base_are_their_union() {
    gives(&merge([cube(), block([0; 3], [20, 20, 5])]), 8000.0);
    gives(&merge([cube(), block([0; 3], [20, 30, 5])]), 9000.0);
}

#[test]
fn bodies_that_meet_at_a_corner_are_turned_separately() {
    let mesh = merge([cube(), reversed(block([20; 3], [30; 3]))]);
    assert!((repaired(&mesh).signed_volume() - 9000.0).abs() < 0.01);
}

#[test]
fn a_body_within_a_body_is_solid_unless_the_rule_is_even_odd() {
    let mesh = merge([cube(), block([5; 3], [15; 3])]);
    assert_noted(&gives(&mesh, 8000.0), "1 body wholly inside another");
    assert!((even_odd_volume(&mesh) - 7000.0).abs() < 1.0);
}

#[test]
fn a_hollow_built_of_blocks_stays_hollow() {
    let cells = (0..27).filter(|&i| i != 13).map(|i| [i % 3, i / 3 % 3, i / 9].map(|x| 10 * x));
    gives(&merge(cells.map(|min| block(min, min.map(|x| x + 10)))), 26000.0);
}

#[test]
fn touching_bodies_lose_the_wall_between_them() {
    let stack = merge([cube(), block([0, 0, 20], [20, 20, 40])]);
    assert_noted(&gives(&stack, 16000.0), "Joined bodies that touch");
    assert_eq!(repaired(&stack).triangles.len(), 20);
}

#[test]
fn doubled_faces_count_once_by_either_rule() {
    for copy in [cube(), reversed(cube())] {
        let twice = merge([cube(), copy]);
        assert_noted(&gives(&twice, 8000.0), "12 triangles that repeated");
        assert!((even_odd_volume(&twice) - 8000.0).abs() < 0.01);
    }
}

#[test]
fn cracks_and_t_junctions_are_closed_without_caps() {
    let dice = &mut Dice::new(0);
    for (mesh, words) in [
        (cracked(&subdivided(&cube(), 2), 2e-4, dice), "cracks"),
        (with_t_junctions(&cube(), dice), "T-junctions"),
    ] {
        let report = gives(&mesh, 8000.0);
        assert_noted(&report, words);
        assert_eq!((report.closed, report.notes.len()), (false, 1), "{report:#?}");
    }
}

#[test]
fn cracks_do_not_fuse_a_thin_plate() {
    let plate = trabec_samples::cuboid(Vec3::ZERO, vec3(100.0, 100.0, 0.1));
    gives(&cracked(&plate, 5e-5, &mut Dice::new(0)), 1000.0);
}

#[test]
fn an_open_base_is_capped_flat() {
    let report = gives(&without(&cube(), |at| at.z == 0.0), 8000.0);
    assert_noted(&report, "Capped 1 hole ");
    assert!(!report.closed);
    gives(&without(&block([0; 3], [50, 50, 1]), |at| at.z == 0.0), 2500.0);
}

/// A cap that strays outside its outline would have more area than the face that it replaces.
#[test]
fn caps_follow_concave_and_nested_outlines() {
    let mut star = cylinder(10.0, 10.0, 12);
    let pulled_in = |at: &&mut Vec3| (at.y.atan2(at.x).to_degrees() / 30.0).round() % 2.0 != 0.0;
    star.vertices.iter_mut().filter(pulled_in).for_each(|at| *at *= vec3(0.3, 0.3, 1.0));
    let pipe = tube(10.0, 8.0, 10.0, 32);
    let bushed = merge([pipe.clone(), tube(5.0, 3.0, 10.0, 16)]);
    for whole in [star, pipe, bushed] {
        let open_base = without(&whole, |at| at.z == 0.0);
        for mesh in [without(&open_base, |at| at.z == 10.0), open_base] {
            gives(&mesh, whole.signed_volume());
            assert!((area(&repaired(&turned(&mesh, &mut Dice::new(2)))) / area(&whole) - 1.0).abs() < 1e-3);
        }
    }
}

#[test]
fn a_ragged_base_is_capped() {
    let dome: Vec<Vec2> = (0..=8).map(|i| vec2(20.0 - 2.5 * i as f32, 0.75 * i as f32)).collect();
    let mut relief = revolve(&[&[Vec2::ZERO], &dome[..]].concat(), 64);
    let volume = relief.signed_volume();
    relief = without(&relief, |at| at.z == 0.0);
    relief
        .vertices
        .iter_mut()
        .filter(|at| at.z == 0.0)
        .for_each(|at| at.z = 0.1 * (7.0 * at.x + 3.0 * at.y).sin());
    assert!((report(&open(&relief)).volume_mm3 / volume - 1.0).abs() < 0.03);
}

#[test]
fn a_hole_across_an_edge_gets_the_edge_back() {
    for times in [0, 3] {
        gives(&without(&without(&subdivided(&cube(), times), |at| at.z == 0.0), |at| at.x == 0.0), 8000.0);
    }
}

#[test]
fn flaps_are_dropped_and_grow_no_solid() {
    let skirt =
        [(0.0, 0.0), (20.0, 0.0), (20.0, 20.0), (0.0, 20.0), (0.0, 0.0)].map(|(x, y)| vec3(x, y, 0.0));
    let flared = |at: Vec3| at * 2.0 - vec3(10.0, 10.0, 0.0);
    let skirt = soup(
        skirt
            .windows(2)
            .flat_map(|it| [[it[0], it[1], flared(it[1])], [it[0], flared(it[1]), flared(it[0])]]),
    );
    let loose = translated(folded_sheet(), Vec3::splat(60.0));
    for flap in [folded_sheet(), loose.clone(), merge([loose.clone(), reversed(loose)]), skirt] {
        let report = gives(&merge([cube(), flap]), 8000.0);
        assert_noted(&report, "stray triangles");
        assert_eq!(report.size_mm, [20.0; 3]);
    }
}

#[test]
fn sheets_alone_enclose_nothing() {
    let dice = &mut Dice::new(0);
    let confetti = soup((0..3000).map(|_| [0; 3].map(|_| 20.0 * dice.point())));
    let square = soup(faces(&cube()).filter(|corners| corners.iter().all(|at| at.z == 0.0)));
    let back_to_back = merge([square.clone(), reversed(subdivided(&square, 1))]);
    for mesh in
        [confetti, folded_sheet(), subdivided(&folded_sheet(), 2), subdivided(&square, 2), back_to_back]
    {
        let source = open(&turned(&mesh, dice));
        assert_noted(&report(&source), "encloses nothing");
        assert_volume(&report(&source), 0.0);
        assert!(
            source.check_printable(&in_millimetres()).unwrap_err().to_string().contains("encloses nothing")
        );
    }
}

#[test]
fn thousands_of_supports_are_each_turned_and_capped() {
    let body = translated(sphere(30.0, 64), Vec3::Z * 80.0);
    let pillar = cylinder(0.2, 40.0, 6);
    let open_pillar = reversed(without(&pillar, |at| at.z == 0.0));
    let places = (0..2500).map(|i| vec3((i % 50) as f32 - 25.0, (i / 50) as f32 - 25.0, 0.0));
    let volume = body.signed_volume() + 2500.0 * pillar.signed_volume();
    let mesh = merge(places.map(|at| translated(open_pillar.clone(), at)).chain([body]));
    assert_noted(&gives(&mesh, volume), "2500 holes");
}

/// A washer whose four faces are each meshed on their own, with these numbers of sides.
fn washer(sides: [usize; 4], twist: f32) -> Mesh {
    let profile = [vec2(8.0, 0.0), vec2(20.0, 0.0), vec2(20.0, 3.0), vec2(8.0, 3.0)];
    merge((0..4).map(|face| {
        let at = |step: usize, end: usize| {
            let (turns, point) =
                ((step % sides[face]) as f32 / sides[face] as f32, profile[(face + end) % 4]);
            (Vec2::from_angle(TAU * turns + twist * face as f32) * point.x).extend(point.y)
        };
        let quad = |i| [[at(i, 0), at(i + 1, 0), at(i + 1, 1)], [at(i, 0), at(i + 1, 1), at(i, 1)]];
        soup((0..sides[face]).flat_map(quad))
    }))
}

#[test]
fn faces_meshed_apart_are_bridged_and_keep_their_bore() {
    for sides in [[27, 20, 25, 17], [40, 20, 40, 20], [16, 32, 16, 48], [20; 4]] {
        for twist in [0.0, 0.1] {
            let report = report(&open(&turned(&washer(sides, twist), &mut Dice::new(3))));
            // Between the washers of the coarsest polygon and of true circles.
            assert!((3085.0..3180.0).contains(&report.volume_mm3), "{sides:?} {twist}: {report:#?}");
            assert!(report.notes.iter().all(|note| !note.contains("Capped")), "{report:#?}");
        }
    }
}

#[test]
fn the_open_ends_of_a_thin_pipe_are_not_pinched_shut() {
    let pipe = tube(20.0, 19.85, 100.0, 64);
    let volume = pipe.signed_volume();
    gives(&without(&without(&pipe, |at| at.z == 0.0), |at| at.z == 100.0), volume);
}

#[test]
fn the_rim_of_a_coin_is_capped_on_both_sides() {
    let coin = cylinder(20.0, 0.5, 48);
    gives(&without(&without(&coin, |at| at.z == 0.0), |at| at.z == 0.5), coin.signed_volume());
}

#[test]
fn a_triangle_far_away_does_not_turn_holes_into_cracks() {
    let whole = Sample::Housing.mesh();
    let holed = (0..40).fold(whole.clone(), |mesh, seed| holed(&mesh, &mut Dice::new(seed)));
    let speck = soup([[Vec3::ZERO, Vec3::Y, Vec3::Z].map(|at| at + 10_000.0 * Vec3::X)]);
    gives(&merge([holed, speck]), whole.signed_volume());
}

#[test]
fn losing_much_of_the_surface_comes_with_a_warning() {
    let sheet = translated(folded_sheet(), Vec3::splat(60.0));
    assert_noted(&gives(&merge([cube(), sheet.clone()]), 8000.0), "19% of the surface");
    let notes = gives(&merge([block([-100; 3], [0; 3]), sheet]), 1e6).notes;
    assert_eq!(notes, ["Dropped 4 stray triangles that enclosed nothing."]);
}
