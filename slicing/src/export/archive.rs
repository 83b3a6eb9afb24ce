//! The zip that .sl1 and .nanodlp files share: a PNG for each layer, deflated on the worker threads.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use glam::UVec2;
use zip::ZipWriter;
use zip::read::read_zipfile_from_stream;
use zip::write::SimpleFileOptions;

use super::deflate::deflate_sparse;
use super::thumbnail::Picture;

/// A local header up to its CRC: version 2.0, no flags, deflated, and dated 1980 like the other entries.
const HEADER_START: &[u8] = b"PK\x03\x04\x14\0\0\0\x08\0\0\0\x21\0";
const HEADER_SIZE: usize = 30;

pub struct Archive<'a>(ZipWriter<BufWriter<&'a mut File>>);

/// A deflated layer. It has a nameless header of its own, since the `zip` crate takes data that is
/// already deflated only as an entry of another archive.
pub struct Entry(pub(super) Vec<u8>);

impl Entry {
    pub fn new(png: &[u8]) -> Self {
        let mut entry = vec![0; HEADER_SIZE];
        deflate_sparse(png, &mut entry);
        let fields = [crc32fast::hash(png), (entry.len() - HEADER_SIZE) as u32, png.len() as u32, 0];
        entry[..HEADER_SIZE]
            .copy_from_slice(&[HEADER_START, fields.map(u32::to_le_bytes).as_flattened()].concat());
        Self(entry)
    }
}

impl<'a> Archive<'a> {
    pub fn new(file: &'a mut File) -> Self {
        Self(ZipWriter::new(BufWriter::new(file)))
    }

    pub fn add_layer(&mut self, name: &str, entry: &Entry) -> io::Result<()> {
        let mut bytes = &entry.0[..];
        let file = read_zipfile_from_stream(&mut bytes)?.expect("an entry begins with a local header");
        Ok(self.0.raw_copy_file_rename(file, name)?)
    }

    pub fn add_text(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.0.start_file(name, SimpleFileOptions::DEFAULT.compression_level(Some(2)))?;
        self.0.write_all(text.as_bytes())
    }

    pub fn add_picture(&mut self, name: &str, picture: &Picture, size: UVec2) -> io::Result<()> {
        self.0.start_file(
            name,
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored),
        )?;
        let mut encoder = png::Encoder::new(&mut self.0, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(picture.view(size).as_flattened())?;
        Ok(writer.finish()?)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.flush()
    }
}
