//! Bodies with open bases, whose rims lie on each other.

use glam::vec3;
use trabec_mesh::Mesh;
use trabec_samples::{merge, reversed, translated, tube};

use crate::faults::*;
use crate::{gives, open, report};

#[test]
fn open_bodies_whose_rims_coincide_are_each_capped() {
    let open_base = |mesh: &Mesh| without(mesh, |at| at.z == 0.0);
    for (other, volume) in [
        (block([10, 0, 0], [30, 20, 20]), 12000.0),
        (block([10, 0, 0], [30, 10, 30]), 12000.0),
        (block([0; 3], [20, 20, 30]), 12000.0),
        (subdivided(&cube(), 1), 8000.0),
        (translated(cube(), vec3(0.002, 0.001, 0.0)), 8000.0),
    ] {
        gives(&open_base(&merge([cube(), other])), volume);
    }
}

#[test]
fn a_recess_in_an_open_base_stays_a_recess() {
    let recess = reversed(translated(tube(3.0, 2.0, 0.3, 256), vec3(10.0, 10.0, 0.0)));
    let volume = 8000.0 + recess.signed_volume();
    let report = gives(&without(&merge([cube(), recess]), |at| at.z == 0.0), volume);
    assert_eq!(report.notes, ["Capped 3 holes in the surface."]);
}

/// Blocks that stand on a coarse grid, so that their rims and walls often coincide.
fn standing<const N: usize>(dice: &mut Dice) -> [Span; N] {
    std::array::from_fn(|_| {
        let [x, y, width, depth, height] = [0, 0, 5, 5, 5].map(|least| least + 5 * dice.below(3) as i16);
        [[x, y, 0], [x + width, y + depth, height]]
    })
}

/// `bodies` gives a mesh and the blocks whose union it should be.
#[track_caller]
fn open_bases_give_the_union(bodies: impl Fn(&mut Dice) -> (Mesh, Vec<Span>)) {
    let failure = |seed: u64| {
        let dice = &mut Dice::new(seed);
        let (mesh, spans) = bodies(dice);
        let mesh = without(&mesh, |at| at.z == 0.0);
        let report = report(&open(&if seed.is_multiple_of(2) { turned(&mesh, dice) } else { mesh }));
        let wrong = (report.volume_mm3 / volume_of(&spans, &[]) - 1.0).abs() > 2e-3;
        wrong.then(|| format!("seed {seed}, {spans:?}: {:.0} {:?}", report.volume_mm3, report.notes))
    };
    let failures: Vec<String> = (0..120).filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn any_open_bodies_are_their_union() {
    open_bases_give_the_union(|dice| {
        let spans = standing::<3>(dice)[dice.below(2)..].to_vec();
        (blocks(&spans), spans)
    });
}

#[test]
fn open_bodies_may_have_faces_in_common() {
    let spans = [[[0; 3], [10, 15, 15]], [[0; 3], [10, 10, 15]]];
    gives(&without(&blocks(&spans), |at| at.z == 0.0), 2250.0);
}

#[test]
fn a_reversed_open_body_that_stands_out_of_another_is_no_recess() {
    open_bases_give_the_union(|dice| {
        let [mut low, mut tall] = standing(dice);
        // Neither holds the other.
        (low[1][0], tall[1][2]) = (30, 20);
        (merge([blocks(&[low]), reversed(blocks(&[tall]))]), vec![low, tall])
    });
}
