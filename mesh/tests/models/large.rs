//! Meshes large enough to be opened in pieces, on several threads.

use glam::Vec3;
use rayon::ThreadPoolBuilder;
use trabec_mesh::Source;
use trabec_samples::{merge, reversed, sphere, to_stl, torus, translated};

use crate::faults::*;
use crate::spellings::text;
use crate::{assert_refused, assert_volume, in_millimetres, open, repaired, report};

#[test]
fn any_number_of_threads_gives_the_same_mesh() {
    let dice = &mut Dice::new(0);
    let sound = merge([torus(20.0, 8.0, 200), reversed(translated(sphere(5.0, 100), Vec3::X * 20.0))]);
    let spoiled = with_a_flap(&holed(&partly_doubled(&sound, 0.01, dice), dice), dice);
    for mesh in [shuffled(&sound, dice), partly_reversed(&spoiled, 0.2, dice), sound.clone()] {
        let [one, many] = [1, 5].map(|threads| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                let source = open(&mesh);
                (source.place(&in_millimetres()).unwrap().mesh, report(&source))
            })
        });
        assert!(one == many);
        assert_eq!(
            (one.0.vertices.len(), one.0.triangles.len()),
            (sound.vertices.len(), sound.triangles.len())
        );
        assert_volume(&one.1, sound.signed_volume());
    }
}

#[test]
fn text_and_binary_give_the_same_mesh() {
    let mesh = torus(20.0, 8.0, 200);
    let source = Source::from_bytes("torus.stl", text(&mesh).as_bytes()).unwrap();
    assert!(source.place(&in_millimetres()).unwrap().mesh == repaired(&mesh));
}

#[test]
fn the_first_bad_triangle_is_the_one_named() {
    let mut bytes = to_stl(&torus(20.0, 8.0, 200));
    for triangle in [16_380, 16_390, 30_000] {
        bytes[84 + 50 * triangle + 16..][..4].copy_from_slice(&f32::NAN.to_le_bytes());
    }
    assert_refused("bad.stl", &bytes, "triangle 16381 ");
}
