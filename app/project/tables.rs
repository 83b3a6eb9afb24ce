//! The tables of a project file. Their keys are the names of the options.
//!
//! Every later release must open these, so they are laid out for readers and not as the program holds
//! its settings. A key that a table leaves out takes its default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use trabec_infill::{Amount, CellMap, Drain, Form, Grade, Part, Pattern, Star};
use trabec_mesh::{FillRule, Placement, Units};
use trabec_slicing::LayerSettings;

use super::{Problem, Settings};

#[derive(Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct PlacementTable {
    units: Option<Units>,
    scale: f64,
    rotate: [f64; 3],
    fill: FillRule,
    position: [f64; 2],
}

impl PlacementTable {
    pub fn of(settings: &Settings) -> Self {
        let Placement { units, scale, rotate, fill } = settings.part.placement;
        Self { units, scale, rotate, fill, position: settings.layers.position }
    }

    pub fn apply(&self, settings: &mut Settings) {
        let Self { units, scale, rotate, fill, position } = *self;
        settings.part.placement = Placement { units, scale, rotate, fill };
        settings.layers.position = position;
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct InfillTable {
    /// Left out, it follows from the formula or the map, as the option does.
    #[serde(default)]
    pattern: Option<Pattern>,
    form: Option<Form>,
    formula: Option<String>,
    cell: Cell,
    #[serde(default)]
    density: Option<f32>,
    thickness: Option<f32>,
    wall: f32,
    fillet: Option<f32>,
    map: CellMap,
    cell_offset: [f32; 3],
    cell_rotate: [f32; 3],
    grade: Option<Grade>,
    star: Option<Star>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    set: BTreeMap<String, f32>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "give one size in millimetres, or three as [x, y, z]")]
enum Cell {
    Cube(f32),
    Box([f32; 3]),
}

impl InfillTable {
    pub fn of(Settings { part, .. }: &Settings) -> Self {
        let (density, thickness) = match part.amount {
            Amount::Density(density) => (Some(density), None),
            Amount::Thickness(thickness) => (None, Some(thickness)),
        };
        // What only another pattern uses would puzzle a reader, unless the user has changed it.
        let has_formula = part.pattern == Pattern::Formula || part.formula != Part::default().formula;
        let has_star = part.pattern == Pattern::Star || part.star != Star::default();
        Self {
            pattern: Some(part.pattern),
            form: part.form,
            formula: has_formula.then(|| part.formula.clone()),
            cell: if part.cell == [part.cell[0]; 3] {
                Cell::Cube(part.cell[0])
            } else {
                Cell::Box(part.cell)
            },
            density,
            thickness,
            wall: part.wall,
            fillet: part.fillet,
            map: part.map,
            cell_offset: part.cell_offset,
            cell_rotate: part.cell_rotation,
            grade: part.grade,
            star: has_star.then_some(part.star),
            set: part.variables.clone(),
        }
    }

    pub fn apply(&self, part: &mut Part) -> Result<(), Problem> {
        let typed = self.formula.is_some().then_some(Pattern::Formula);
        // Naming the rest one by one makes a new setting fail to compile until it has a place in the file.
        let Part { placement, drain, auto_holes, holes, hole_size, labels, .. } = part.clone();
        *part = Part {
            pattern: self.pattern.or(typed).unwrap_or(self.map.default_pattern()),
            form: self.form,
            formula: self.formula.clone().unwrap_or_else(|| Part::default().formula),
            cell: match self.cell {
                Cell::Cube(size) => [size; 3],
                Cell::Box(sizes) => sizes,
            },
            amount: match (self.density, self.thickness) {
                (Some(_), Some(_)) => return Err(Problem::Both("density", "thickness")),
                (None, Some(thickness)) => Amount::Thickness(thickness),
                (density, None) => Amount::Density(density.unwrap_or(Part::USUAL_DENSITY)),
            },
            wall: self.wall,
            fillet: self.fillet,
            map: self.map,
            cell_offset: self.cell_offset,
            cell_rotation: self.cell_rotate,
            grade: self.grade,
            star: self.star.unwrap_or_default(),
            variables: self.set.clone(),
            placement,
            drain,
            auto_holes,
            holes,
            hole_size,
            labels,
        };
        Ok(())
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case", expecting = "a table")]
pub struct DrainageTable {
    drain: Drain,
    /// It is turned off where the user's own holes take over, so it belongs to one model as they do.
    #[serde(default)]
    pub auto_holes: Option<bool>,
    hole_size: f32,
}

impl DrainageTable {
    pub fn of(Settings { part, .. }: &Settings) -> Self {
        Self { drain: part.drain, auto_holes: Some(part.auto_holes), hole_size: part.hole_size }
    }

    pub fn apply(&self, part: &mut Part) {
        part.drain = self.drain;
        part.auto_holes = self.auto_holes.unwrap_or(part.auto_holes);
        part.hole_size = self.hole_size;
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct LayersTable {
    /// An ID, or the path of a profile.
    pub printer: Option<String>,
    pixel: f64,
    layer: f64,
    aa: bool,
}

impl LayersTable {
    pub fn of(settings: &Settings) -> Self {
        let LayerSettings { pixel, layer, antialias, ref printer, position: _, exposure: _ } =
            settings.layers;
        Self { printer: printer.as_ref().map(|printer| printer.id.clone()), pixel, layer, aa: antialias }
    }

    /// All but the printer, which has to be looked for.
    pub fn apply(&self, layers: &mut LayerSettings) {
        (layers.pixel, layers.layer, layers.antialias) = (self.pixel, self.layer, self.aa);
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct MeshTable {
    pub tolerance: f32,
}

impl MeshTable {
    pub fn of(settings: &Settings) -> Self {
        Self { tolerance: settings.tolerance }
    }
}

macro_rules! default_from_settings {
    ($($table:ty),*) => {$(
        impl Default for $table {
            fn default() -> Self {
                Self::of(&Settings::default())
            }
        }
    )*};
}

default_from_settings!(PlacementTable, InfillTable, DrainageTable, LayersTable, MeshTable);
