//! A layer as a PNG, made from its runs without visiting its pixels.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use glam::DVec2;

use super::deflate::zlib_rows;
use crate::Layer;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Our own chunk, with a layer's number. Its name tells editors to drop it when they change the image.
const LAYER_MARK: &[u8; 4] = b"trBC";
/// The mark follows the signature and the 13-byte header chunk.
const LAYER_MARK_AT: usize = SIGNATURE.len() + 12 + 13;

#[derive(Clone, Copy)]
pub struct PngStyle {
    /// A layer pixel's width and height in millimetres.
    pub pixel: DVec2,
    /// Three columns share one RGB pixel.
    pub rgb_columns: bool,
    /// The number by which [`is_layer`] will know the file.
    pub mark: Option<u32>,
}

impl PngStyle {
    pub fn grey(pixel: DVec2) -> Self {
        Self { pixel, rgb_columns: false, mark: None }
    }
}

pub fn encode(layer: &Layer, style: PngStyle) -> Vec<u8> {
    let (columns, colour_type) = if style.rgb_columns { (3, 2) } else { (1, 0) };
    let mut png = SIGNATURE.to_vec();
    chunk(&mut png, b"IHDR", |data| {
        data.extend([layer.width() / columns, layer.height()].map(u32::to_be_bytes).as_flattened());
        data.extend([8, colour_type, 0, 0, 0]);
    });
    if let Some(number) = style.mark {
        mark(&mut png, number);
    }
    chunk(&mut png, b"pHYs", |data| {
        let per_metre = (1000.0 / (style.pixel * DVec2::new(columns.into(), 1.0))).round().as_uvec2();
        data.extend(per_metre.to_array().map(u32::to_be_bytes).as_flattened());
        data.push(1);
    });
    chunk(&mut png, b"IDAT", |data| zlib_rows(layer, data));
    chunk(&mut png, b"IEND", |_| ());
    png
}

/// Whether this file is one that we wrote as the layer of this number.
pub fn is_layer(path: &Path, number: u32) -> bool {
    let mut expected = Vec::new();
    mark(&mut expected, number);
    let mut start = vec![0; LAYER_MARK_AT + expected.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start.ends_with(&expected)
}

fn mark(png: &mut Vec<u8>, number: u32) {
    chunk(png, LAYER_MARK, |data| data.extend(number.to_be_bytes()));
}

fn chunk(png: &mut Vec<u8>, name: &[u8; 4], append: impl FnOnce(&mut Vec<u8>)) {
    let start = png.len();
    png.extend([0; 4].iter().chain(name));
    append(png);
    let size = (png.len() - start - 8) as u32;
    png[start..start + 4].copy_from_slice(&size.to_be_bytes());
    png.extend(crc32fast::hash(&png[start + 4..]).to_be_bytes());
}
