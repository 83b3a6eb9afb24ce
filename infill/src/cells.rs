//! How cells are laid out: from a point in millimetres to its phase, which spans 2π a cell.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Mat3, Vec3};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::formula::{Expr, Point};
use crate::healpix::Projected;
use crate::{Extent, Part, Pattern};

/// How much steeper than at the equator the projection gets, as it shears towards a pole.
const HEALPIX_SHEAR: f32 = 1.6;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CellMap {
    #[default]
    Cartesian,
    /// The pattern's X points outward, its Y round the axis, and its Z along it.
    Cylindrical,
    /// The pattern's X and Y lie along concentric shells, and its Z points outward.
    Spherical,
}

impl CellMap {
    /// The pattern to use unless another is chosen.
    pub fn default_pattern(self) -> Pattern {
        if self == Self::Spherical { Pattern::SchwarzP } else { Pattern::default() }
    }
}

pub(crate) struct Cells {
    pub phase: Point,
    /// `None` where all cells are the same size.
    pub round: Option<Round>,
}

/// Cells that widen with their distance from an axis or a centre.
pub(crate) struct Round {
    pub radius: Expr,
    /// The radius at which cells have their set size.
    pub true_radius: f32,
    /// How much steeper a formula can be there than in straight cells.
    pub shear: f32,
    pub base_tile: Expr,
    /// Changes wherever the map has a crease.
    pub piece: Expr,
}

impl Cells {
    pub fn new(part: &Part, extent: &Extent, point: &Point) -> Self {
        let cell = Vec3::from(part.cell);
        let [x, y, z] = part.cell_rotation.map(f32::to_radians);
        let turned = Mat3::from_euler(EulerRot::ZYX, z, y, x);
        // Each coordinate in the lattice's own frame, scaled. Constants fold away on the CPU.
        let along = |axis: usize, scale: f32| {
            let direction = turned.col(axis) * scale;
            let [x, y, z] = [0, 1, 2].map(|i| &point[i] * Expr::parameter(direction[i]));
            x + (y + (z - Expr::parameter(direction.dot(part.cell_offset.into()))))
        };
        match part.map {
            CellMap::Cartesian => {
                Self { phase: [0, 1, 2].map(|axis| along(axis, TAU / cell[axis])), round: None }
            }
            CellMap::Cylindrical => {
                let (x, y) = (along(0, 1.0), along(1, 1.0));
                let radius = (x.square() + y.square()).sqrt();
                let count = (PI * extent.from_axis / cell.y).round().max(1.0);
                let outward = &radius * Expr::parameter(TAU / cell.x);
                Self {
                    phase: [outward, y.atan2(x) * Expr::parameter(count), along(2, TAU / cell.z)],
                    round: Some(Round {
                        radius,
                        true_radius: count * cell.y / TAU,
                        shear: 1.0,
                        base_tile: 0.0.into(),
                        piece: 0.0.into(),
                    }),
                }
            }
            CellMap::Spherical => {
                let point = [0, 1, 2].map(|axis| along(axis, 1.0));
                let radius = Expr::length(&point);
                let projected = Projected::new(&point, &radius);
                // Twelve tiles share the unit sphere's area of 4π.
                let (tile_side, cell_side) = ((PI / 3.0).sqrt(), (cell.x * cell.y).sqrt());
                let count = (extent.from_centre / 2.0 * tile_side / cell_side).round().max(1.0);
                let turns = Expr::parameter(TAU * count);
                // A star is centred on its phase's origin, which would put it across tile edges.
                let shift = if part.pattern == Pattern::Star { PI } else { 0.0 };
                let [east, west] =
                    [&projected.north_east, &projected.north_west].map(|tiles| tiles * &turns + shift);
                let (true_radius, base_tile) = (count * cell_side / tile_side, projected.base_tile());
                Self {
                    phase: [east, west, &radius * Expr::parameter(TAU / cell.z)],
                    round: Some(Round {
                        radius,
                        true_radius,
                        shear: HEALPIX_SHEAR,
                        base_tile,
                        piece: projected.piece,
                    }),
                }
            }
        }
    }
}
