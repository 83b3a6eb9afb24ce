//! The encoders against decoders that we did not write, on images of every shape of run.

use std::io::{Cursor, Read};

use glam::DVec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::archive::layer_entry;
use super::goo_runs;
use super::png::{self, PngStyle};
use crate::{Layer, Step};

const STYLE: PngStyle = PngStyle { pixel: DVec2::new(0.02, 0.025), rgb_columns: false, mark: Some(7) };

fn read_png(file: &[u8]) -> (::png::Info<'static>, Vec<u8>) {
    let mut decoder = ::png::Decoder::new(Cursor::new(file));
    // Adler-32 goes unchecked by default.
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    reader.finish().unwrap();
    (reader.info().clone(), pixels)
}

fn goo_runs_of(layer: &Layer) -> Vec<(u8, u64)> {
    let mut image = Vec::new();
    goo_runs::encode(layer, &mut image);
    let [0x55, runs @ .., checksum] = &image[..] else { panic!("the image has no frame") };
    let decoder = goo::LayerDecoder::new(runs);
    assert_eq!(decoder.checksum(), *checksum);
    decoder.map(|run| (run.value, run.length)).collect()
}

/// Checks that the `zip` crate gets the data back, with the right CRC.
fn zipped_size(data: &[u8]) -> usize {
    let entry = layer_entry(data);
    let mut unzipped = Vec::new();
    zip::read::read_zipfile_from_stream(&mut &entry[..])
        .unwrap()
        .unwrap()
        .read_to_end(&mut unzipped)
        .unwrap();
    assert!(unzipped == data, "the zip entry differs");
    entry.len()
}

fn assert_round_trips(width: u32, pixels: &[u8]) {
    let layer = Layer::from_pixels(width, pixels);
    let file = png::encode(&layer, STYLE);
    assert!(read_png(&file).1 == pixels, "the PNG differs");
    zipped_size(&file);
    let runs = goo_runs_of(&layer);
    assert!(runs.iter().all(|&(_, length)| length > 0));
    let decoded: Vec<_> = runs.into_iter().map(|(grey, length)| vec![grey; length as usize]).collect();
    assert!(decoded.concat() == pixels, "the .goo image differs");
}

fn filled(width: u32, height: u32, grey: u8) -> Layer {
    let mut layer = Layer::black(width, height);
    for row in 0..height {
        layer.push_row(row, |steps| steps.extend([Step::new(0, grey), Step::new(width, 0)]));
    }
    layer
}

/// Rows of runs whose lengths lie about the codes' boundaries.
fn images(longest: usize) -> impl Strategy<Value = (u32, Vec<u8>)> {
    let grey = prop_oneof![Just(0), Just(255), any::<u8>(), 0..20u8, 240..=255u8];
    let length = prop_oneof![4 => Just(1), 4 => 1..20usize, 2 => 250..270usize, 1 => 1..5000usize];
    let runs = prop::collection::vec((grey, length), 1..200);
    (1..longest.max(40), runs).prop_map(move |(width, runs)| {
        let run = |(grey, length): (u8, usize)| vec![grey; length.min(longest)];
        let mut pixels: Vec<u8> = runs.into_iter().flat_map(run).collect();
        pixels.resize(pixels.len().next_multiple_of(width), *pixels.last().unwrap());
        (width as u32, pixels)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_image_round_trips((width, pixels) in images(5000)) {
        assert_round_trips(width, &pixels);
    }

    #[test]
    fn any_bytes_survive_zipping((_, bytes) in images(600), period in 1..40_000usize, size in 0..90_000usize) {
        zipped_size(&bytes);
        let period = &bytes[..period.min(bytes.len())];
        zipped_size(&period.iter().copied().cycle().take(size).collect::<Vec<_>>());
    }
}

#[test]
fn every_run_length_round_trips() {
    for grey in [1, 128, 255] {
        let run = |length| [vec![grey; length], vec![0; length]].concat();
        let pixels: Vec<u8> = (1..=800).flat_map(run).collect();
        assert_round_trips(801 * 20, &pixels);
    }
}

#[test]
fn the_densest_images_fit_their_buffers() {
    for length in 1..=4 {
        let pixels: Vec<u8> = (0..120_000).map(|n| [40, 200][n / length % 2]).collect();
        assert_round_trips(1200, &pixels);
    }
}

#[test]
fn blank_and_full_16k_screens_round_trip() {
    for grey in [0, 255] {
        assert_round_trips(15120, &vec![grey; 15120 * 6230]);
    }
}

#[test]
fn black_and_repeated_rows_zip_to_almost_nothing() {
    let mut layer = Layer::black(11520, 5120);
    assert!(zipped_size(&png::encode(&layer, STYLE)) < 500);
    for row in 1000..4000 {
        let steps = [(3000, 70), (3001, 255), (7000, 200), (7001, 0)];
        layer.push_row(row, |row| row.extend(steps.map(|(column, grey)| Step::new(column, grey))));
    }
    assert!(zipped_size(&png::encode(&layer, STYLE)) < 1500);
}

#[test]
fn runs_too_long_for_one_goo_chunk_are_split() {
    let runs = goo_runs_of(&Layer::black(65_535, 65_535));
    assert!(runs.iter().all(|&(grey, _)| grey == 0));
    assert_eq!(runs.iter().map(|run| run.1).sum::<u64>(), 65_535 * 65_535);
}

#[test]
fn the_largest_image_has_the_right_adler_sum() {
    let (side, modulus) = (65_535, 65_521);
    let (mut first, mut second) = (1u64, 0u64);
    for _ in 0..side {
        second = (second + first * (side + 1) + 255 * side * (side + 1) / 2) % modulus;
        first = (first + 255 * side) % modulus;
    }
    let file = png::encode(&filled(65_535, 65_535, 255), STYLE);
    // Only the chunk's CRC and the closing chunk follow the sum.
    assert_eq!(file[file.len() - 20..][..4], ((second << 16 | first) as u32).to_be_bytes());
}

#[test]
fn a_png_carries_its_pixel_size() {
    let layer = filled(6, 2, 9);
    for (rgb_columns, width, per_metre) in [(false, 6, 50_000), (true, 2, 16_667)] {
        let (info, pixels) = read_png(&png::encode(&layer, PngStyle { rgb_columns, ..STYLE }));
        let size = info.pixel_dims.unwrap();
        assert_eq!(
            (info.width, size.xppu, size.yppu, size.unit),
            (width, per_metre, 40_000, ::png::Unit::Meter)
        );
        assert_eq!(pixels, [9; 12]);
    }
}
