//! The compute shaders, and the files and switches that make up each.
//!
//! Switches are constants in the text because a software rasteriser runs both sides of every branch.

use crate::Paint;

/// In place of a layer's number: show how many layers each ray has.
pub const COUNT_LAYERS: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapter {
    Hardware,
    /// It takes the uniforms in a storage buffer.
    Software,
}

/// What the text of every kernel must know of the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub adapter: Adapter,
    /// The width of the textures that hold long arrays.
    pub table_width: u32,
}

/// What a pass over the triangles does with each crossing. `wgsl/record.wgsl` explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Record {
    Gather,
    Select,
    Collect,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marching {
    /// From `Infill::wgsl`.
    pub infill: String,
    /// The wall is material, not a ghost or hidden.
    pub shell: bool,
    pub depth: bool,
    pub holes: bool,
    pub patches: bool,
    pub labels: bool,
    /// The labels stand on plaques.
    pub plaques: bool,
    pub paint: Paint,
}

/// What stands round the part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    Nothing,
    Plate,
    /// The plate, and the outline of the build volume.
    Volume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shading {
    /// Add occlusion and shadow, and average with earlier frames.
    pub refine: bool,
    pub ground: Ground,
    pub ghost: bool,
    pub grain: bool,
    /// The surfaces come from [`Kernel::Layers`].
    pub layers: bool,
    pub paint: Paint,
}

/// In the order in which a frame runs them. With `resume`, rays go on from their last batch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    Project,
    Triangles(Record),
    Clip,
    Jobs(Record),
    Tiles,
    Rewind,
    March { marching: Marching, resume: bool },
    Layers { resume: bool },
    Cover,
    Occlusion(Ground),
    Blend,
    Backdrop { ground: Ground, refine: bool },
    Shade(Shading),
}

macro_rules! files {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../wgsl/", $name, ".wgsl"))),+) };
}

impl Kernel {
    /// A whole module, whose entry point is `main`.
    pub fn wgsl(&self, Target { adapter, table_width }: Target) -> String {
        let own = match self {
            Self::Project => files!("project").to_owned(),
            Self::Triangles(record) => record.switches() + files!("scan", "record", "queue", "triangles"),
            Self::Clip => files!("scan", "queue", "clip").to_owned(),
            Self::Jobs(record) => record.switches() + files!("scan", "record", "jobs"),
            Self::Tiles => files!("tiles").to_owned(),
            Self::Rewind => files!("rewind").to_owned(),
            Self::March { marching, resume } => {
                let Marching { infill, shell, depth, holes, patches, labels, plaques, paint } = marching;
                switches(&[("SHELL", *shell), ("DEPTH", *depth), ("HOLES", *holes), ("PATCHES", *patches)])
                    + &switches(&[("LABELS", *labels), ("PLAQUES", *plaques), ("RESUME", *resume)])
                    + &paint.wgsl()
                    + &infill.replace("sin(", "sine(").replace("cos(", "cosine(")
                    + files!(
                        "surface", "depth", "patches", "labels", "holes", "march", "measure", "spans", "walk"
                    )
            }
            Self::Layers { resume } => switches(&[("RESUME", *resume)]) + files!("surface", "layers", "walk"),
            Self::Cover => files!("cover").to_owned(),
            Self::Occlusion(ground) => {
                ground.switches() + files!("surface", "skin", "exposure", "plate", "occlusion")
            }
            Self::Blend => files!("exposure", "blend").to_owned(),
            Self::Backdrop { ground, refine } => {
                switches(&[("REFINE", *refine)])
                    + &ground.switches()
                    + files!("surface", "exposure", "plate", "film", "backdrop")
            }
            Self::Shade(Shading { refine, ground, ghost, grain, layers, paint }) => {
                switches(&[("REFINE", *refine), ("GHOST", *ghost), ("GRAIN", *grain), ("LAYERS", *layers)])
                    + &ground.switches()
                    + &paint.wgsl()
                    + files!("surface", "skin", "scale", "exposure", "light", "grain")
                    + files!("plate", "film", "colour", "shade")
            }
        };
        let common = match adapter {
            Adapter::Hardware => files!("hardware"),
            Adapter::Software => files!("software"),
        }
        .to_owned()
            + files!("uniforms", "tables", "sines", "eye", "lists");
        format!("const TABLE_WIDTH = {table_width}u;\nconst COUNT_LAYERS = {COUNT_LAYERS}u;\n{common}{own}")
    }

    /// For profilers and error messages.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::Triangles(_) => "triangles",
            Self::Clip => "clip",
            Self::Jobs(_) => "jobs",
            Self::Tiles => "tiles",
            Self::Rewind => "rewind",
            Self::March { .. } => "march",
            Self::Layers { .. } => "layers",
            Self::Cover => "cover",
            Self::Occlusion(_) => "occlusion",
            Self::Blend => "blend",
            Self::Backdrop { .. } => "backdrop",
            Self::Shade(_) => "shade",
        }
    }
}

impl Record {
    fn switches(self) -> String {
        switches(&[("GATHER", self == Self::Gather), ("SELECT", self == Self::Select)])
    }
}

impl Ground {
    fn switches(self) -> String {
        switches(&[("PLATE", self != Self::Nothing), ("VOLUME", self == Self::Volume)])
    }
}

fn switches(values: &[(&str, bool)]) -> String {
    values.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect()
}
