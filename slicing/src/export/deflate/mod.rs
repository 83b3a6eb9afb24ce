//! Deflate (RFC 1951) for data that is nearly all runs, at a cost that follows the runs alone.
//!
//! A general compressor looks at every byte. Here a layer is deflated from its runs into a PNG, and
//! for a zip that PNG is deflated again, since one pass cannot shrink black by more than 1,032 to 1.
//! The XML of a mesh is deflated from its known layout in the same way.

mod bits;
mod code;
mod rows;
mod sparse;
mod table;

pub use rows::zlib_rows;
pub use sparse::deflate_sparse;
pub use table::{Deflated, Table};
