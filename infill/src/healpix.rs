//! The HEALPix projection, which lays the sphere flat as twelve square tiles and keeps areas.
//!
//! The tiles stand on their corners in three rows of four. Turned by 45°, they are squares of one
//! grid, so a periodic pattern runs on from tile to tile without knowing which it is in.

use std::f32::consts::FRAC_PI_2;

use crate::formula::{Expr, Point};

/// Where a direction lands, in tiles. Tile edges are where either coordinate is whole.
pub struct Projected {
    pub north_east: Expr,
    pub north_west: Expr,
    /// Changes wherever the projection has a crease: round the polar caps, and between their quarters.
    pub piece: Expr,
}

impl Projected {
    /// `radius` is the point's distance from the centre.
    pub fn new([x, y, z]: &Point, radius: &Expr) -> Self {
        let longitude = y.atan2(x) * (1.0 / FRAC_PI_2);
        let sine = z * radius.recip();
        // One round the equator, falling to zero at the poles, where the tiles narrow to their tips.
        let width = ((-sine.abs() + 1.0) * 3.0).sqrt().min(1.0);
        let middle = longitude.floor();
        let piece = (sine.abs() - 2.0 / 3.0).step() * (&middle + 3.0);
        let across = (&longitude - &middle - 0.5) * &width + middle;
        let up = (sine * 0.75).clamp(-0.5, 0.5) * (-width + 2.0);
        Self { north_east: &up + &across, north_west: up - across - 1.0, piece }
    }

    /// 0 to 3 in the north, 4 to 7 round the equator and 8 to 11 in the south, each eastward from +X.
    pub fn base_tile(&self) -> Expr {
        let east = self.north_east.floor();
        let row = (-(&east + self.north_west.floor()) - 1.0).clamp(0.0, 2.0);
        (((east + row.min(1.0)) * 0.25).fract() + row) * 4.0
    }
}
