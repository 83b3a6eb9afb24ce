//! Units, scale, rotation, and laying a picked face on the plate.

use glam::{DVec3, Vec3, dvec3};
use trabec_mesh::{PlaceError, Placement, Units};
use trabec_samples::{scaled, translated};

use crate::faults::{Dice, block, cube, turned};
use crate::{assert_noted, assert_volume, open};

#[test]
fn units_and_scale_multiply_and_rotation_goes_x_then_y_then_z() {
    let source = open(&block([0; 3], [1, 2, 3]));
    let placement =
        Placement { units: Some(Units::Cm), scale: 2.0, rotate: [90.0, 0.0, 90.0], ..Placement::default() };
    let (model, report) = (source.place(&placement).unwrap(), source.report(&placement).unwrap());
    assert_eq!(report.size_mm, [60.0, 20.0, 40.0]);
    assert_volume(&report, 48000.0);
    assert_eq!((model.centre, model.bounds), (dvec3(30.0, 10.0, 20.0), model.mesh.bounds()));
    assert_eq!(source.carry(dvec3(0.5, 1.0, 1.5), &Placement::default(), &placement), model.centre);
    assert!(
        source.carry(model.centre, &placement, &Placement::default()).distance(dvec3(0.5, 1.0, 1.5)) < 1e-12
    );
}

#[test]
fn a_model_far_from_the_origin_is_centred_exactly() {
    let far = Vec3::new(250_000.0, -90_000.0, 4000.0);
    let model = open(&translated(cube(), far)).place(&Placement::default()).unwrap();
    assert_eq!(model.centre, far.as_dvec3() + DVec3::splat(10.0));
    assert!(model.mesh.vertices.iter().all(|vertex| vertex.abs() == Vec3::splat(10.0)));
}

#[test]
fn a_speck_is_stopped_until_its_units_are_given() {
    for (across, likely) in [(0.02, Units::M), (0.8, Units::In)] {
        let source = open(&scaled(cube(), across / 20.0));
        let message = source.check_printable(&Placement::default()).unwrap_err().to_string();
        assert!(
            message.starts_with("part.stl") && message.contains(&format!("probably {}", likely.name())),
            "{message}"
        );
        assert_eq!(source.units_advice(&Placement::default()).unwrap().likely, likely);
        for units in [likely, Units::Mm] {
            assert_eq!(
                source.check_printable(&Placement { units: Some(units), ..Placement::default() }),
                Ok(())
            );
        }
        assert_eq!(source.check_printable(&Placement { scale: 1000.0, ..Placement::default() }), Ok(()));
    }
}

#[test]
fn a_small_model_gets_a_note_about_inches() {
    let source = open(&block([0; 3], [2; 3]));
    assert_noted(&source.report(&Placement::default()).unwrap(), "in inches (--units in) it is 50.8 mm");
    assert_eq!(source.check_printable(&Placement::default()), Ok(()));
    assert_eq!(open(&block([0; 3], [10, 1, 1])).units_advice(&Placement::default()), None);
}

#[test]
fn absurd_placements_are_refused() {
    for scale in [0.0, -1.0, 1e30, f64::NAN] {
        assert!(matches!(
            open(&cube()).place(&Placement { scale, ..Placement::default() }),
            Err(PlaceError::Scale(_))
        ));
    }
    let spun = Placement { rotate: [0.0, f64::INFINITY, 0.0], ..Placement::default() };
    assert_eq!(open(&cube()).place(&spun).unwrap_err(), PlaceError::Rotation);
}

#[test]
fn a_ray_picks_the_nearest_face_even_along_an_edge() {
    let model = open(&cube()).place(&Placement::default()).unwrap();
    let hit = model.pick(Vec3::Z * 50.0, Vec3::NEG_Z).unwrap();
    assert_eq!((hit.point, hit.normal, hit.distance), (Vec3::Z * 10.0, Vec3::Z, 40.0));
    assert_eq!(model.pick(Vec3::Z * 50.0, Vec3::Z), None);
    assert_eq!(model.pick(Vec3::splat(50.0), Vec3::NEG_Z), None);
}

#[test]
fn a_picked_face_is_laid_on_the_plate() {
    for seed in 0..40 {
        let dice = &mut Dice::new(seed);
        let brick = block([0; 3], [10, 20, 30]);
        // Half are square to the axes, where the angles are at their least well defined.
        let (mesh, rotate) = match seed % 2 {
            0 => (brick, (2.0 * dice.point()).round() * 90.0),
            _ => (turned(&brick, dice), 180.0 * dice.point()),
        };
        let (source, before) =
            (open(&mesh), Placement { rotate: rotate.as_dvec3().into(), ..Placement::default() });
        let (model, eye) = (source.place(&before).unwrap(), 100.0 * dice.point().normalize());
        let hit = model.pick(eye, -eye).unwrap();

        let after = before.laid_flat(hit.normal);
        let laid = source.place(&after).unwrap();
        let on_plate = laid.mesh.vertices.iter().filter(|at| at.z - laid.bounds.min.z < 1e-4).count();
        let picked = source.carry(hit.point.as_dvec3() + model.centre, &before, &after) - laid.centre;
        assert_eq!(on_plate, 4, "seed {seed}");
        assert!((picked.z as f32 - laid.bounds.min.z).abs() < 1e-3, "seed {seed}");
    }
}
