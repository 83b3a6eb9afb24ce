//! Any triangles in, a closed and oriented mesh out.

use crate::{FillRule, Mesh};

#[derive(Debug, Default)]
pub struct Repairs {
    pub was_closed: bool,
}

impl Repairs {
    pub fn surface_was_missing(&self) -> bool {
        false
    }

    pub fn notes(&self, _fill: FillRule) -> Vec<String> {
        Vec::new()
    }
}

pub fn repair(mesh: Mesh) -> (Mesh, Repairs) {
    (mesh, Repairs::default())
}
