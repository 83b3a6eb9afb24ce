//! The compute shaders, and the files and switches that make up each.
//!
//! Switches are constants in the text because a software rasteriser runs both sides of every branch.

use crate::Paint;

/// The width of the textures that hold long arrays.
pub const TABLE_WIDTH: u32 = 8192;

/// In place of a layer's number: show how many layers each ray has.
pub const COUNT_LAYERS: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapter {
    Hardware,
    /// It takes the uniforms in a storage buffer.
    Software,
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
    pub paint: Paint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shading {
    /// Add occlusion and shadow, and average with earlier frames.
    pub refine: bool,
    pub plate: bool,
    pub ghost: bool,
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
    Shade(Shading),
}

macro_rules! files {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../wgsl/", $name, ".wgsl"))),+) };
}

impl Kernel {
    /// A whole module, whose entry point is `main`.
    pub fn wgsl(&self, adapter: Adapter) -> String {
        let own = match self {
            Self::Project => files!("project").to_owned(),
            Self::Triangles(record) => record.switches() + files!("scan", "record", "queue", "triangles"),
            Self::Clip => files!("scan", "queue", "clip").to_owned(),
            Self::Jobs(record) => record.switches() + files!("scan", "record", "jobs"),
            Self::Tiles => files!("tiles").to_owned(),
            Self::Rewind => files!("rewind").to_owned(),
            Self::March { marching, resume } => {
                let Marching { infill, shell, depth, holes, patches, labels, paint } = marching;
                switches(&[("SHELL", *shell), ("DEPTH", *depth), ("HOLES", *holes), ("PATCHES", *patches)])
                    + &switches(&[("LABELS", *labels), ("RESUME", *resume)])
                    + &paint.wgsl()
                    + infill
                    + files!(
                        "surface", "depth", "patches", "labels", "holes", "march", "measure", "spans", "walk"
                    )
            }
            Self::Layers { resume } => switches(&[("RESUME", *resume)]) + files!("surface", "layers", "walk"),
            Self::Shade(Shading { refine, plate, ghost, layers, paint }) => {
                switches(&[("REFINE", *refine), ("PLATE", *plate), ("GHOST", *ghost), ("LAYERS", *layers)])
                    + &paint.wgsl()
                    + files!("surface", "skin", "scale", "light", "occlusion", "plate", "shade")
            }
        };
        let common = match adapter {
            Adapter::Hardware => files!("hardware"),
            Adapter::Software => files!("software"),
        }
        .to_owned()
            + files!("uniforms", "tables", "eye", "lists");
        format!("const TABLE_WIDTH = {TABLE_WIDTH}u;\nconst COUNT_LAYERS = {COUNT_LAYERS}u;\n{common}{own}")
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
            Self::Shade(_) => "shade",
        }
    }
}

impl Record {
    fn switches(self) -> String {
        switches(&[("GATHER", self == Self::Gather), ("SELECT", self == Self::Select)])
    }
}

fn switches(values: &[(&str, bool)]) -> String {
    values.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect()
}
