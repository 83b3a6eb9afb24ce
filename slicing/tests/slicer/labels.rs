//! Engraved labels, against the font's own curves.

use std::sync::Arc;

use glam::{DVec2, Quat, Vec3, vec3};
use skrifa::MetadataProvider;
use skrifa::outline::pen::PathElement;
use strum::VariantArray;
use trabec_infill::{Label, LabelError, Part, PartError, Pattern, Place, Side, Solid};
use trabec_mesh::{Mesh, Progress};
use trabec_samples::{Sample, cube, cuboid, merge, model, rotated, sphere, translated};
use trabec_slicing::{Heights, Layer, Print, Raster, SOLID_FROM, Slicer, check};

use crate::{assert_same_solid, assert_well_formed, filled, pixels, point};

/// The height of Hack's capitals, in its own units.
const CAPITAL: f64 = 1493.0;

fn label(text: &str, side: Side, size: f32) -> Label {
    Label { text: text.into(), at: Some(Place::Side(side)), size: Some(size), ..Label::default() }
}

fn solid_with(label: Label) -> Part {
    Part { pattern: Pattern::Solid, labels: vec![label], ..Part::default() }
}

/// What the labels take out of a layer.
fn removed(solid: &Solid, raster: Raster, z: f64) -> Layer {
    let plain = Solid { labels: Arc::default(), ..solid.clone() };
    let [plain, engraved] = [&plain, solid].map(|solid| Slicer::new(solid, raster, false).layer(z));
    plain.subtract(&engraved)
}

fn removed_points(solid: &Solid, step: f64) -> Vec<Vec3> {
    let (raster, heights) =
        (Raster::around(solid.model.bounds, step), Heights::through(solid.model.bounds, step));
    let bounds = solid.labels[0].bounds;
    let mut points = Vec::new();
    for z in (0..heights.count)
        .map(|k| heights.z(k))
        .filter(|&z| (bounds.min.z..bounds.max.z).contains(&(z as f32)))
    {
        let layer = removed(solid, raster, z);
        points.extend(
            pixels(&layer).filter(|&(_, grey)| grey >= SOLID_FROM).map(|(at, _)| point(&raster, at, z)),
        );
    }
    assert!(points.len() > 100);
    points
}

