//! A finished picture, read back from the GPU.

use std::io::{self, Write};

use glam::UVec2;

/// As a PNG holds it: sRGB, rows from the top, and alpha not premultiplied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub size: UVec2,
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgba)?;
        Ok(writer.finish()?)
    }

    pub(crate) fn from_premultiplied(size: UVec2, mut rgba: Vec<u8>) -> Self {
        for [colour @ .., alpha] in
            rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| (1..255).contains(&pixel[3]))
        {
            let whole = u32::from(*alpha);
            *colour = colour.map(|part| ((u32::from(part) * 255 + whole / 2) / whole).min(255) as u8);
        }
        Self { size, rgba }
    }
}
