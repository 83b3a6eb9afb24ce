//! Model files in, a closed and oriented mesh out, and the depth below its surface.

mod advice;
mod depth;
mod mesh;
mod model;
mod pick;
mod placement;
mod points;
mod polygon;
mod progress;
mod read;
mod repair;
mod sets;
mod source;
mod volume;
mod wording;

pub use advice::UnitsAdvice;
pub use depth::{DepthField, DepthGrid};
pub use mesh::{Bounds, Mesh};
pub use model::Model;
pub use pick::Hit;
pub use placement::{FillRule, Placement, Units};
pub use points::{places, scattered};
pub use progress::{Cancelled, Progress};
pub use read::{MAX_FILE_BYTES, MAX_TRIANGLES, ReadError, Unreadable};
pub use sets::Sets;
pub use source::{PlaceError, Report, Source};
pub use wording::counted;
