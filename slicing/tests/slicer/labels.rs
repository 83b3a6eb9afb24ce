//! Engraved labels, against the font's own curves.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{DVec2, Quat, Vec2, Vec3, vec3};
use skrifa::MetadataProvider;
use skrifa::outline::pen::PathElement;
use strum::VariantArray;
use trabec_infill::{Label, LabelError, Part, PartError, Pattern, Place, Side, Solid, UserHole};
use trabec_mesh::{Mesh, Progress};
use trabec_samples::{Sample, cube, cuboid, cylinder, merge, model, revolve, rotated, sphere, translated};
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
    assert!(print.solid().corrections.holes.len() >= 2);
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
}

#[test]
fn text_wraps_round_a_cylinder_at_its_true_size_and_depth() {
    // Twelve capitals of 3 mm are 30 mm long, which is over half way round.
    let text = "EEEEEEEEEEEL";
    let area = 9.0 * text.chars().map(outline_area).sum::<f64>();
    for at in [Place::Side(Side::Front), Place::Spot([0.0, -8.0, 5.0])] {
        let wrapped = Label { at: Some(at), ..label(text, Side::Front, 3.0) };
        let solid = filled(cylinder(8.0, 10.0, 200), &solid_with(wrapped));
        let points = removed_points(&solid, 0.04);
        let least = points.iter().map(|point| point.truncate().length()).fold(8.0, f32::min);
        assert!((least - 7.5).abs() < 0.01, "{least}");
        // The cut is a ring's sector, whose mean radius is 7.75 mm.
        let volume = points.len() as f64 * 0.04_f64.powi(3);
        assert!((volume / (area * 0.5 * 7.75 / 8.0) - 1.0).abs() < 0.03, "{volume}");
        // The L comes last, so on the right and behind, where its weight is low.
        let last: Vec<_> = points.iter().filter(|point| point.x > 0.0 && point.y > 0.6).collect();
        assert!(last.len() > 500 && last.iter().map(|point| point.z).sum::<f32>() < -0.2 * last.len() as f32);
        assert_no_leap_misses_a_pixel(&solid, 0.3);
    }
}

/// Against the label's fields, sampled at every pixel.
fn assert_no_leap_misses_a_pixel(solid: &Solid, z: f64) {
    let raster = Raster::around(solid.model.bounds, 0.03);
    let plain = Slicer::new(&Solid { labels: Arc::default(), ..solid.clone() }, raster, false);
    let [outline, before] = [plain.outline(z), plain.layer(z)].map(|layer| layer.to_pixels());
    let label = &solid.labels[0];
    for (index, (at, grey)) in pixels(&Slicer::new(solid, raster, false).layer(z)).enumerate() {
        let point = point(&raster, at, z);
        let in_plaque = label.has_plaque() && outline[index] > 0 && label.plaque(point) < 0.0;
        let expected = (before[index] > 0 || in_plaque) && label.distances(point).max_element() >= 0.0;
        assert_eq!(grey > 0, expected, "{point}");
    }
}

#[test]
fn a_flat_face_keeps_its_text_flat_however_round_its_edges() {
    let profile =
        (0..=16).map(|step| Vec2::from_angle((step as f32 / 16.0 - 0.5) * PI) * 4.0 + Vec2::new(9.0, 4.0));
    let profile: Vec<_> = [Vec2::ZERO].into_iter().chain(profile).chain([Vec2::Y * 8.0]).collect();
    let solid = filled(revolve(&profile, 64), &solid_with(label("ABCDEF", Side::Top, 4.4)));
    assert_eq!(solid.labels[0].frame().1, 0.0);
}

