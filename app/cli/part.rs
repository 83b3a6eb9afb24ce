//! The options that describe the part, which every command shares.

use trabec_infill::{
    Amount, CellMap, Drain, Form, Grade, GradeAlong, PRESETS, Part, Pattern, Star, UserHole,
};
use trabec_mesh::{FillRule, Placement, Units};

use super::Usage;
use super::labels::LabelOptions;
use super::values::{choice, list, number, switch, with_default, within};
use crate::project::Settings;

const DESIGN: &str = "Lattice design";

#[derive(Clone, clap::Args)]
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
    #[arg(long, value_name = "PCT|A:B", value_parser = density, allow_negative_numbers = true)]
    #[arg(help = with_default("The share of the lattice's volume that is solid", Part::USUAL_DENSITY))]
    density: Option<(f64, Option<f64>)>,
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
    /// With off, only your own holes pierce the skin; pockets and loose pieces are still dealt with [default: on]
    #[arg(long, value_parser = switch())]
    auto_holes: Option<bool>,
    /// A hole of your own, at the surface nearest this point (repeatable)
    #[arg(long, value_name = "X,Y,Z", value_parser = list::<3>(within(Part::HOLE_POSITION)))]
    #[arg(allow_hyphen_values = true)]
    hole: Vec<[f64; 3]>,
    #[arg(long, value_name = "MM", value_parser = within(Part::HOLE_SIZE), allow_negative_numbers = true)]
    #[arg(help = with_default("The diameter of holes", Part::default().hole_size))]
    hole_size: Option<f64>,

    /// Vary the density from A at the low end, axis or skin to B at the far end, with --density A:B
    #[arg(long, value_name = "ALONG", value_parser = choice::<GradeAlong>(), help_heading = DESIGN)]
    grade: Option<GradeAlong>,
    #[arg(long, value_parser = choice::<CellMap>(), help_heading = DESIGN)]
    #[arg(help = with_default("How cells are laid out", CellMap::default()))]
    map: Option<CellMap>,
    /// Moves the lattice's origin from the model's centre, in mm
    #[arg(long, value_name = "X,Y,Z", value_parser = list::<3>(within(Part::CELL_OFFSET)))]
    #[arg(allow_hyphen_values = true, help_heading = DESIGN)]
    cell_offset: Option<[f64; 3]>,
    /// Turns the lattice, in degrees about X, then Y, then Z
    #[arg(long, value_name = "X,Y,Z", value_parser = list::<3>(within(Part::CELL_ROTATION)))]
    #[arg(allow_hyphen_values = true, help_heading = DESIGN)]
    cell_rotate: Option<[f64; 3]>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help_heading = DESIGN)]
    #[arg(help = format!(
        "A pattern typed as f(x, y, z), with one cell spanning 2π, or one of: {}",
        PRESETS.map(|preset| preset.name).join(", ")
    ))]
    formula: Option<String>,
    /// The value of one of the formula's other names, which are otherwise 1 (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help_heading = DESIGN)]
    set: Vec<(String, f32)>,
    #[arg(long, value_name = "N", value_parser = star_points, help_heading = DESIGN)]
    #[arg(help = with_default("How many points a star has", Star::default().points))]
    star_points: Option<u32>,
    #[arg(long, value_name = "F", value_parser = within(Star::RATIO), help_heading = DESIGN)]
    #[arg(help = with_default("A star's inner radius over its outer", Star::default().ratio))]
    star_ratio: Option<f64>,

    /// What the file's numbers mean [default: the file's own units, or mm]
    #[arg(long, value_parser = choice::<Units>(), help_heading = "Placement")]
    units: Option<Units>,
    /// Multiplies the model's size
    #[arg(long, value_name = "F", value_parser = within(Settings::SCALE), allow_negative_numbers = true)]
    #[arg(help_heading = "Placement")]
    scale: Option<f64>,
    /// Degrees about X, then Y, then Z
    #[arg(long, value_name = "X,Y,Z", value_parser = list::<3>(within(Settings::ROTATION)))]
    #[arg(allow_hyphen_values = true, help_heading = "Placement")]
    rotate: Option<[f64; 3]>,
    #[arg(long, value_parser = choice::<FillRule>(), help_heading = "Placement")]
    #[arg(help = with_default("Whether overlapping bodies are joined or cancel", FillRule::default()))]
    fill: Option<FillRule>,

    #[command(flatten)]
    labels: LabelOptions,
}

