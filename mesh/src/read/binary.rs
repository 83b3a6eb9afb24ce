//! Binary STL. The file's length is trusted and its header is not: `stl_io` decodes the records
//! in chunks, each behind a clean header.

use std::io::{self, Cursor, Read};
use std::ops::Range;

use glam::Vec3;

use super::weld::{PIECE, Piece};
use super::{Contents, MAX_TRIANGLES, Unreadable, Welder};
use crate::Mesh;

pub const HEADER: usize = 84;
const RECORD: usize = 50;
/// A record ends with two bytes that nobody needs, and some exporters leave off the last two.
const ATTRIBUTE: usize = 2;
const JUDGED_RECORDS: usize = 2048;
/// Fewer blank records than this at the end, or under one in a hundred, are an exporter's litter.
const FEWEST_LOST_RECORDS: usize = 4;

fn promised(header: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*header.get(HEADER - 4..)?.first_chunk()?) as usize)
}

pub fn fits_exactly(opening: &[u8], length: u64) -> bool {
    promised(opening).is_some_and(|count| HEADER as u64 + count as u64 * RECORD as u64 == length)
}

pub fn read(mut file: impl Read + Send, length: u64) -> Result<Contents, Unreadable> {
    let mut header = [0; HEADER];
    let body = length.checked_sub(HEADER as u64).ok_or(Unreadable::Foreign)? as usize;
    file.read_exact(&mut header)?;
    let promised = promised(&header).ok_or(Unreadable::Foreign)?;
    let present = (body + ATTRIBUTE) / RECORD;
    if present > MAX_TRIANGLES {
        return Err(Unreadable::TooManyTriangles);
    }
    let exact = fits_exactly(&header, length);

    let mut chunks = (0..present)
        .step_by(PIECE)
        .map(|first| Chunk::read(&mut file, first..present.min(first + PIECE)))
        .peekable();
    if !exact
        && let Some(Ok(opening)) = chunks.peek()
        && !opening.looks_like_stl(promised)?
    {
        return Err(Unreadable::Foreign);
    }
    let mut welder = Welder::new(present);
    welder.add_parts(chunks, |chunk| Ok(chunk?.weld(promised)?))?;

    let found = welder.count();
    let mut contents = welder.finish()?;
    let discrepancy = format!("its header promises {promised} triangles, but it holds {found}");
    if found < promised {
        if body > present * RECORD {
            return Err(Unreadable::Truncated(discrepancy));
        }
        contents.unfinished = Some(discrepancy.clone());
    }
    // A download that reserved its space and then stopped leaves zeros.
    let Mesh { vertices, triangles } = &contents.mesh;
    let is_blank =
        |corners: &&[u32; 3]| corners.iter().all(|&corner| vertices[corner as usize] == Vec3::ZERO);
    let blank = triangles.iter().rev().take_while(is_blank).count();
    if blank >= FEWEST_LOST_RECORDS.max(found / 100) {
        contents.unfinished = Some(format!("the last {blank} of its {found} triangles are blank"));
    }
    if found != promised {
        contents.notes.push(format!("The file's count is wrong: {discrepancy}. All {found} were read."));
    }
    Ok(contents)
}

/// Some of a file's records, as a file of their own.
struct Chunk {
    records: Range<usize>,
    bytes: Vec<u8>,
}

impl Chunk {
    fn read(file: impl Read, records: Range<usize>) -> io::Result<Self> {
        let length = records.len() * RECORD;
        let mut bytes = Vec::with_capacity(HEADER + length);
        bytes.resize(HEADER - 4, b'\n');
        bytes.extend((records.len() as u32).to_le_bytes());
        file.take(length as u64).read_to_end(&mut bytes)?;
        bytes.resize(HEADER + length, 0);
        Ok(Self { records, bytes })
    }

    fn weld(self, promised: usize) -> io::Result<Piece> {
        let mut all = Vec::with_capacity(3 * self.records.len());
        for (index, record) in self.records.zip(stl_io::create_stl_reader(&mut Cursor::new(&self.bytes))?) {
            let record = record?;
            // Past the promised count, a record is either a triangle or padding.
            if index < promised || is_plausible(&record) {
                all.extend(corners(&record));
            }
        }
        Ok(Piece::new(all))
    }

    /// The format has no signature, so a file of the wrong length is judged by its first records.
    fn looks_like_stl(&self, promised: usize) -> io::Result<bool> {
        let sample: Vec<_> = stl_io::create_stl_reader(&mut Cursor::new(&self.bytes))?
            .take(if promised == 0 { 8 } else { promised.min(JUDGED_RECORDS) })
            .collect::<Result<_, _>>()?;
        Ok(2 * sample.iter().filter(|record| is_plausible(record)).count() >= sample.len())
    }
}

#[inline]
fn corners(record: &stl_io::Triangle) -> [Vec3; 3] {
    record.vertices.map(|vertex| Vec3::from(vertex.0))
}

/// Whether an exporter might have written this record, as opposed to text, padding or other data.
fn is_plausible(record: &stl_io::Triangle) -> bool {
    let ([a, b, c], normal) = (corners(record), Vec3::from(record.normal.0));
    let ordinary = |x: f32| x == 0.0 || (1e-30..1e9).contains(&x.abs());
    let normal_fits = normal == Vec3::ZERO
        || normal.is_nan()
        || (normal.length() - 1.0).abs() < 0.01
        || normal.normalize_or_zero().dot((b - a).cross(c - a).normalize_or_zero()).abs() > 0.999;
    normal_fits && (a != b || a != c) && [a, b, c].iter().flat_map(Vec3::to_array).all(ordinary)
}
