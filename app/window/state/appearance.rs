//! How the 3D view looks, which is remembered between runs.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};
use trabec_peeling::{Lights, MAX_SIDE, Material, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    pub material: Material,
    pub lights: Lights,
    pub plate: bool,
    pub quality: Quality,
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            material: Material::default(),
            lights: Lights::default(),
            plate: true,
            quality: Quality::Balanced,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    Fast,
    Balanced,
    Best,
}

impl Quality {
    /// The frames that refine a resting picture.
    pub fn samples(self) -> u32 {
        [4, Scene::SAMPLES, 32][self as usize]
    }

    /// During a drag, the picture is made coarser until a frame takes about this long.
    pub fn drag_seconds(self) -> f32 {
        [0.025, 0.05, 0.1][self as usize]
    }

    /// The picture for a view of this many pixels. Beyond HD, 4K or 8K, it is drawn smaller and stretched.
    pub fn size(self, view: Vec2) -> UVec2 {
        let most = [1280.0 * 720.0, 3840.0 * 2160.0, 7680.0 * 4320.0][self as usize];
        let scale = (most / view.element_product()).sqrt().min(MAX_SIDE as f32 / view.max_element());
        (view * scale.min(1.0)).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_SIDE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_view_gets_a_picture_that_can_be_drawn() {
        let size = |quality: Quality, x, y| quality.size(Vec2::new(x, y)).to_array();
        assert_eq!(size(Quality::Fast, 800.0, 600.0), [800, 600]);
        assert_eq!(size(Quality::Balanced, 7680.0, 4320.0), [3840, 2160]);
        assert_eq!(size(Quality::Best, 7680.0, 4320.0), [7680, 4320]);
        assert_eq!(size(Quality::Best, 16384.0, 1000.0), [8192, 500]);
        assert_eq!(size(Quality::Best, 0.2, 0.0), [1, 1]);
    }
}
