//! The zip that .sl1, .nanodlp and .3mf files share, whose large entries are deflated on the worker threads.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use glam::UVec2;
use zip::read::read_zipfile_from_stream;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::deflate::{Deflated, deflate_sparse};
use super::thumbnail::Picture;

/// A local header up to its CRC: version 2.0, no flags, deflated, and dated 1980 like the other entries.
const HEADER_START: &[u8] = b"PK\x03\x04\x14\0\0\0\x08\0\0\0\x21\0";
const HEADER_SIZE: usize = 30;

pub struct Archive<'a>(ZipWriter<BufWriter<FailsOnce<'a>>>);

/// A deflated layer. It has a nameless header of its own, since the `zip` crate takes data that is
/// already deflated only as an entry of another archive.
pub fn layer_entry(png: &[u8]) -> Vec<u8> {
    let mut entry = vec![0; HEADER_SIZE];
    deflate_sparse(png, &mut entry);
    let fields = [crc32fast::hash(png), (entry.len() - HEADER_SIZE) as u32, png.len() as u32, 0];
    entry[..HEADER_SIZE]
        .copy_from_slice(&[HEADER_START, fields.map(u32::to_le_bytes).as_flattened()].concat());
    entry
}

impl<'a> Archive<'a> {
    pub fn new(file: &'a mut File) -> Self {
        Self(ZipWriter::new(BufWriter::new(FailsOnce { file, failed: false })))
    }

    /// `entry` is from [`layer_entry`].
    pub fn add_layer(&mut self, name: &str, entry: &[u8]) -> io::Result<()> {
        self.copy(name, entry)
    }

    /// For an entry that may pass 4 GiB. The archive uses ZIP64 only if it does.
    pub fn add_deflated(&mut self, name: &str, deflated: Deflated) -> io::Result<()> {
        let (data, size, crc) = deflated.finish();
        self.add_raw(name, &data, size, crc)
    }

    /// `data` is a deflate stream, and `size` and `crc` are those of its contents.
    fn add_raw(&mut self, name: &str, data: &[u8], size: u64, crc: u32) -> io::Result<()> {
        // The sizes are in an extra field of 20 bytes, which has the tag 1 and holds 16.
        let fields = [crc, u32::MAX, u32::MAX, 20 << 16, 1 | 16 << 16].map(u32::to_le_bytes);
        let sizes = [size, data.len() as u64].map(u64::to_le_bytes);
        self.copy(name, [HEADER_START, fields.as_flattened(), sizes.as_flattened()].concat().chain(data))
    }

    fn copy(&mut self, name: &str, mut entry: impl Read) -> io::Result<()> {
        let file = read_zipfile_from_stream(&mut entry)?.expect("an entry begins with a local header");
        self.0.raw_copy_file_rename(file, name).map_err(cause)
    }

    pub fn add_text(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.add(name, text.as_bytes(), SimpleFileOptions::DEFAULT.compression_level(Some(2)))
    }

    pub fn add_picture(&mut self, name: &str, picture: &Picture, size: UVec2) -> io::Result<()> {
        let mut data = Vec::new();
        let mut encoder = png::Encoder::new(&mut data, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(picture.view(size).as_flattened())?;
        self.add(name, &data, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored))
    }

    fn add(&mut self, name: &str, data: &[u8], options: SimpleFileOptions) -> io::Result<()> {
        self.0.start_file(name, options).map_err(cause)?;
        self.0.write_all(data)
    }

    pub fn finish(self) -> io::Result<()> {
        let mut out = self.0.finish().map_err(cause)?;
        out.flush()?;
        // Should the one error ever be swallowed on its way here, the file must still not be kept.
        if out.get_ref().failed { Err(io::Error::other("a write failed")) } else { Ok(()) }
    }
}

fn cause(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(cause) => cause,
        other => other.into(),
    }
}

/// A file that only pretends to write once it has failed. A `ZipWriter` tries to finish when it is
/// dropped, and would print the failure a second time.
struct FailsOnce<'a> {
    file: &'a mut File,
    failed: bool,
}

impl Write for FailsOnce<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.failed {
            self.file.seek_relative(bytes.len() as i64)?;
        } else {
            self.file.write_all(bytes).inspect_err(|_| self.failed = true)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for FailsOnce<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The archive of one entry, named "a", whose seven deflated bytes are said to hold `size`.
    fn archive(size: u64) -> Vec<u8> {
        let (mut file, mut bytes) = (tempfile::tempfile().unwrap(), Vec::new());
        let mut archive = Archive::new(&mut file);
        archive.add_raw("a", b"deflate", size, 0).and_then(|()| archive.finish()).unwrap();
        file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
        bytes
    }

    /// The offsets are those of PKWARE's APPNOTE, sections 4.3.7, 4.3.12 and 4.5.3.
    #[test]
    fn only_a_size_that_32_bits_cannot_tell_goes_in_a_zip64_field() {
        for (size, is_large) in [(100, false), (0xffff_fffe, false), (0xffff_ffff, true), (5 << 30, true)] {
            let bytes = archive(size);
            let number = |at: usize, length: usize| {
                bytes[at..at + length].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
            };
            let central = bytes.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
            assert!(bytes[..central].ends_with(b"deflate"));
            // The two headers are alike from the version needed to the length of the extra field.
            for (version, extra) in [(4, 31), (central + 6, central + 47)] {
                let fields =
                    [(0, 2), (14, 4), (18, 4), (24, 2)].map(|(at, length)| number(version + at, length));
                if is_large {
                    assert_eq!(fields, [45, 0xffff_ffff, 0xffff_ffff, 20]);
                    let fields =
                        [(0, 2), (2, 2), (4, 8), (12, 8)].map(|(at, length)| number(extra + at, length));
                    assert_eq!(fields, [1, 16, size, 7]);
                } else {
                    assert_eq!(fields, [20, 7, size, 0]);
                }
            }
        }
    }
}
