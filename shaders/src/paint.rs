//! What the colours of a picture stand for. The shader and the legend share these stops.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Paint {
    /// Skin, lattice and cut faces each have their own.
    Plain,
    Density,
    Tiles,
    /// The length of material along the ray.
    XRay,
}

impl Paint {
    /// Evenly spaced from the low end of the scale to the high, in sRGB.
    #[rustfmt::skip]
    pub fn stops(self) -> &'static [[u8; 3]] {
        match self {
            // Lightness rises all the way, so the order survives colour blindness and a grey printout.
            Self::Plain | Self::Density => &[[52, 58, 168], [142, 62, 176], [220, 80, 118], [250, 150, 66], [250, 232, 110]],
            // Warm in the north, green round the equator and blue in the south.
            Self::Tiles => &[
                [226, 62, 58], [250, 160, 56], [232, 112, 170], [248, 222, 84],
                [44, 150, 78], [168, 214, 84], [28, 168, 156], [176, 228, 196],
                [52, 96, 212], [118, 192, 246], [140, 84, 204], [196, 176, 240],
            ],
            Self::XRay => &[[10, 16, 34], [52, 92, 138], [150, 190, 220], [255, 255, 255]],
        }
    }

    pub(crate) fn wgsl(self) -> String {
        let stops: Vec<_> = self.stops().iter().map(|[r, g, b]| format!("vec3f({r}, {g}, {b})")).collect();
        let [painted, tiles, xray] = [self != Self::Plain, self == Self::Tiles, self == Self::XRay];
        format!(
            "const PAINTED = {painted};\nconst TILES = {tiles};\nconst XRAY = {xray};\n\
             const STOPS = {}u;\nconst SCALE = array({});\n",
            stops.len(),
            stops.join(", ")
        )
    }
}
