//! The samples that ship in the program, each as its recipe and as the STL made from it.

use glam::{Vec3, vec3};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use trabec_mesh::Mesh;

use crate::figurine::figurine;
use crate::housing::housing;
use crate::{cone, cube, cuboid, sphere, torus, torus_knot};

/// A sample's name, such as `torus-knot`, is also the stem of its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Sample {
    /// A flanged valve housing with bores and bosses: 66 × 66 × 56 mm, one shell.
    #[default]
    Housing,
    /// 24 mm, which is three of the default cells: a test coupon.
    Cube,
    /// 40 × 30 × 20 mm.
    Box,
    /// 60 × 40 × 3 mm: too thin to hollow with a 2 mm wall.
    Plate,
    /// 40 mm across.
    Sphere,
    /// 40 mm across and 40 mm tall.
    Cone,
    /// 60 mm across, with a tube of 20 mm.
    Torus,
    /// About 60 mm across.
    TorusKnot,
    /// A solid body at 45° on thin pillars, braces and a raft, all overlapping.
    Figurine,
}

impl Sample {
    /// The name to show to users.
    pub fn title(self) -> &'static str {
        match self {
            Self::Housing => "Valve housing",
            Self::Cube => "Test cube",
            Self::Box => "Box",
            Self::Plate => "Thin plate",
            Self::Sphere => "Sphere",
            Self::Cone => "Cone",
            Self::Torus => "Torus",
            Self::TorusKnot => "Torus knot",
            Self::Figurine => "Supported figurine",
        }
    }

    pub fn mesh(self) -> Mesh {
        match self {
            Self::Housing => housing(),
            Self::Cube => cube(24.0),
            Self::Box => cuboid(Vec3::ZERO, vec3(40.0, 30.0, 20.0)),
            Self::Plate => cuboid(Vec3::ZERO, vec3(60.0, 40.0, 3.0)),
            Self::Sphere => sphere(20.0, 64),
            Self::Cone => cone(20.0, 40.0, 96),
            Self::Torus => torus(20.0, 10.0, 72),
            Self::TorusKnot => torus_knot(60.0, 8000),
            Self::Figurine => figurine(),
        }
    }

    /// [`Self::mesh`] as a binary STL file.
    pub fn stl(self) -> &'static [u8] {
        match self {
            Self::Housing => include_bytes!("../stl/housing.stl"),
            Self::Cube => include_bytes!("../stl/cube.stl"),
            Self::Box => include_bytes!("../stl/box.stl"),
            Self::Plate => include_bytes!("../stl/plate.stl"),
            Self::Sphere => include_bytes!("../stl/sphere.stl"),
            Self::Cone => include_bytes!("../stl/cone.stl"),
            Self::Torus => include_bytes!("../stl/torus.stl"),
            Self::TorusKnot => include_bytes!("../stl/torus-knot.stl"),
            Self::Figurine => include_bytes!("../stl/figurine.stl"),
        }
    }
}
