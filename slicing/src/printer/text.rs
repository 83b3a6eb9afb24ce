//! Reads the small files that users edit by hand: printers' profiles, projects and presets.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

pub const MOST_TEXT_BYTES: u64 = 4_000_000;

/// UTF-16 with a byte-order mark will do too, since that is what `>` writes in Windows PowerShell.
pub fn read_text(path: &Path) -> io::Result<String> {
    let metadata = fs::metadata(path)?;
    // Opening a pipe would wait for ever.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    if metadata.len() > MOST_TEXT_BYTES {
        let megabytes = MOST_TEXT_BYTES / 1_000_000;
        return Err(io::Error::other(format!("it is over {megabytes} MB, which is too large for settings")));
    }
    io::read_to_string(DecodeReaderBytes::new(File::open(path)?)).map_err(|cause| match cause.kind() {
        io::ErrorKind::InvalidData => {
            io::Error::other("it is not UTF-8 text; save it again in that encoding")
        }
        _ => cause,
    })
}
