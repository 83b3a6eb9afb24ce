//! A rectangle of a layer at a screen's resolution.
//!
//! Each step adds its change of grey to the bin that it falls in, so the work follows the edges in
//! the rectangle and the size of the result, never the pixels of the layer.

use glam::UVec2;

use crate::Layer;

/// A grid of equal bins of pixels, laid over part of a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bins {
    /// The column and row at which the first bin starts.
    pub origin: UVec2,
    /// The columns and rows of pixels in each bin.
    pub size: UVec2,
    pub count: UVec2,
}

impl Layer {
    /// The mean grey of each bin, row by row. Beyond the layer is black.
    pub fn resample(&self, Bins { origin, size, count }: Bins) -> Vec<u8> {
        let width = count.x as usize;
        let mut greys = vec![0; width * count.y as usize];
        let end = origin.x + size.x * count.x;
        let per_pixel = 1.0 / (f64::from(size.x) * f64::from(size.y));
        let mut changes = vec![0i64; width + 1];
        for (bin_row, greys) in (0..).zip(greys.chunks_mut(width.max(1))) {
            let top = origin.y + bin_row * size.y;
            let rows = top.max(self.lit_rows().start)..(top + size.y).min(self.lit_rows().end);
            if rows.is_empty() {
                continue;
            }
            changes.fill(0);
            for steps in rows.map(|row| self.row(row)) {
                // The last step before the rectangle gives the grey at its left edge.
                let first = steps.partition_point(|step| step.column() <= origin.x).saturating_sub(1);
                let mut grey = 0;
                for step in steps[first..].iter().take_while(|step| step.column() < end) {
                    let change = i64::from(step.grey()) - std::mem::replace(&mut grey, step.grey().into());
                    let column = step.column().saturating_sub(origin.x);
                    let (bin, before) = ((column / size.x) as usize, column % size.x);
                    changes[bin] += change * i64::from(size.x - before);
                    changes[bin + 1] += change * i64::from(before);
                }
            }
            let mut sum = 0;
            for (grey, change) in greys.iter_mut().zip(&changes) {
                sum += change;
                *grey = (sum as f64 * per_pixel + 0.5) as u8;
            }
        }
        greys
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn each_bin_is_the_mean_of_its_pixels(
            pixels in prop::collection::vec(prop_oneof![Just(0), Just(255), any::<u8>()], 17 * 13),
            origin in [0..20u32, 0..15u32],
            size in [1..6u32, 1..6u32],
            count in [0..8u32, 0..8u32],
        ) {
            let bins = Bins { origin: origin.into(), size: size.into(), count: count.into() };
            let greys = Layer::from_pixels(17, &pixels).resample(bins);
            prop_assert_eq!(greys.len() as u32, bins.count.element_product());
            for (index, grey) in (0..).zip(greys) {
                let corner = bins.origin + UVec2::new(index % count[0], index / count[0]) * bins.size;
                let sum: f64 = (0..bins.size.element_product())
                    .map(|within| corner + UVec2::new(within % size[0], within / size[0]))
                    .filter(|pixel| pixel.x < 17 && pixel.y < 13)
                    .map(|pixel| f64::from(pixels[(pixel.y * 17 + pixel.x) as usize]))
                    .sum();
                prop_assert!((f64::from(grey) - sum / f64::from(bins.size.element_product())).abs() < 0.501);
            }
        }
    }
}
