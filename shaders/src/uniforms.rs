//! What the host tells every kernel, laid out as `wgsl/uniforms.wgsl` declares it.

use bytemuck::{Pod, Zeroable};
use trabec_infill::MAX_PARAMETERS;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Uniforms {
    pub eye: Eye,
    pub band: Band,
    pub part: Part,
    pub depth: Depth,
    pub patches: Patches,
    pub look: Look,
}

/// Where the rays come from.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Eye {
    pub position: [f32; 3],
    pub perspective: u32,
    pub right: [f32; 3],
    /// Pixels per millimetre; in perspective, at a depth of one millimetre.
    pub scale: f32,
    pub down: [f32; 3],
    /// The depth at which rays start.
    pub near: f32,
    pub forward: [f32; 3],
    /// A depth beyond all of the model.
    pub far: f32,
    /// The pixel straight ahead.
    pub centre: [f32; 2],
    /// Marks the surfaces found in this frame: from 1 to [`Self::LAST_STAMP`].
    pub stamp: u32,
    /// How many pixels a step of the march may go past what is known to be empty.
    pub stride: f32,
}

impl Eye {
    pub const LAST_STAMP: u32 = (1 << 17) - 1;
}

/// The share of the picture being peeled.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Band {
    /// The left, top, right and bottom of the pixels that still need crossings.
    pub scissor: [i32; 4],
    pub corner: [i32; 2],
    pub tiles_across: u32,
    /// The pixels in the band's tiles.
    pub pixels: u32,
    /// The crossings that a pixel's list holds.
    pub batch: u32,
    /// A point is inside where its winding number has one of these bits.
    pub winding_mask: i32,
    /// How many passes this band has had.
    pub round: u32,
    /// The layer that the debug view shows, or [`COUNT_LAYERS`](crate::COUNT_LAYERS).
    pub layer: u32,
    /// How many the mesh has.
    pub vertices: u32,
    pub triangles: u32,
    pub padding: [u32; 2],
}

/// What fills the model.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Part {
    pub parameters: [f32; MAX_PARAMETERS],
    /// Points are kept where their dot product with the first three is at most the fourth.
    pub section: [f32; 4],
    pub wall: f32,
    pub cell: f32,
    pub thinnest: f32,
    /// From 0 to 1.
    pub density: f32,
    /// Of the model's bounding sphere.
    pub radius: f32,
    pub holes: u32,
    pub selected_hole: u32,
    pub ghost: u32,
    /// The numbers at the ends of the legend.
    pub scale: [f32; 2],
    pub labels: u32,
    /// Below this depth, neither the wall nor its fillet has any material.
    pub fillet_end: f32,
    /// The pixels to a cell at which the lattice has faded to its average, and at which it starts to.
    pub fading: [f32; 2],
    pub padding: [u32; 2],
}

/// The coarse grid of the depth field.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Depth {
    pub origin: [f32; 3],
    /// Cells per millimetre.
    pub per_millimetre: f32,
    pub cells: [u32; 3],
    /// The length of its list of links.
    pub links: u32,
}

/// The grid of filled and removed voxels.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Patches {
    pub origin: [f32; 3],
    pub voxel: f32,
    pub bricks: [u32; 3],
    /// Where the bricks' words start, after their index.
    pub first_word: u32,
}

/// A drain hole, as the march's list of them holds it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Hole {
    pub outer: [f32; 3],
    pub radius: f32,
    /// Of unit length, towards the inner end.
    pub axis: [f32; 3],
    pub reach: f32,
}

/// How the surfaces are shaded.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Look {
    /// The key light, as the eye of the shadow map.
    pub light: Eye,
    /// The left, top, right and bottom of the texels of exposure to find.
    pub region: [i32; 4],
    /// Of the picture.
    pub size: [u32; 2],
    /// How far this frame's rays are from the centres of their pixels.
    pub wander: [f32; 2],
    /// Linear colour of the model's surface.
    pub skin: [f32; 3],
    /// Which refining frame this is, from 1.
    pub sample: u32,
    pub lattice: [f32; 3],
    /// From 0 to 1.
    pub gloss: f32,
    /// Of faces that the section cuts.
    pub cut: [f32; 3],
    /// Pixels to a texel of exposure, each way.
    pub pitch: u32,
    /// Multiplies all the light before tone mapping.
    pub brightness: f32,
    /// The key light's share, from 0 to 1.
    pub contrast: f32,
    /// The key light's radius, in radians.
    pub spread: f32,
    pub padding: u32,
    /// Linear colour of the plate's lines.
    pub ink: [f32; 3],
    /// The spacing of the bolder ones.
    pub grid: f32,
    /// The corners of the build volume, or of the plate.
    pub plate_low: [f32; 3],
    /// The most crossings on any ray.
    pub layers: u32,
    pub plate_high: [f32; 3],
    /// Whether the model is within the build volume.
    pub fits: u32,
}
