//! Files to triangles. Every reader streams, so the file is never held in memory, and feeds a [`Welder`].

mod binary;
mod census;
mod error;
mod obj;
mod positions;
mod text;
mod threemf;
mod weld;
mod words;

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use glam::DVec3;

pub use error::{ReadError, Unreadable};
use weld::Welder;

use crate::Mesh;

pub const MAX_TRIANGLES: usize = 100_000_000;
/// Room for 50 million triangles in the wordiest text.
pub const MAX_FILE_BYTES: u64 = 16 << 30;
/// Room for 50 million triangles of 3MF.
const MAX_UNZIPPED_BYTES: u64 = 8 << 30;

/// How much of a file's start is looked at to tell its format.
const OPENING_BYTES: u64 = 4096;

/// What a file holds, with equal vertices shared and nothing else changed.
#[derive(Debug, Default)]
pub struct Contents {
    pub mesh: Mesh,
    /// Add this to the mesh's coordinates for the file's.
    pub origin: DVec3,
    /// Millimetres per unit, where the format records it.
    pub unit: Option<f64>,
    pub notes: Vec<String>,
    /// A sign that the file's end is missing. Exporters leave such signs on whole files too, so it
    /// counts only if part of the surface is missing as well.
    pub unfinished: Option<String>,
}

pub fn read(name: &str, mut file: impl Read + Seek + Send) -> Result<Contents, Unreadable> {
    let length = file.seek(SeekFrom::End(0))?;
    if length == 0 {
        return Err(Unreadable::Empty);
    }
    if length > MAX_FILE_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let mut opening = Vec::new();
    file.rewind()?;
    file.by_ref().take(OPENING_BYTES).read_to_end(&mut opening)?;
    file.rewind()?;

    let contents = if binary::fits_exactly(&opening, length) {
        binary::read(file, length)?
    } else if opening.starts_with(b"PK\x03\x04") {
        threemf::read(file)?
    } else {
        let mut words = Vec::new();
        decoded(&opening[..]).read_to_end(&mut words)?;
        words.make_ascii_lowercase();
        if words.trim_ascii_start().starts_with(b"<!doctype html")
            || words.trim_ascii_start().starts_with(b"<html")
        {
            return Err(Unreadable::WebPage);
        }
        if Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
            census::refuse_too_many(&mut file, length, obj::triangles_in)?;
            obj::read(decoded(file))?
        } else if is_text(&words) {
            census::refuse_too_many(&mut file, length, text::triangles_in)?;
            text::read(decoded(file))?
        } else {
            binary::read(file, length)?
        }
    };
    if contents.mesh.triangles.is_empty() { Err(Unreadable::NoTriangles) } else { Ok(contents) }
}

/// Text without its byte-order mark. Names may be in any encoding, so other bytes pass unchanged.
fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The word "solid" proves nothing, since many binary headers begin with it. Binary records have
/// control bytes and no keywords.
fn is_text(opening: &[u8]) -> bool {
    let past_header = opening.get(binary::HEADER..).unwrap_or_default();
    past_header.windows(6).any(|word| word == b"vertex" || word == b"endsol")
        || opening.iter().all(|&byte| !byte.is_ascii_control() || byte.is_ascii_whitespace())
}
