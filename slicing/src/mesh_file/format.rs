//! The kinds of mesh file, and how large each comes out.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use strum::VariantArray;

use super::{MeshFileError, stl};

/// With half a vertex to a triangle. The digits of the numbers are all that deflate cannot shrink.
const THREE_MF_BYTES_PER_TRIANGLE: u64 = 14;
const THREE_MF_PACKAGE_BYTES: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum MeshFormat {
    Stl,
    ThreeMf,
}

impl MeshFormat {
    /// What an output's name asks for.
    pub fn of(path: &Path) -> Result<Self, MeshFileError> {
        let extension = path.extension().unwrap_or_default();
        let found = Self::VARIANTS.iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        found.copied().ok_or_else(|| MeshFileError::UnknownFormat(path.into()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Stl => "stl",
            Self::ThreeMf => "3mf",
        }
    }

    /// The size of a file of so many triangles: exact for STL, and typical for 3MF.
    pub fn size(self, triangles: u64) -> MeshSize {
        let bytes = match self {
            Self::Stl => stl::HEADER_BYTES as u64 + stl::RECORD_BYTES as u64 * triangles,
            Self::ThreeMf => THREE_MF_PACKAGE_BYTES + THREE_MF_BYTES_PER_TRIANGLE * triangles,
        };
        MeshSize { triangles, bytes }
    }
}

/// Reads as "2.1 million triangles, 110 MB".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MeshSize {
    pub triangles: u64,
    pub bytes: u64,
}

impl fmt::Display for MeshSize {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let triangles = in_thousands(self.triangles as f64, &["", " thousand", " million"]);
        write!(
            out,
            "{triangles} triangles, {}",
            in_thousands(self.bytes as f64, &[" bytes", " kB", " MB", " GB"])
        )
    }
}

/// To two or three figures, in the largest of the units that it fills.
fn in_thousands(amount: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if amount >= 999.5 && !larger.is_empty() => in_thousands(amount / 1000.0, larger),
        _ if amount < 10.0 => format!("{}{}", (amount * 10.0).round() / 10.0, units[0]),
        _ => format!("{amount:.0}{}", units[0]),
    }
}
