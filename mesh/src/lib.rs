//! Model files in, a closed and oriented mesh out, and the depth below its surface.

mod mesh;
mod model;
mod placement;
mod progress;

pub use mesh::{Bounds, Mesh};
pub use model::Model;
pub use placement::{FillRule, Placement, Units};
pub use progress::{Cancelled, Progress};
