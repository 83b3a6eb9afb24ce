//! Solids of every kind, spoiled in several ways at once and turned to any angle.

use glam::{Affine3A, Vec3};
use trabec_mesh::{Mesh, Source};
use trabec_samples::{cup, merge, reversed, sphere, to_stl, torus, transformed, translated, tube};

use crate::faults::*;
use crate::{open, report};

const SEEDS: u64 = 24;

struct Solid {
    name: &'static str,
    mesh: Mesh,
    volume: f64,
    /// Its cavity is known only by the direction of its faces.
    hollow: bool,
}

fn solids() -> Vec<Solid> {
    let solid = |name, mesh, volume| Solid { name, mesh, volume, hollow: false };
    let single = |name, mesh: Mesh| solid(name, mesh.clone(), mesh.signed_volume());
    let mirror = Affine3A::from_translation(Vec3::X * 20.0) * Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0));
    let above = block([0, 0, 20], [20, 20, 40]);
    let cells = (0..8)
        .map(|i| translated(cube(), Vec3::from_array([i & 1, i >> 1 & 1, i >> 2].map(|x| 20.0 * x as f32))));
    vec![
        single("cube", cube()),
        single("sphere", sphere(10.0, 16)),
        single("torus", torus(10.0, 3.0, 16)),
        single("tube", tube(10.0, 8.0, 15.0, 12)),
        single("cup", cup(10.0, 8.0, 15.0, 12)),
        solid("overlapping", merge([cube(), block([10, 5, 5], [30, 25, 25])]), 13750.0),
        solid("stacked", merge([cube(), above.clone()]), 16000.0),
        solid("stacked and mirrored", merge([cube(), transformed(above, mirror)]), 16000.0),
        solid("hinged", merge([cube(), block([20, 20, 0], [40, 40, 20])]), 16000.0),
        solid("stepped", merge([cube(), block([5, 5, 20], [15, 15, 30])]), 9000.0),
        solid("eight cubes", merge(cells), 64000.0),
        Solid { hollow: true, ..solid("hollow", merge([cube(), reversed(block([5; 3], [15; 3]))]), 7000.0) },
    ]
}

/// Each solid must keep its volume, however it is then shuffled and turned.
#[track_caller]
fn volume_survives(spoil: impl Fn(&Solid, &mut Dice) -> Mesh) {
    let mut failures = Vec::new();
    for solid in solids() {
        for seed in 0..SEEDS {
            let dice = &mut Dice::new(seed);
            let mesh = shuffled(&spoil(&solid, dice), dice);
            let report = report(&open(&if seed % 4 == 0 { mesh } else { turned(&mesh, dice) }));
            if (report.volume_mm3 / solid.volume - 1.0).abs() > 2e-3 {
                failures.push(format!(
                    "{}, seed {seed}: {:.0} {:?}",
                    solid.name, report.volume_mm3, report.notes
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn misdirected(solid: &Solid, mesh: &Mesh, dice: &mut Dice) -> Mesh {
    let share = if solid.hollow { dice.below(2) as f64 } else { dice.below(5) as f64 / 4.0 };
    partly_reversed(mesh, share, dice)
}

#[test]
fn reversing_and_doubling() {
    volume_survives(|solid, dice| {
        let share = dice.below(3) as f64 / 2.0;
        misdirected(solid, &partly_doubled(&solid.mesh, share, dice), dice)
    });
}

#[test]
fn cracks_of_any_width() {
    volume_survives(|solid, dice| cracked(&solid.mesh, 1e-5 * 2_f32.powi(dice.below(11) as i32), dice));
}

#[test]
fn t_junctions() {
    volume_survives(|solid, dice| with_t_junctions(&solid.mesh, dice));
}

#[test]
fn a_hole_and_a_flap() {
    volume_survives(|solid, dice| with_a_flap(&holed(&solid.mesh, dice), dice));
}

#[test]
fn cracks_with_reversing_and_doubling() {
    volume_survives(|solid, dice| {
        cracked(
            &misdirected(solid, &partly_doubled(&subdivided(&solid.mesh, 1), 0.3, dice), dice),
            2e-4,
            dice,
        )
    });
}

#[test]
fn cracks_with_t_junctions() {
    volume_survives(|solid, dice| cracked(&with_t_junctions(&solid.mesh, dice), 2e-4, dice));
}

#[test]
fn every_fault_at_once() {
    volume_survives(|solid, dice| {
        let mesh = with_a_flap(&holed(&with_t_junctions(&solid.mesh, dice), dice), dice);
        cracked(&misdirected(solid, &partly_doubled(&mesh, 0.1, dice), dice), 2e-4, dice)
    });
}

#[test]
fn any_triangles_come_out_closed() {
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        // Few distinct corners make for shared edges, and a grid for ties of every kind.
        let corners: Vec<Vec3> = (0..4 + dice.below(20)).map(|_| (2.0 * dice.point()).round()).collect();
        let mesh = soup((0..1 + dice.below(60)).map(|_| [0; 3].map(|_| corners[dice.below(corners.len())])));
        report(&open(&if seed % 2 == 0 { mesh } else { cracked(&mesh, 1e-4, dice) }));
    }
}

#[test]
fn corners_of_any_magnitude_come_out_closed() {
    let solids = solids();
    for seed in 0..100 {
        let dice = &mut Dice::new(seed);
        let mut mesh = merge([solids[5 + dice.below(7)].mesh.clone(), block([1; 3], [2; 3])]);
        for _ in 0..dice.below(12) {
            let vertex = dice.below(mesh.vertices.len());
            mesh.vertices[vertex] = dice.point() * [0.0, 1e-30, 1.0, 1e11][dice.below(4)];
        }
        assert!(report(&open(&holed(&mesh, dice))).volume_mm3.is_finite());
    }
}

#[test]
fn damaged_bytes_open_closed_or_are_refused() {
    let files = [to_stl(&cube()), crate::spellings::text(&cube()).into_bytes()];
    let mut opened = 0;
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let mut bytes = files[dice.below(2)].clone();
        for _ in 0..=dice.below(3) {
            let at = dice.below(bytes.len());
            bytes[at] = dice.below(256) as u8;
        }
        if let Ok(source) = Source::from_bytes("damaged.stl", &bytes) {
            assert!(report(&source).volume_mm3.is_finite());
            opened += 1;
        }
    }
    assert!((100..400).contains(&opened), "{opened}");
}
