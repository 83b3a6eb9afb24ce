//! Everything about a picture except the part in it.

use glam::{UVec2, Vec3};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use trabec_mesh::Bounds;
use trabec_shaders::Paint;

use crate::{Camera, Lights, Material};

/// The most crossings that one pass lists for a pixel. Deeper rays take more passes.
pub const MAX_BATCH: u32 = 16;

/// The longest side of a picture on a device with wgpu's default limits.
pub const MAX_SIDE: u32 = wgpu::Limits::defaults().max_texture_dimension_2d;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    /// In pixels.
    pub size: UVec2,
    pub shell: Shell,
    pub section: Option<Section>,
    pub plate: Option<Plate>,
    /// The one of the part's holes to highlight.
    pub selected_hole: Option<usize>,
    pub show: Show,
    /// Crossings per pass, from 1, which is classic depth peeling, to [`MAX_BATCH`].
    pub batch: u32,
    /// How many frames refine the quick one. The first adds occlusion and shadow, and the rest smooth edges.
    pub samples: u32,
    pub material: Material,
    pub lights: Lights,
    /// Whether the picture will be shown on a dark backdrop, which the plate's lines must stand out from.
    pub dark: bool,
}

impl Scene {
    pub const SAMPLES: u32 = 8;

    pub fn new(camera: Camera, size: UVec2) -> Self {
        Self {
            camera,
            size,
            shell: Shell::Solid,
            section: None,
            plate: None,
            selected_hole: None,
            show: Show::Part,
            batch: MAX_BATCH,
            samples: Self::SAMPLES,
            material: Material::default(),
            lights: Lights::default(),
            dark: false,
        }
    }

    /// Whether the finished picture averages several rays in each pixel.
    pub(crate) fn is_smoothed(&self) -> bool {
        self.samples > 1
    }
}

/// How the wall is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Shell {
    #[default]
    Solid,
    /// Like glass.
    Ghost,
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
}

/// A plane that cuts the part open, taking away the right, the front or the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    pub axis: Axis,
    /// In model coordinates.
    pub at: f32,
    /// Take away the other side.
    pub flip: bool,
}

impl Section {
    /// Points to the side that is taken away.
    pub fn normal(self) -> Vec3 {
        [Vec3::X, Vec3::NEG_Y, Vec3::Z][self.axis as usize] * if self.flip { -1.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plate {
    /// A grid a little larger than the model.
    Grid,
    /// A printer's plate and the outline of its build volume, in model coordinates.
    Printer(Bounds),
}

impl Plate {
    /// The printer's, if there is one.
    pub fn of(build_volume: Option<Bounds>) -> Self {
        build_volume.map_or(Self::Grid, Self::Printer)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Show {
    #[default]
    Part,
    /// A heat map of the lattice's density. This and the next two have a [`Legend`](crate::Legend).
    Density,
    /// The twelve base tiles of a spherical map.
    Tiles,
    /// How much material each ray passes through.
    XRay,
    /// One layer of the peel, from 0: entries in the skin's colour, and exits in the section's.
    Layer(u32),
    /// How many times each ray crosses the mesh, from blue to red at the most in the picture.
    LayerCount,
}

impl Show {
    /// Whether it shows the mesh's crossings in place of the part.
    pub fn is_peel(self) -> bool {
        matches!(self, Self::Layer(_) | Self::LayerCount)
    }

    pub(crate) fn paint(self) -> Paint {
        match self {
            Self::Density => Paint::Density,
            Self::Tiles => Paint::Tiles,
            Self::XRay => Paint::XRay,
            Self::Part | Self::Layer(_) | Self::LayerCount => Paint::Plain,
        }
    }
}
