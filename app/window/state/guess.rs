//! A draft's volume from a few coarse layers, quick enough to follow a slider.

use trabec_infill::Solid;
use trabec_slicing::{Raster, Slicer};

const LAYERS: u32 = 128;
/// Across the model. It is no round number, so that the pixels do not keep step with the cells.
const PIXELS: f64 = 157.3;
/// Multiples of the golden ratio spread each layer within its slab, for the same reason.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// The cubic millimetres of the part, and of the model if it were solid.
pub fn guess(solid: &Solid) -> [f64; 2] {
    let (bounds, size) = (solid.model.bounds, solid.model.bounds.size().as_dvec3());
    let raster = Raster::around(bounds, size.truncate().max_element() / PIXELS);
    let (slicer, slab) = (Slicer::new(solid, raster, true), size.z / f64::from(LAYERS));
    let mut pixels = [0.0; 2];
    for index in (0..LAYERS).map(f64::from) {
        let z = f64::from(bounds.min.z) + (index + (0.5 + index * GOLDEN).fract()) * slab;
        pixels[0] += slicer.layer(z).coverage();
        pixels[1] += slicer.outline(z).coverage();
    }
    pixels.map(|count| count * raster.pixel_area() * slab)
}

#[cfg(test)]
mod tests {
    use trabec_infill::{Part, Pattern};

    use super::*;

    #[test]
    fn the_guess_is_within_two_points_of_known_volumes() {
        let bare = |cell| Part { wall: 0.0, cell: [cell; 3], ..Part::default() };
        let hollow = Part { pattern: Pattern::Hollow, ..Part::default() };
        for (part, share) in
            [(bare(8.0), 0.2), (bare(2.0), 0.2), (bare(0.5), 0.2), (hollow, 1.0 - 0.9f64.powi(3))]
        {
            let model = trabec_samples::model(trabec_samples::cube(40.0));
            let [volume, solid] = guess(&Solid::new(model.into(), &part, &Default::default()).unwrap());
            assert!((solid / 64_000.0 - 1.0).abs() < 0.005, "{solid}");
            assert!((volume / solid - share).abs() < 0.02, "{} with {:?}", volume / solid, part.cell);
        }
    }
}
