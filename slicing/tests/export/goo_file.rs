//! The .goo file against its specification, through the `goo` crate's reader.

use glam::Vec3;
use goo::{GooFile, LayerDecoder};
use trabec_samples::{cuboid, merge};
use trabec_slicing::{Layer, LayerSettings, Setting, Step};

use crate::{block, exported, on, on_small, plan, two_blocks};

fn open(print: &trabec_slicing::Print, settings: &LayerSettings) -> GooFile {
    GooFile::deserialize(&exported(print, settings, "part", "goo").0).unwrap()
}

/// Builds the layer from runs, so that large screens cost little.
fn decode(file: &GooFile, index: usize) -> Layer {
    let (width, height) = (u32::from(file.header.x_resolution), u32::from(file.header.y_resolution));
    let decoder = LayerDecoder::new(&file.layers[index].data);
    assert_eq!(decoder.checksum(), file.layers[index].checksum);
    let mut runs = decoder.map(|run| (run.value, run.length as u32));
    let (mut layer, mut run) = (Layer::black(width, height), (0, 0));
    for row in 0..height {
        layer.push_row(row, |steps| {
            let (mut column, mut grey) = (0, 0);
            while column < width {
                run = if run.1 == 0 { runs.next().expect("the runs end early") } else { run };
                steps
                    .extend((std::mem::replace(&mut grey, run.0) != run.0).then(|| Step::new(column, run.0)));
                let length = run.1.min(width - column);
                (column, run.1) = (column + length, run.1 - length);
            }
            steps.extend((grey != 0).then(|| Step::new(width, 0)));
        });
    }
    assert!(run.1 == 0 && runs.next().is_none(), "the runs go past the screen");
    layer
}

#[test]
fn every_field_is_where_the_specification_puts_it() {
    use Setting::*;
    // No two values are alike, so that no two fields can be confused.
    let exposure = [
        (Exposure, 2.0),
        (BottomExposure, 32.0),
        (BottomLayers, 1.0),
        (TransitionLayers, 2.0),
        (Lift, 6.0),
        (BottomLift, 9.0),
        (LiftSpeed, 90.0),
        (BottomLiftSpeed, 45.0),
        (RetractSpeed, 180.0),
        (WaitBefore, 1.5),
        (WaitAfter, 0.75),
        (WaitLifted, 0.25),
        (ResinPrice, 50.0),
        (ResinDensity, 1.25),
    ];
    let settings = LayerSettings { exposure: exposure.into(), ..on_small("saturn-3-ultra") };
    let (bytes, _) = exported(&plan(two_blocks(), &settings), &settings, "part", "goo");
    let text = |at: usize, size| str::from_utf8(&bytes[at..at + size]).unwrap().trim_end_matches('\0');
    assert_eq!(&bytes[..12], b"V3.0\x07\0\0\0DLP\0");
    assert_eq!([text(12, 32), text(44, 24)], ["Trabec", env!("CARGO_PKG_VERSION")]);
    assert_eq!(text(68, 24).replace(char::is_numeric, "0"), "0000-00-00 00:00:00");
    assert_eq!([text(92, 32), text(124, 32), text(156, 32)], ["Elegoo Saturn 3 Ultra", "DLP", "Trabec"]);
    // The price's unit, and the layers' offset, which is the header's size.
    assert_eq!(&bytes[0x2fb95 - 15..0x2fb95 - 3], b"$\0\0\0\0\0\0\0\0\x02\xfb\x95");

    let GooFile { header: h, layers } = GooFile::deserialize(&bytes).unwrap();
    assert_eq!([h.anti_aliasing_level, h.grey_level, h.blur_level], [8, 1, 0]);
    assert_eq!(
        (h.layer_count, h.x_resolution, h.y_resolution, h.x_mirror, h.y_mirror),
        (4, 240, 96, true, false)
    );
    assert_eq!([h.x_size, h.y_size, h.z_size, h.layer_thickness], [60.0, 48.0, 260.0, 0.5]);
    assert_eq!((h.exposure_time, h.exposure_delay_mode, h.turn_off_time), (2.0, true, 0.0));
    let waits = [0.75, 0.25, 1.5];
    assert_eq!([h.bottom_before_lift_time, h.bottom_after_lift_time, h.bottom_after_retract_time], waits);
    assert_eq!([h.before_lift_time, h.after_lift_time, h.after_retract_time], waits);
    assert_eq!((h.bottom_exposure_time, h.bottom_layers, h.transition_layers), (32.0, 1, 2));
    assert_eq!(
        [h.bottom_lift_distance, h.bottom_lift_speed, h.lift_distance, h.lift_speed],
        [9.0, 45.0, 6.0, 90.0]
    );
    assert_eq!([h.bottom_retract_distance, h.bottom_retract_speed], [9.0, 180.0]);
    assert_eq!([h.retract_distance, h.retract_speed], [6.0, 180.0]);
    assert_eq!([h.bottom_second_lift_distance, h.bottom_second_lift_speed], [0.0; 2]);
    assert_eq!([h.bottom_second_retract_distance, h.bottom_second_retract_speed], [0.0; 2]);
    assert_eq!([h.second_lift_distance, h.second_lift_speed], [0.0; 2]);
    assert_eq!([h.second_retract_distance, h.second_retract_speed], [0.0; 2]);
    assert_eq!(
        (h.bottom_light_pwm, h.light_pwm, h.advance_mode, h.grey_scale_level),
        (255, 255, false, true)
    );
    // 68 s of light, 10 s of waiting, and moves of 15 s and three times 6 s.
    assert_eq!(h.printing_time, 111);
    assert_eq!([h.total_volume, h.total_weight, h.total_price], [200.0, 0.25, 0.01]);

    let expected =
        [(0.5, 32.0, 9.0, 45.0), (1.0, 22.0, 6.0, 90.0), (1.5, 12.0, 6.0, 90.0), (2.0, 2.0, 6.0, 90.0)];
    for (l, layer) in layers.iter().zip(expected) {
        assert_eq!((l.layer_position_z, l.layer_exposure_time, l.lift_distance, l.lift_speed), layer);
        assert_eq!((l.pause_flag, l.pause_position_z, l.layer_off_time, l.light_pwm), (0, 260.0, 0.0, 255));
        assert_eq!([l.before_lift_time, l.after_lift_time, l.after_retract_time], waits);
        assert_eq!([l.retract_distance, l.retract_speed], [l.lift_distance, 180.0]);
        let second =
            [l.second_lift_distance, l.second_lift_speed, l.second_retract_distance, l.second_retract_speed];
        assert_eq!(second, [0.0; 4]);
    }
}