impl PartOptions {
    /// `base`, changed by the options that were given. Unless it was `saved`, its pattern is only a default.
    pub fn applied_to(&self, base: Part, saved: bool) -> Result<Part, Usage> {
        let single = |value: Option<f64>| value.map(|value| value as f32);
        let triple = |values: Option<[f64; 3]>| values.map(|values| values.map(|value| value as f32));
        let density = single(self.density.map(|(start, _)| start));
        let amount = density.map(Amount::Density).or(single(self.thickness).map(Amount::Thickness));
        let holes = self.hole.iter().map(|&at| UserHole { at, size: None });
        // A new formula has its own names.
        let variables = base.variables.clone().into_iter().filter(|_| self.formula.is_none());
        Ok(Part {
            placement: self.placement(base.placement),
            pattern: self.pattern(&base, saved)?,
            form: self.form.or(base.form),
            cell: triple(self.cell).unwrap_or(base.cell),
            amount: amount.unwrap_or(base.amount),
            grade: self.grade(&base)?,
            map: self.map.unwrap_or(base.map),
            cell_offset: triple(self.cell_offset).unwrap_or(base.cell_offset),
            cell_rotation: triple(self.cell_rotate).unwrap_or(base.cell_rotation),
            star: Star {
                points: self.star_points.unwrap_or(base.star.points),
                ratio: single(self.star_ratio).unwrap_or(base.star.ratio),
            },
            formula: self.formula.as_ref().unwrap_or(&base.formula).clone(),
            variables: variables.chain(self.set.iter().cloned()).collect(),
            wall: single(self.wall).unwrap_or(base.wall),
            fillet: single(self.fillet).or(base.fillet),
            drain: self.drain.unwrap_or(base.drain),
            auto_holes: self.auto_holes.unwrap_or(base.auto_holes),
            holes: base.holes.iter().copied().chain(holes).collect(),
            hole_size: single(self.hole_size).unwrap_or(base.hole_size),
            labels: self.labels.applied_to(&base.labels)?,
        })
    }

    /// On options that do nothing to this part. They are not refused, so that a script may try every pattern.
    pub fn note_on_idle(&self, part: &Part) -> Option<String> {
        let lattice = part.pattern.is_lattice();
        let idle = [
            ("--form", self.form.is_some() && part.form().is_none()),
            ("--cell", self.cell.is_some() && !lattice),
            ("--density", self.density.is_some() && !lattice),
            ("--thickness", self.thickness.is_some() && !lattice),
            ("--grade", self.grade.is_some() && !lattice),
            ("--map", self.map.is_some() && !lattice),
            ("--cell-offset", self.cell_offset.is_some() && !lattice),
            ("--cell-rotate", self.cell_rotate.is_some() && !lattice),
            ("--fillet", self.fillet.is_some() && !lattice),
        ];
        let idle: Vec<_> = idle.into_iter().filter_map(|(option, idle)| idle.then_some(option)).collect();
        (!idle.is_empty())
            .then(|| format!("The {} pattern has no use for {}.", part.pattern, idle.join(", ")))
    }

    pub fn placement(&self, base: Placement) -> Placement {
        Placement {
            units: self.units.or(base.units),
            scale: self.scale.unwrap_or(base.scale),
            rotate: self.rotate.unwrap_or(base.rotate),
            fill: self.fill.unwrap_or(base.fill),
        }
    }

    fn pattern(&self, base: &Part, saved: bool) -> Result<Pattern, Usage> {
        let typed = self.formula.is_some().then_some(Pattern::Formula);
        let by_map = self.map.filter(|_| !saved).map(CellMap::default_pattern);
        let pattern = self.pattern.or(typed).or(by_map).unwrap_or(base.pattern);
        let needs = |used: bool, options: &str, needed: Pattern| match used && pattern != needed {
            true => {
                Err(Usage(format!("{options} cannot shape the {pattern} pattern, only --pattern {needed}")))
            }
            false => Ok(pattern),
        };
        needs(typed.is_some() || !self.set.is_empty(), "--formula and --set", Pattern::Formula)?;
        needs(
            self.star_points.is_some() || self.star_ratio.is_some(),
            "--star-points and --star-ratio",
            Pattern::Star,
        )
    }

    fn grade(&self, base: &Part) -> Result<Option<Grade>, Usage> {
        // One density or a thickness holds throughout, so it takes the place of a saved grade.
        let saved = base.grade.filter(|_| self.thickness.is_none()).map(|grade| grade.density);
        let end = self.density.map_or(saved, |(_, end)| end.map(|end| end as f32));
        match (self.grade.or(base.grade.map(|grade| grade.along)), end) {
            (Some(along), Some(density)) => Ok(Some(Grade { along, density })),
            (None, Some(_)) => Err(Usage("--density A:B needs --grade to say which way it varies".into())),
            (_, None) if self.grade.is_some() => {
                Err(Usage("--grade needs two densities, such as --density 10:50".into()))
            }
            (_, None) => Ok(None),
        }
    }
}

fn cell(text: &str) -> Result<[f64; 3], String> {
    let size = within(Part::CELL);
    if text.contains(',') { list(size)(text) } else { size(text).map(|size| [size; 3]) }
}

/// One density, or the two ends of a grade.
fn density(text: &str) -> Result<(f64, Option<f64>), String> {
    let one = |text: &str| within(Part::DENSITY)(text.strip_suffix('%').unwrap_or(text));
    match text.split_once(':') {
        Some((start, end)) => Ok((one(start)?, Some(one(end)?))),
        None => Ok((one(text)?, None)),
    }
}

fn assignment(text: &str) -> Result<(String, f32), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), within(Part::VARIABLE)(value)? as f32))
}

fn star_points(text: &str) -> Result<u32, String> {
    let points = within(Star::POINTS)(text)?;
    if points.fract() == 0.0 { Ok(points as u32) } else { Err("it must be a whole number".into()) }
}

fn wall(text: &str) -> Result<f64, String> {
    if number(text)? == 0.0 { Ok(0.0) } else { within(Part::WALL)(text) }
}
