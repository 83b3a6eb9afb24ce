//! The model and the options that describe the part, which every command shares.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use trabec_infill::{Amount, Drain, Form, Part, Pattern, Solid, UserHole};
use trabec_mesh::{FillRule, Placement, Progress, Source, Units};

use super::values::{choice, list, number, with_default, within};

#[derive(clap::Args)]
pub struct PartArgs {
    /// An STL, 3MF or OBJ file
    pub file: PathBuf,
    #[command(flatten)]
    options: PartOptions,
}

/// A part that is ready to slice or draw, before any corrections.
pub struct Opened {
    pub part: Part,
    pub solid: Solid,
    /// What was repaired, and what may spoil the print.
    pub notes: Vec<String>,
}

impl PartArgs {
    pub fn part(&self) -> Part {
        self.options.applied_to(Part::default())
    }

    pub fn open(&self, progress: &Progress) -> anyhow::Result<Opened> {
        let part = self.part();
        progress.begin("Reading", 1);
        let source = Source::open(&self.file)?;
        source.check_printable(&part.placement)?;
        let mut notes = source.notes(&part.placement);
        let model = source.into_model(&part.placement)?;
        let solid = Solid::new(Arc::new(model), &part, progress)
            .with_context(|| format!("cannot fill {}", self.file.display()))?;
        notes.extend(solid.notes());
        Ok(Opened { part, solid, notes })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The part")]
pub struct PartOptions {
    #[arg(long, value_name = "NAME", value_parser = choice::<Pattern>())]
    #[arg(help = with_default("What fills the model", Pattern::default()))]
    pattern: Option<Pattern>,
    /// Struts or a sheet, for surface patterns [default: skeletal; sheet for schwarz-p]
    #[arg(long, value_parser = choice::<Form>())]
    form: Option<Form>,
    #[arg(long, value_name = "MM|X,Y,Z", value_parser = cell, allow_negative_numbers = true)]
    #[arg(help = with_default("The size of one period", Part::default().cell[0]))]
    cell: Option<[f64; 3]>,
    #[arg(long, value_name = "PCT", value_parser = density, allow_negative_numbers = true)]
    #[arg(help = with_default("The share of the lattice's volume that is solid", Part::USUAL_DENSITY))]
    density: Option<f64>,
    /// Instead of density: a sheet's mean thickness, or a strut's diameter at its waist
    #[arg(long, value_name = "MM", value_parser = within(Part::THICKNESS), allow_negative_numbers = true)]
    #[arg(conflicts_with = "density")]
    thickness: Option<f64>,
    #[arg(long, value_name = "MM", value_parser = wall, allow_negative_numbers = true)]
    #[arg(help = with_default("The solid skin, measured in 3D; 0 leaves the bare lattice", Part::default().wall))]
    wall: Option<f64>,
    /// How far the blend between lattice and wall reaches [default: a quarter of the wall]
    #[arg(long, value_name = "MM", value_parser = within(Part::FILLET), allow_negative_numbers = true)]
    fillet: Option<f64>,
    #[arg(long, value_parser = choice::<Drain>())]
    #[arg(help = with_default("Whether to drain or fill sealed voids and remove loose pieces", Drain::default()))]
    drain: Option<Drain>,
    /// A hole of your own, at the surface nearest this point (repeatable)
    #[arg(long, value_name = "X,Y,Z", value_parser = list::<3>(within(Part::HOLE_POSITION)))]
    #[arg(allow_hyphen_values = true)]
    hole: Vec<[f64; 3]>,
    #[arg(long, value_name = "MM", value_parser = within(Part::HOLE_SIZE), allow_negative_numbers = true)]
    #[arg(help = with_default("The diameter of holes", Part::default().hole_size))]
    hole_size: Option<f64>,

    /// What the file's numbers mean [default: the file's own units, or mm]
    #[arg(long, value_parser = choice::<Units>(), help_heading = "Placement")]
    units: Option<Units>,
    /// Multiplies the model's size
    #[arg(long, value_name = "F", value_parser = number, allow_negative_numbers = true, help_heading = "Placement")]
    scale: Option<f64>,
    /// Degrees about X, then Y, then Z
    #[arg(long, value_name = "X,Y,Z", value_parser = list::<3>(number))]
    #[arg(allow_hyphen_values = true, help_heading = "Placement")]
    rotate: Option<[f64; 3]>,
    #[arg(long, value_parser = choice::<FillRule>(), help_heading = "Placement")]
    #[arg(help = with_default("Whether overlapping bodies are joined or cancel", FillRule::default()))]
    fill: Option<FillRule>,
}

impl PartOptions {
    /// `base`, changed by the options that were given.
    pub fn applied_to(&self, base: Part) -> Part {
        let single = |value: Option<f64>| value.map(|value| value as f32);
        let amount =
            single(self.density).map(Amount::Density).or(single(self.thickness).map(Amount::Thickness));
        let holes = self.hole.iter().map(|&at| UserHole { at, size: None });
        Part {
            placement: Placement {
                units: self.units.or(base.placement.units),
                scale: self.scale.unwrap_or(base.placement.scale),
                rotate: self.rotate.unwrap_or(base.placement.rotate),
                fill: self.fill.unwrap_or(base.placement.fill),
            },
            pattern: self.pattern.unwrap_or(base.pattern),
            form: self.form.or(base.form),
            cell: self.cell.map_or(base.cell, |cell| cell.map(|size| size as f32)),
            amount: amount.unwrap_or(base.amount),
            wall: single(self.wall).unwrap_or(base.wall),
            fillet: single(self.fillet).or(base.fillet),
            drain: self.drain.unwrap_or(base.drain),
            holes: base.holes.iter().copied().chain(holes).collect(),
            hole_size: single(self.hole_size).unwrap_or(base.hole_size),
            ..base
        }
    }
}

fn cell(text: &str) -> Result<[f64; 3], String> {
    let size = within(Part::CELL);
    if text.contains(',') { list(size)(text) } else { size(text).map(|size| [size; 3]) }
}

fn density(text: &str) -> Result<f64, String> {
    within(Part::DENSITY)(text.strip_suffix('%').unwrap_or(text))
}

fn wall(text: &str) -> Result<f64, String> {
    if number(text)? == 0.0 { Ok(0.0) } else { within(Part::WALL)(text) }
}
