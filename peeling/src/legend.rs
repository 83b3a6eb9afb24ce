//! The scale of a view that shows a number as a colour.

use trabec_infill::Solid;
use trabec_shaders::Paint;

use crate::Show;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Legend {
    pub title: &'static str,
    /// As it follows a number.
    pub unit: &'static str,
    /// The numbers at the first colour and the last. Others beyond them look the same.
    pub ends: [f32; 2],
    /// Evenly spaced, in sRGB.
    pub colours: &'static [[u8; 3]],
}

impl Legend {
    pub fn of(solid: &Solid, show: Show) -> Option<Self> {
        let (paint, uniform) = (show.paint(), if solid.infill.is_solid() { 100.0 } else { 0.0 });
        let [start, end] = solid.infill.measures().map_or([uniform; 2], |it| [it.density, it.far_density]);
        let (title, unit, ends) = match paint {
            Paint::Plain => return None,
            Paint::Density if (end - start).abs() < 1.0 => ("Lattice density", "%", [0.0, 100.0]),
            Paint::Density => ("Lattice density", "%", [start.min(end), start.max(end)]),
            Paint::Tiles => ("Base tile", "", [0.0, 11.0]),
            Paint::XRay => {
                let across = solid.model.bounds.size().element_sum() / 3.0;
                let usual = across * start.midpoint(end) / 100.0 + 2.0 * solid.infill.wall();
                let most = (2.6 * usual).min(1.4 * across).max(1e-3);
                let step = 10_f32.powf((most / 3.0).log10().floor());
                ("Material on each ray", " mm", [0.0, (most / step).ceil() * step])
            }
        };
        Some(Self { title, unit, ends, colours: paint.stops() })
    }
}