#[test]
fn a_tilting_vat_gets_its_token_lift_whatever_is_asked() {
    let settings = LayerSettings { exposure: [(Setting::Lift, 6.0)].into(), ..on_small("saturn-4-ultra") };
    let (bytes, summary) = exported(&plan(block(5.0, 5.0, 4.0), &settings), &settings, "part", "goo");
    let GooFile { header: h, layers } = GooFile::deserialize(&bytes).unwrap();
    assert!(h.printer_name.to_string().contains("Saturn 4 Ultra") && !h.advance_mode);
    assert_eq!([h.bottom_lift_distance, h.bottom_lift_speed, h.lift_distance, h.lift_speed], [0.05; 4]);
    assert_eq!(
        [h.bottom_retract_distance, h.bottom_retract_speed, h.retract_distance, h.retract_speed],
        [0.05; 4]
    );
    for l in layers {
        assert_eq!([l.lift_distance, l.lift_speed, l.retract_distance, l.retract_speed], [0.05; 4]);
    }
    assert!(summary.notes.iter().any(|note| note.starts_with("Lift was left out")));
}

#[test]
fn full_and_blank_layers_round_trip_at_16k() {
    let slab = |z| cuboid(Vec3::new(0.0, 0.0, z), Vec3::new(211.68, 118.37, z + 0.5));
    let settings = on("saturn-4-ultra-16k");
    let file = open(&plan(merge([slab(0.0), slab(1.0)]), &settings), &settings);
    let lit = [0, 1, 2].map(|index| decode(&file, index).coverage());
    assert_eq!(lit, [15120.0 * 6230.0, 0.0, 15120.0 * 6230.0]);
}

#[test]
fn five_thousand_layers_round_trip() {
    let settings = LayerSettings { layer: 0.01, ..on_small("mars-4-ultra") };
    let print = plan(trabec_samples::cone(20.0, 50.0, 48), &settings);
    let file = open(&print, &settings);
    assert_eq!((file.layers.len(), file.layers[4999].layer_position_z), (5000, 50.0));
    assert!((0..5000).all(|index| decode(&file, index) == print.layer(index)));
}

#[test]
fn the_picture_shows_the_part_the_same_way_round_on_any_screen() {
    // A tower at the front left of a slab, which the view from the front right shows at its top left.
    let mesh = merge([block(30.0, 20.0, 2.0), block(6.0, 6.0, 20.0)]);
    for id in ["saturn-3", "sl1s"] {
        let settings = on_small(id);
        let picture = open(&plan(mesh.clone(), &settings), &settings).header.big_preview;
        let lit = |x: usize, y: usize| picture.inner_data()[y * 290 + x] >> 11 > 6;
        let top = (0..290).find(|&y| (0..290).any(|x| lit(x, y))).unwrap();
        assert!((100..290).all(|x| !lit(x, top + 10)), "{id}");
        assert!(lit(145, 200) && !lit(3, 3) && !lit(286, 286), "{id}");
    }
}

#[test]
fn a_speck_smaller_than_a_pixel_gives_a_blank_file_and_a_note() {
    let settings = LayerSettings { layer: 0.001, ..on_small("mars-4") };
    let (bytes, summary) = exported(&plan(block(0.001, 0.001, 0.001), &settings), &settings, "part", "goo");
    assert_eq!(decode(&GooFile::deserialize(&bytes).unwrap(), 0).step_count(), 0);
    assert!(summary.notes[0].starts_with("No pixel is lit"));
}
