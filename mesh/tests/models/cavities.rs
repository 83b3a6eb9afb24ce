//! Which reversed shells are cavities, and that all of each is empty.

use glam::{Vec3, vec3};
use trabec_samples::{merge, reversed, sphere, translated, tube};

use crate::faults::*;
use crate::{assert_noted, assert_volume, gives, open, repaired, report};

const PAIR: [Span; 2] = [[[0; 3], [20; 3]], [[15, 0, 0], [40, 20, 20]]];
const TUNNEL: Span = [[5; 3], [35, 15, 15]];

#[test]
fn a_reversed_shell_within_another_is_a_cavity() {
    let hollow = merge([cube(), reversed(block([5; 3], [15; 3]))]);
    assert!(gives(&hollow, 7000.0).notes.is_empty());
    gives(&reversed(hollow.clone()), 7000.0);
    gives(&merge([hollow.clone(), block([8; 3], [12; 3])]), 7064.0);
    gives(&merge([hollow, reversed(block([8; 3], [12; 3]))]), 7064.0);
}

#[test]
fn a_finely_meshed_cavity_survives_far_from_the_origin() {
    let hollow = merge([cube(), reversed(subdivided(&block([6; 3], [14; 3]), 4))]);
    assert_volume(&report(&open(&translated(hollow, vec3(250_000.0, -90_000.0, 4000.0)))), 7488.0);
}

#[test]
fn a_cavity_may_have_faces_too_small_to_measure() {
    let mut pyramid = block([-3, -3, 0], [3, 3, 5]);
    pyramid.vertices.iter_mut().filter(|at| at.z == 0.0).for_each(|at| *at *= 1e-30);
    gives(&merge([trabec_samples::cube(20.0), reversed(pyramid)]), 7940.0);
}

#[test]
fn a_reversed_body_is_no_cavity_unless_it_is_wholly_inside() {
    let ring = tube(20.0, 10.0, 20.0, 24);
    gives(&merge([ring.clone(), reversed(block([-2, -2, 5], [2, 2, 15]))]), ring.signed_volume() + 160.0);
    // Every corner of this bar is in the ring, but its middle spans the bore.
    let bar = block([-15, -2, 8], [15, 2, 12]);
    let union = report(&open(&merge([ring.clone(), bar.clone()]))).volume_mm3;
    gives(&merge([ring, reversed(bar)]), union);
}

#[test]
fn a_cavity_may_span_bodies_that_overlap_or_touch() {
    let touching = [PAIR[0], [[20, -2, -2], [40, 22, 22]]];
    for bodies in [PAIR, touching] {
        let (hollow, volume) =
            (merge([blocks(&bodies), reversed(blocks(&[TUNNEL]))]), volume_of(&bodies, &[TUNNEL]));
        assert_eq!(
            gives(&hollow, volume).notes,
            ["Hollowed out 1 cavity that ran through more than one body."]
        );
        gives(&reversed(hollow.clone()), volume);
        gives(&subdivided(&hollow, 3), volume);
        gives(&merge([hollow.clone(), block([12, 8, 8], [24, 12, 12])]), volume + 192.0);
        assert_noted(&gives(&without(&hollow, |at| at.x == 5.0 || at.x == 40.0), volume), "Capped 2 holes");
    }
}

/// Triangles that cancel each other would give the right volume, but would be seen and would grow walls.
#[test]
fn a_carved_cavity_has_no_face_across_it() {
    let bodies = [-8.0, 8.0].map(|x| translated(sphere(20.0, 24), Vec3::X * x));
    let cavity = block([-20, -4, -4], [20, 4, 4]);
    let mesh = repaired(&merge(bodies.into_iter().chain([reversed(cavity)])));
    for [a, b, c] in faces(&mesh) {
        for point in [(a + b + c) / 3.0, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
            assert!(!point.abs().cmplt(vec3(19.999, 3.999, 3.999)).all(), "a face passes {point}");
        }
    }
}

#[test]
fn a_reversed_body_that_reaches_the_outside_or_fills_a_gap_is_solid() {
    for bar in [[[5; 3], [45, 15, 15]], [[5; 3], [35, 15, 20]]] {
        gives(&merge([blocks(&PAIR), reversed(blocks(&[bar]))]), volume_of(&[PAIR[0], PAIR[1], bar], &[]));
    }
    let casing = [0, 1, 2].map(|axis| {
        [[0, 5], [15, 20]].map(|[low, high]| {
            let mut span = [[axis as i16; 3], [20 - axis as i16; 3]];
            (span[0][axis], span[1][axis]) = (low, high);
            span
        })
    });
    let volume = volume_of(casing.as_flattened(), &[]) + 1000.0;
    gives(&merge([blocks(casing.as_flattened()), reversed(block([5; 3], [15; 3]))]), volume);
}

#[test]
fn a_strut_through_one_bodys_cavity_stays() {
    gives(&merge([cube(), reversed(block([5; 3], [15; 3])), block([-5, 8, 8], [25, 12, 12])]), 7320.0);
}

#[test]
fn cavities_that_overlap_are_their_union() {
    let cavities = [[[2; 3], [12; 3]], [[6, 2, 7], [17; 3]], [[8, 1, 4], [14, 10, 19]]];
    gives(&merge([cube(), reversed(blocks(&cavities))]), volume_of(&[PAIR[0]], &cavities));
}

#[test]
fn any_cavities_through_a_row_of_bodies_are_empty() {
    for seed in 0..30 {
        let dice = &mut Dice::new(seed);
        let mut roll = |count: usize| dice.below(count) as i16;
        let bodies: Vec<Span> = (0..4)
            .map(|i| {
                [
                    [10 * i - 1 - roll(4), -roll(3), -roll(3)],
                    [10 * i + 11 + roll(4), 12 + roll(3), 12 + roll(3)],
                ]
            })
            .collect();
        let cavities: Vec<Span> = (1..=1 + seed as i16 % 3)
            .map(|i| [[i, 1 + roll(5), 1 + roll(5)], [30 + i, 7 + roll(4), 7 + roll(4)]])
            .collect();
        let mesh = subdivided(&merge([blocks(&bodies), reversed(blocks(&cavities))]), dice.below(3));
        gives(&shuffled(&mesh, dice), volume_of(&bodies, &cavities));
    }
}

#[test]
fn cavities_past_the_limit_are_not_said_to_be_hollow() {
    let pair =
        |step: i16| PAIR.map(|ends| ends.map(|[x, y, z]| [x + 100 * (step % 32), y + 100 * (step / 32), z]));
    let tunnel = |step: i16| TUNNEL.map(|[x, y, z]| [x + 100 * (step % 32), y + 100 * (step / 32), z]);
    let heap = merge((0..1030).flat_map(|step| [blocks(&pair(step)), reversed(blocks(&[tunnel(step)]))]));
    let report = report(&open(&heap));
    assert_noted(&report, "Hollowed out 1024 cavities");
    assert_noted(&report, "Could not wholly hollow out 6 cavities");
}
