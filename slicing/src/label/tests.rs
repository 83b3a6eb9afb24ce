//! The labelling of runs against a flood fill of single pixels.

use std::collections::BTreeSet;

use glam::{IVec3, ivec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::Layer;

const SIZE: IVec3 = ivec3(11, 9, 7);

type Pixels = BTreeSet<[i32; 3]>;

/// Every solid, and every void that reaches neither the sides nor the top of the stack.
fn flood(greys: &[u8]) -> BTreeSet<(bool, Pixels)> {
    let within = |p: IVec3| p.cmpge(IVec3::ZERO).all() && p.cmplt(SIZE).all();
    let solid = |p: IVec3| greys[((p.z * SIZE.y + p.y) * SIZE.x + p.x) as usize] >= 128;
    let steps: Vec<IVec3> = (0..27).map(|i| ivec3(i % 3, i / 3 % 3, i / 9) - 1).collect();
    let (mut seen, mut found) = (Pixels::new(), BTreeSet::new());
    for index in 0..SIZE.element_product() {
        let seed = ivec3(index % SIZE.x, index / SIZE.x % SIZE.y, index / SIZE.x / SIZE.y);
        let (mut stack, mut pixels, mut open) = (vec![seed], Pixels::new(), false);
        while let Some(p) = stack.pop() {
            if !within(p) {
                open |= p.z >= 0 && !solid(seed);
            } else if solid(p) == solid(seed) && seen.insert(p.into()) {
                pixels.insert(p.into());
                let touches = |step: &&IVec3| solid(seed) || step.length_squared() == 1;
                stack.extend(steps.iter().filter(touches).map(|step| p + step));
            }
        }
        if !open && !pixels.is_empty() {
            found.insert((solid(seed), pixels));
        }
    }
    found
}

fn events(greys: &[u8], probes: &[UVec3], report: impl FnMut(Event)) {
    let layers: Vec<_> = greys.chunks((SIZE.x * SIZE.y) as usize).collect();
    let make = |k: usize| Regions::of(&Layer::from_pixels(SIZE.x as u32, layers[k]));
    label(layers.len(), &Progress::default(), make, Questions { keep: &|_| true, probes }, report).unwrap();
}

/// Noise, with rows and layers repeated now and then so that bands form.
fn stacks() -> impl Strategy<Value = Vec<u8>> {
    let noise = prop::collection::vec((any::<u8>(), any::<u8>()), SIZE.element_product() as usize);
    (noise, 10..235u8, 0..250u8).prop_map(|(noise, solid_from, repeats)| {
        let mut greys: Vec<u8> = Vec::new();
        for (index, (grey, chance)) in noise.into_iter().enumerate() {
            let back = if chance % 4 == 0 { SIZE.x * SIZE.y } else { SIZE.x } as usize;
            let earlier = index.checked_sub(back).filter(|_| chance < repeats).map(|earlier| greys[earlier]);
            greys.push(earlier.unwrap_or(if grey >= solid_from { grey | 128 } else { grey & 127 }));
        }
        greys
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 600, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn components_are_those_of_a_flood_fill(greys in stacks()) {
        let probes = [UVec3::new(5, 4, 3), UVec3::new(2, 7, 0), UVec3::new(10, 0, 6)];
        let mut found = BTreeSet::new();
        events(&greys, &probes, |event| {
            let Event::Complete(component) = event else { return };
            let pixels_of = |run: Run| (run.start..run.end).map(move |x| run.pixel(x).as_ivec3().to_array());
            let pixels: Pixels = component.runs.iter().flatten().copied().flat_map(pixels_of).collect();
            let holds = |place: UVec3| pixels.contains(&place.as_ivec3().to_array());
            assert_eq!(component.pixels, pixels.len() as u64);
            assert!(holds(component.middle));
            let first = pixels.iter().min_by_key(|[x, y, z]| [z, y, x]);
            assert_eq!(first, Some(&component.first.as_ivec3().into()));
            assert!((0..probes.len()).all(|probe| component.probes.contains(&probe) == holds(probes[probe])));
            found.insert((component.solid, pixels));
        });
        prop_assert_eq!(found, flood(&greys));
    }
}

#[test]
fn a_cup_and_an_island_are_measured_when_they_end() {
    let mut greys = vec![0; SIZE.element_product() as usize];
    let mut set = |x: i32, y: i32, z: i32, grey| greys[((z * SIZE.y + y) * SIZE.x + x) as usize] = grey;
    for (x, y, z) in (0..125).map(|i| (i % 5, i / 5 % 5, i / 25)) {
        let hollow = z >= 1 && (1..4).contains(&x) && (1..4).contains(&y);
        set(x, y, z, if hollow { 0 } else { 255 });
    }
    // A slot in the cup's side at layer 3, and a hook that comes down beside it.
    set(0, 2, 3, 0);
    [(5, 4), (6, 4), (7, 4), (7, 3), (7, 2)].into_iter().for_each(|(x, z)| set(x, 0, z, 255));

    let (mut cups, mut islands) = (Vec::new(), Vec::new());
    events(&greys, &[], |event| match event {
        Event::Opened(cup) => cups.push((cup.first, cup.pixels)),
        Event::Joined(island) => islands.push((island.first, island.pixels)),
        Event::Complete(piece) => assert!(piece.solid && piece.on_plate()),
    });
    assert_eq!(cups, [(UVec3::new(1, 1, 1), 18)]);
    assert_eq!(islands, [(UVec3::new(7, 0, 2), 2)]);
}