/// In square capitals, by Green's theorem on the quadratic curves themselves.
fn outline_area(character: char) -> f64 {
    let font = skrifa::FontRef::new(epaint_default_fonts::HACK_REGULAR).unwrap();
    let mut path = Vec::<PathElement>::new();
    let glyph = font.outline_glyphs().get(font.charmap().map(character).unwrap()).unwrap();
    glyph.draw(skrifa::instance::Size::unscaled(), &mut path).unwrap();
    let (mut start, mut at, mut area) = (DVec2::ZERO, DVec2::ZERO, 0.0);
    let place = |x: f32, y: f32| DVec2::new(x.into(), y.into());
    for element in path {
        let (control, to) = match element {
            PathElement::MoveTo { x, y } => {
                [start, at] = [place(x, y); 2];
                continue;
            }
            PathElement::LineTo { x, y } => (at, place(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => (place(cx0, cy0), place(x, y)),
            PathElement::Close => (at, start),
            PathElement::CurveTo { .. } => unreachable!("TrueType has no cubics"),
        };
        area += at.perp_dot(to) / 2.0 + (control - at).perp_dot(to - at) / 3.0;
        at = to;
    }
    area.abs() / (CAPITAL * CAPITAL)
}

#[test]
fn every_glyph_has_the_area_of_its_outline() {
    let mut errors = Vec::new();
    for character in ('!'..='~').chain("µé°ßЖΩ±".chars()) {
        let solid = filled(cube(12.0), &solid_with(label(&character.to_string(), Side::Top, 6.0)));
        let raster = Raster::around(solid.model.bounds, 0.019);
        let slicer = Slicer::new(&solid, raster, true);
        let area = (slicer.outline(5.8).coverage() - slicer.layer(5.8).coverage()) * raster.pixel_area();
        errors.push(((area / (36.0 * outline_area(character)) - 1.0).abs(), character));
    }
    errors.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("{:?}", &errors[..5]);
    assert!(errors[0].0 < 0.01, "{:?}", &errors[..5]);
}

#[test]
fn corners_stay_sharp_far_below_a_texel() {
    // A texel is 0.6 mm here, and one distance would round off each corner by several pixels.
    let solid = filled(cube(50.0), &solid_with(label("-", Side::Top, 40.0)));
    let layer = removed(&solid, Raster::around(solid.model.bounds, 0.02), 24.8);
    let rows: Vec<_> = layer.lit_rows().map(|row| layer.row(row)).collect();
    assert!(rows.len() > 100 && rows.iter().all(|row| *row == rows[0]));
}

#[test]
fn text_reads_the_right_way_round_on_every_side() {
    for &side in Side::VARIANTS {
        let up = [Vec3::Z, Vec3::Z, Vec3::Z, Vec3::Z, Vec3::Y, Vec3::NEG_Y][side as usize];
        let right = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::X][side as usize];
        let points = removed_points(&filled(cube(12.0), &solid_with(label("L", side, 8.0))), 0.1);
        // The weight of an L is to the left and low, and it is half a millimetre deep.
        let middle = points.iter().sum::<Vec3>() / points.len() as f32;
        assert!(middle.dot(right) < -0.5 && middle.dot(up) < -0.5, "{side}: {middle}");
        assert!((middle.dot(side.outward()) - 5.75).abs() < 0.01, "{side}: {middle}");
        let volume = points.len() as f64 * 1e-3;
        assert!((volume / (64.0 * outline_area('L') * 0.5) - 1.0).abs() < 0.1, "{side}: {volume}");
    }
}

#[test]
fn a_label_follows_a_curve_and_leaves_half_the_wall() {
    let deep = Label { depth: 5.0, at: Some(Place::Spot([9.0, -9.0, 5.0])), ..label("E8W", Side::Top, 4.0) };
    let solid = filled(sphere(12.0, 96), &Part { wall: 1.2, labels: vec![deep], ..Part::default() });
    assert!(solid.notes().iter().any(|note| note.contains("0.60 mm deep")));
    let points = removed_points(&solid, 0.08);
    let deepest = points.iter().map(|point| 12.0 - point.length()).fold(0.0, f32::max);
    assert!((0.55..0.62).contains(&deepest), "{deepest}");
    // The outer letters lie where the ball has fallen away by more than their depth.
    assert!(points.iter().any(|point| point.dot(vec3(9.0, -9.0, 5.0).normalize()) < 11.0));
    for z in [3.0, 4.1, 5.5] {
        let raster = Raster::around(solid.model.bounds, 0.03);
        let [grey, hard] = [true, false].map(|antialias| Slicer::new(&solid, raster, antialias).layer(z));
        assert_well_formed(&grey);
        assert_same_solid(&grey, &hard);
    }
}

#[test]
fn a_thin_plate_is_not_pierced_and_buried_faces_do_not_count() {
    let plate = cuboid(Vec3::ZERO, vec3(20.0, 10.0, 0.6));
    let part = solid_with(label("AB", Side::Top, 5.0));
    assert!((filled(plate.clone(), &part).labels[0].depth - 0.2).abs() < 1e-3);
    let stack = merge([0.0, 0.6, 1.0].map(|z| translated(plate.clone(), Vec3::Z * z)));
    assert!((filled(stack, &part).labels[0].depth - 0.5).abs() < 1e-3);
}

#[test]
fn text_alone_finds_room_on_every_sample_and_labels_keep_apart() {
    let plain = Label { text: "SN 042".into(), ..Label::default() };
    let turned = rotated(cube(20.0), Quat::from_rotation_z(0.3));
    for mesh in Sample::VARIANTS.iter().map(|sample| sample.mesh()).chain([turned]) {
        let solid = filled(mesh, &Part { labels: vec![plain.clone(); 2], ..solid_with(plain.clone()) });
        let [first, second] = &solid.labels[..] else { panic!("two were asked for") };
        assert!(first.size >= 1.5 && !first.is_near(second.bounds.centre(), 0.1), "{}", first.size);
    }
}

#[test]
fn drainage_spares_labels_even_on_the_plate() {
    let labels = vec![label("A80", Side::Front, 7.0), label("B6", Side::Bottom, 6.0)];
    let part = Part { labels, ..Part::default() };
    let (solid, progress) = (filled(cube(20.0), &part), Progress::default());
    let (raster, heights) =
        (Raster::around(solid.model.bounds, 0.1), Heights::through(solid.model.bounds, 0.1));
    let first = Slicer::new(&solid, raster, false).layer(heights.z(0));
    let print = Print::plan(solid.clone(), &part, raster, heights, false, &progress).unwrap();
    assert!(print.layer(0).subtract(&first).coverage() == 0.0, "the letters on the plate were filled");
    for hole in &print.solid().corrections.holes {
        assert!(!solid.labels.iter().any(|label| label.is_near(hole.outer, hole.radius)), "{hole:?}");
    }
    assert!(!check(&print, &progress).unwrap().spoils());
}

#[test]
fn what_cannot_be_engraved_is_refused_with_its_cause() {
    let refusal =
        |mesh: Mesh, part: Part| match Solid::new(Arc::new(model(mesh)), &part, &Progress::default()) {
            Err(PartError::Label(error)) => error,
            other => panic!("{:?}", other.err()),
        };
    let of_text = |text: &str| refusal(cube(20.0), solid_with(label(text, Side::Top, 8.0)));
    assert!(of_text("A漢").to_string().contains("'漢' (U+6F22)"));
    assert_eq!(of_text("A\tB"), LabelError::MissingCharacter('\t'));
    assert_eq!([of_text(&"A".repeat(65)), of_text("1\n2\n3\n4\n5")], [const { LabelError::TooLong }; 2]);
    assert!(matches!(of_text(&"A".repeat(64)), LabelError::NoRoom { .. }));
    let LabelError::TooLarge { fits, .. } = of_text("ABCD") else { panic!("it is 26 mm wide") };
    assert!((5.3..6.3).contains(&fits), "{fits}");
    assert_eq!(filled(cube(20.0), &solid_with(label("ABCD", Side::Top, fits))).labels[0].size, fits);
    let bare = Part { wall: 0.0, labels: vec![label("A", Side::Top, 4.0)], ..Part::default() };
    assert_eq!(refusal(cube(20.0), bare), LabelError::NoWall);
}