#[test]
fn on_a_bare_lattice_a_label_stands_on_a_plaque() {
    let part = Part { wall: 0.0, labels: vec![label("L", Side::Top, 6.0)], ..Part::default() };
    let solid = filled(cube(16.0), &part);
    let raster = Raster::around(solid.model.bounds, 0.02);
    // The L is about 4 × 6 mm, and the border 2 mm: this is within the plaque and round the letter.
    let is_central = |point: Vec3| point.x.abs() < 3.0 && point.y.abs() < 4.0;
    let gaps = |z: f64| {
        let layer = Slicer::new(&solid, raster, false).layer(z);
        let dark = pixels(&layer).filter(|&(at, grey)| grey == 0 && is_central(point(&raster, at, z)));
        dark.count() as f64 * raster.pixel_area()
    };
    assert!((gaps(7.8) / (36.0 * outline_area('L')) - 1.0).abs() < 0.02, "{}", gaps(7.8));
    assert_eq!([gaps(7.4), gaps(6.6)], [0.0; 2]);
    assert!(gaps(6.4) > 20.0);
    assert_no_leap_misses_a_pixel(&solid, 7.8);
    let round = Part { labels: vec![label("WRAPPED ROUND", Side::Front, 3.0)], ..part };
    assert_no_leap_misses_a_pixel(&filled(cylinder(8.0, 10.0, 64), &round), 0.3);
}

#[test]
fn a_small_plaque_reaches_the_lattice_wherever_it_is() {
    let mut depths = Vec::new();
    for step in 0..12 {
        let spot = Place::Spot([f64::from(step % 4) * 3.0 - 5.0, f64::from(step / 4) * 4.0 - 4.0, 30.0]);
        let labels = vec![Label { at: Some(spot), ..label("7", Side::Top, 2.5) }];
        let part = Part { wall: 0.0, cell: [12.0; 3], labels, ..Part::default() };
        let solid = filled(cube(24.0), &part);
        let (label, raster) = (&solid.labels[0], Raster::around(solid.model.bounds, 0.2));
        let lattice = Slicer::new(&Solid { labels: Arc::default(), ..solid.clone() }, raster, false);
        let held = |z: f64| {
            let layer = lattice.layer(z);
            pixels(&layer).filter(|&(at, grey)| grey > 0 && label.plaque(point(&raster, at, z)) < 0.0).count()
        };
        let volume = (0..60).map(|layer| held(11.9 - 0.2 * f64::from(layer))).sum::<usize>() as f32 * 0.008;
        assert!(volume > 1.5, "{spot:?}: {volume}");
        depths.push(label.plaque_depth);
        assert!(label.notes.is_empty() && label.plaque_depth < 5.0, "{spot:?}");
    }
    assert!(depths.iter().any(|&depth| depth < 1.6) && depths.iter().any(|&depth| depth > 2.5), "{depths:?}");
}

#[test]
fn users_are_told_where_a_label_went_and_what_spoils_it() {
    let at = |text, x| Label { at: Some(Place::Spot([x, 0.0, 30.0])), ..label(text, Side::Top, 4.0) };
    let notes =
        |labels| filled(cube(20.0), &Part { labels, pattern: Pattern::Solid, ..Part::default() }).notes();
    assert!(notes(vec![at("A", -4.0), at("B", 4.0)]).is_empty());
    assert_eq!(notes(vec![at("A", 0.0), at("B", 1.0)]), [r#"The label "B" overlaps "A". Move one of them."#]);
    assert!(notes(vec![Label { text: "A".into(), ..Label::default() }])[0].contains("on the front"));

    let part = Part {
        labels: vec![at("A", 0.0)],
        holes: vec![UserHole { at: [1.0, 0.0, 30.0], size: None }],
        ..Part::default()
    };
    let solid = filled(cube(20.0), &part);
    let (raster, heights) =
        (Raster::around(solid.model.bounds, 0.2), Heights::through(solid.model.bounds, 0.2));
    let print = Print::plan(solid, &part, raster, heights, false, &Progress::default()).unwrap();
    assert!(print.notes()[0].ends_with("It cuts into a label."), "{:?}", print.notes());
}

#[test]
fn a_second_label_on_a_side_goes_below_the_first() {
    let labels = ["A", "B"].map(|text| label(text, Side::Front, 4.0)).into();
    let solid = filled(cube(20.0), &Part { labels, pattern: Pattern::Solid, ..Part::default() });
    let step = solid.labels[1].bounds.centre() - solid.labels[0].bounds.centre();
    assert!(step.z < -4.0 && step.x.abs() < 0.2, "{step}");
}
