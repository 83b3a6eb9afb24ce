//! What the part is made of and how it is lit. None of it changes the shape, and no number in it a shader.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use trabec_infill::Limit;

/// Colours are in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Material {
    /// Of the model's own surface, and of the wall's inner face.
    pub surface: [u8; 3],
    pub lattice: [u8; 3],
    /// Of faces that the section cuts, which are not lit.
    pub cut: [u8; 3],
    /// From matt to polished, in per cent.
    pub gloss: f32,
    /// A fine texture, in the shading only.
    pub grain: bool,
}

impl Material {
    pub const GLOSS: Limit = Limit::new("gloss", "%", 0.0, 100.0);

    /// Each with its name. The first is the default.
    pub const PRESETS: [(&str, Self); 6] = [
        ("amber", Self::smooth([[176, 194, 214], [252, 202, 118], [239, 111, 75]], 50.0)),
        ("grey", Self::smooth([[172, 175, 181], [196, 199, 204], [64, 150, 240]], 35.0)),
        ("ocean", Self::smooth([[226, 230, 235], [72, 156, 238], [30, 62, 128]], 65.0)),
        ("jade", Self::smooth([[74, 84, 96], [84, 212, 176], [232, 238, 240]], 80.0)),
        (
            "bone",
            Self { grain: true, ..Self::smooth([[232, 223, 204], [240, 220, 180], [186, 84, 66]], 25.0) },
        ),
        (
            "clay",
            Self { grain: true, ..Self::smooth([[208, 122, 88], [232, 160, 118], [250, 232, 204]], 5.0) },
        ),
    ];

    const fn smooth([surface, lattice, cut]: [[u8; 3]; 3], gloss: f32) -> Self {
        Self { surface, lattice, cut, gloss, grain: false }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::PRESETS[0].1
    }
}

/// The lights turn with the camera, so whichever side is in view is the one that is lit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lights {
    /// Degrees to the viewer's right at which the key light stands.
    pub turn: f32,
    /// Degrees above the viewer.
    pub height: f32,
    /// In per cent, before tone mapping.
    pub brightness: f32,
    /// The key light's share in per cent. The rest comes from all round.
    pub contrast: f32,
    /// Of its shadows, in per cent.
    pub softness: f32,
}

impl Lights {
    pub const TURN: Limit = Limit::new("light's turn", "°", -180.0, 180.0);
    pub const HEIGHT: Limit = Limit::new("light's height", "°", -90.0, 90.0);
    pub const BRIGHTNESS: Limit = Limit::new("brightness", "%", 20.0, 400.0);
    pub const CONTRAST: Limit = Limit::new("contrast", "%", 0.0, 100.0);
    pub const SOFTNESS: Limit = Limit::new("softness", "%", 0.0, 100.0);

    /// Towards the key light, along the picture's right, its up and the direction to the viewer.
    pub(crate) fn key(&self) -> Vec3 {
        let ((across, near), (up, level)) =
            (self.turn.to_radians().sin_cos(), self.height.to_radians().sin_cos());
        Vec3::new(across * level, up, near * level)
    }
}

impl Default for Lights {
    fn default() -> Self {
        Self { turn: -37.0, height: 37.0, brightness: 100.0, contrast: 55.0, softness: 50.0 }
    }
}
