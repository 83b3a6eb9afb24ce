//! Binary STL. Batches of records are made on the worker threads, and written in order.

use std::fs::File;
use std::io::Write;

use stl_io::{Normal, Triangle, Vertex};
use trabec_mesh::{Mesh, Progress};

use super::STAGE;
use crate::export::{Failure, PROGRAM};
use crate::stream;

const TITLE_BYTES: usize = 80;
pub const HEADER_BYTES: usize = TITLE_BYTES + size_of::<u32>();
pub const RECORD_BYTES: usize = 50;
/// Enough to make one write cheap, and few enough for the queue to stay in the cache.
const BATCH: usize = 1 << 12;

pub fn write(mesh: &Mesh, file: &mut File, progress: &Progress) -> Result<(), Failure> {
    // The model's name stays out of it, since readers look here for "solid" and for colours.
    file.write_all(
        format!("{:TITLE_BYTES$}", format!("Binary STL from {PROGRAM}, in millimetres")).as_bytes(),
    )?;
    let count = mesh.triangles.len();
    file.write_all(&(count as u32).to_le_bytes())?;
    let records = |batch: usize| {
        let triangles = (batch * BATCH..count.min((batch + 1) * BATCH)).map(|index| record(mesh, index));
        let mut bytes = Vec::with_capacity(HEADER_BYTES + RECORD_BYTES * triangles.len());
        stl_io::write_stl(&mut bytes, triangles).map(|()| bytes)
    };
    let batches = count.div_ceil(BATCH);
    progress.begin(STAGE, batches);
    stream(batches, progress, records, |_, bytes| Ok(file.write_all(&bytes?[HEADER_BYTES..])?))
}

#[inline]
fn record(mesh: &Mesh, index: usize) -> Triangle {
    let corners = mesh.corners(index);
    // A sliver's normal would be mostly rounding in single precision.
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    Triangle {
        normal: Normal::new((b - a).cross(c - a).normalize_or_zero().as_vec3().to_array()),
        vertices: corners.map(|corner| Vertex::new(corner.to_array())),
    }
}
