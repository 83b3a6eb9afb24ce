//! Every kind of infill, with a wall and without.

use glam::{Vec3, vec3};
use trabec_infill::{Amount, CellMap, Form, Grade, GradeAlong, Label, PRESETS, Part, Pattern, Purpose};
use trabec_samples::{Sample, cube, cuboid, cylinder, model, sphere};

use crate::{Topology, bare, export, export_within, undrained};

const LATTICES: [(Pattern, Option<Form>); 7] = [
    (Pattern::Gyroid, Some(Form::Skeletal)),
    (Pattern::Gyroid, Some(Form::Sheet)),
    (Pattern::Diamond, Some(Form::Skeletal)),
    (Pattern::Diamond, Some(Form::Sheet)),
    (Pattern::SchwarzP, Some(Form::Sheet)),
    (Pattern::Octet, None),
    (Pattern::Star, None),
];

fn sheet() -> Part {
    Part { form: Some(Form::Sheet), ..bare(Pattern::Gyroid) }
}

#[test]
fn every_bare_lattice_is_within_the_tolerance_and_near_its_estimate() {
    for (pattern, form) in LATTICES {
        let export = export(sphere(9.0, 24), &Part { form, ..bare(pattern) });
        export.assert_true();
        export.assert_same_layers(11);
        let ratio = export.estimate as f64 / export.mesh.triangles.len() as f64;
        assert!((0.6..1.6).contains(&ratio), "{pattern}: the estimate is {ratio} times the count");
    }
}

#[test]
fn every_lattice_within_a_wall_is_one_drained_piece() {
    for (pattern, form) in LATTICES.into_iter().chain([(Pattern::Hollow, None)]) {
        let export = export(cube(18.0), &Part { pattern, form, ..Part::default() });
        export.assert_true();
        export.assert_same_layers(11);
        assert_eq!((export.topology.pieces, export.topology.voids), (1, 0), "{pattern}");
        assert!(!export.print.solid().corrections.holes.is_empty());
    }
}

/// The third difference over blocks of 2 to 5 cells a side leaves only what each cell adds.
#[test]
fn each_cell_adds_the_genus_of_its_pattern() {
    // A cubic cell of the gyroid has an Euler characteristic of -8, of schwarz-p -4, and of diamond -16.
    // The octet has 24 struts and 4 nodes in one.
    let expected = LATTICES.into_iter().zip([4, 8, 8, 16, 4, 20]);
    for ((pattern, form), genus) in expected {
        // No side of a block may just graze a strut.
        let x = if pattern == Pattern::Octet { 0.54 } else { 0.3 };
        let part = undrained(Part { form, cell: [4.0; 3], cell_offset: [x, 0.5, 0.7], ..bare(pattern) });
        let [a, b, c, d] = [2.0, 3.0, 4.0, 5.0].map(|cells: f32| {
            // Blocks of odd and even sizes all start at the same place in a cell.
            let part =
                Part { cell_offset: part.cell_offset.map(|offset| offset - 2.0 * cells), ..part.clone() };
            let Topology { pieces, voids, genus } =
                export_within(model(cube(4.0 * cells)), &part, 0.03).topology;
            genus - (pieces + voids) as i64
        });
        assert_eq!(d - 3 * c + 3 * b - a, 6 * genus, "{form:?} {pattern}");
    }
}

#[test]
fn a_thin_sheet_has_no_holes_whether_or_not_it_is_copied_from_one_cell() {
    let at = |density, grade| {
        undrained(Part { amount: Amount::Density(density), grade, cell_offset: [0.3, 0.5, 0.7], ..sheet() })
    };
    // A grade that changes nothing still has each block meshed for itself.
    let level = Some(Grade { along: GradeAlong::Z, density: 4.0 });
    let [copied, whole] = [None, level].map(|grade| export_within(model(cube(13.0)), &at(4.0, grade), 0.2));
    assert!(copied.print.solid().infill.measures().unwrap().thinnest < 0.1);
    assert_eq!(copied.topology, whole.topology);
    assert_eq!(copied.topology.genus, export(cube(13.0), &at(6.0, None)).topology.genus);
    whole.assert_true();
}

#[test]
fn a_sheet_that_thins_towards_the_middle_of_a_round_map_has_no_pinholes() {
    let part = Part { map: CellMap::Spherical, wall: 2.0, ..bare(Pattern::SchwarzP) };
    export_within(trabec_samples::model(Sample::Box.mesh()), &part, 0.05).assert_same_layers(1);
}

#[test]
fn grades_maps_turns_and_formulas_are_meshed_as_they_are_sliced() {
    let graded = |along| Part { grade: Some(Grade { along, density: 40.0 }), ..bare(Pattern::Gyroid) };
    let typed = |formula: &str| Part { formula: formula.into(), ..bare(Pattern::Formula) };
    for part in [
        graded(GradeAlong::X),
        graded(GradeAlong::Radial),
        graded(GradeAlong::Depth),
        Part { map: CellMap::Cylindrical, ..bare(Pattern::Gyroid) },
        Part { map: CellMap::Spherical, ..bare(Pattern::SchwarzP) },
        Part { cell_rotation: [20.0, 30.0, 40.0], cell: [6.0, 8.0, 10.0], ..sheet() },
        typed(PRESETS[1].formula),
        typed("sin(x)*cos(y) + sin(y)*cos(0.7*z) + sin(0.7*z)*cos(x)"),
    ] {
        export(cylinder(8.0, 14.0, 40), &part).assert_true();
    }
}

#[test]
fn a_formula_that_jumps_is_meshed_with_its_cliffs() {
    let part = Part { formula: "floor(x/3) + sin(y) + cos(z)".into(), wall: 1.0, ..bare(Pattern::Formula) };
    export_within(model(cube(12.0)), &undrained(part), 0.05).assert_true();
}

#[test]
fn slicing_the_mesh_gives_the_layers_with_their_holes_and_labels() {
    let labels = vec![Label { text: "Rag 8".into(), ..Label::default() }];
    for wall in [2.0, 0.0] {
        let part = Part { labels: labels.clone(), wall, ..Part::default() };
        let export = export(cuboid(Vec3::ZERO, vec3(24.0, 16.0, 16.0)), &part);
        let holes = &export.print.solid().corrections.holes;
        assert_eq!(holes.iter().any(|hole| hole.purpose == Purpose::Drain), wall > 0.0);
        export.assert_true();
        export.assert_same_layers(5);
    }
}

#[test]
fn loose_crumbs_go_unless_corrections_are_off() {
    let part = Part { cell_offset: [0.3, 0.5, 0.7], ..bare(Pattern::Gyroid) };
    assert!(export(cube(15.0), &undrained(part.clone())).topology.pieces > 1);
    assert_eq!(export(cube(15.0), &part).topology.pieces, 1);
}

#[test]
fn triangles_are_spent_as_the_tolerance_needs_them() {
    let part = Part { cell: [5.0; 3], ..sheet() };
    let [fine, usual] = [0.005, 0.02].map(|tolerance| export_within(model(cube(10.0)), &part, tolerance));
    fine.assert_true();
    let [fine, usual] = [fine, usual].map(|export| export.mesh.triangles.len());
    assert!(usual < 8 * 3300 && (3 * usual..5 * usual).contains(&fine), "{usual} and {fine} triangles");
}
