//! Boolean operations on runs, against the same on pixels.

use proptest::prelude::*;
use trabec_slicing::Layer;

use crate::seeded;

fn images() -> impl Strategy<Value = Vec<u8>> {
    let run = (prop_oneof![Just(0), Just(255), any::<u8>()], 1..12usize);
    prop::collection::vec(run, 0..20).prop_map(|runs| {
        let pixels = runs.into_iter().flat_map(|(grey, length)| std::iter::repeat_n(grey, length));
        pixels.chain(std::iter::repeat(0)).take(90).collect()
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn booleans_on_runs_match_those_on_pixels(a in images(), b in images()) {
        let by_pixel = |mix: fn(u8, u8) -> u8| {
            Layer::from_pixels(9, &a.iter().zip(&b).map(|(&a, &b)| mix(a, b)).collect::<Vec<_>>())
        };
        let (first, second) = (Layer::from_pixels(9, &a), Layer::from_pixels(9, &b));
        prop_assert_eq!(first.to_pixels(), a.clone());
        prop_assert_eq!(first.coverage(), a.iter().map(|&grey| f64::from(grey)).sum::<f64>() / 255.0);
        prop_assert_eq!(first.union(&second), by_pixel(u8::max));
        prop_assert_eq!(first.intersect(&second), by_pixel(u8::min));
        prop_assert_eq!(first.subtract(&second), by_pixel(|a, b| a.min(255 - b)));
    }
}
