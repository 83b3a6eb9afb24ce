//! 3MF: units, transforms, components, and the layouts that slicers write.

use std::io::{Cursor, Write};

use trabec_mesh::{Mesh, Placement, Report, Source};
use trabec_samples::{merge, torus};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::faults::{block, cube};
use crate::{assert_noted, assert_refused, assert_volume, in_millimetres, repaired};

const ROOT: &str = "3D/3dmodel.model";
const ITEM: &str = r#"<item objectid="1"/>"#;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default().large_file(true)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn model(unit: &str, objects: &str, items: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><model unit="{unit}"><resources>{objects}</resources><build>{items}</build></model>"#
    )
}

fn object(attributes: &str, mesh: &Mesh) -> String {
    let vertices: String = mesh
        .vertices
        .iter()
        .map(|at| format!(r#"<vertex x="{}" y="{}" z="{}"/>"#, at.x, at.y, at.z))
        .collect();
    let triangles: String =
        mesh.triangles.iter().map(|[a, b, c]| format!(r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#)).collect();
    format!(
        "<object {attributes}><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>"
    )
}

fn assembly(id: usize, components: &str) -> String {
    format!(r#"<object id="{id}"><components>{components}</components></object>"#)
}

fn plain() -> String {
    model("millimeter", &object(r#"id="1""#, &cube()), ITEM)
}

fn opened(parts: &[(&str, &str)]) -> Report {
    Source::from_bytes("plate.3mf", &zipped(parts)).unwrap().report(&Placement::default()).unwrap()
}

#[test]
fn units_are_honoured() {
    for (unit, side) in [
        ("micron", 0.02),
        ("millimeter", 20.0),
        ("centimeter", 200.0),
        ("inch", 508.0),
        ("foot", 6096.0),
        ("meter", 20000.0),
    ] {
        let report = opened(&[(ROOT, &plain().replace("millimeter", unit))]);
        assert!((report.size_mm[0] / side - 1.0).abs() < 1e-6, "{unit}");
    }
}

#[test]
fn transforms_apply_from_the_component_outwards() {
    let components =
        r#"<component objectid="1"/><component objectid="1" transform="-1 0 0 0 1 0 0 0 0.5 60 0 0"/>"#;
    let objects = object(r#"id="1""#, &cube())
        + &assembly(2, components)
        + &object(r#"id="3""#, &block([0; 3], [99; 3]));
    // A quarter turn from x to y, with that axis doubled.
    let items =
        r#"<item objectid="2" transform="0 2 0 -1 0 0 0 0 1 5 6 7"/><item objectid="3" printable="0"/>"#;
    let bytes = zipped(&[(ROOT, &model("millimeter", &objects, items))]);
    let source = Source::from_bytes("plate.3mf", &bytes).unwrap();
    let report = crate::report(&source);
    assert_eq!((report.triangles, report.size_mm, report.notes.len()), (24, [20.0, 120.0, 20.0], 0));
    assert_volume(&report, 24000.0);
    assert_eq!(source.place(&Placement::default()).unwrap().centre.to_array(), [-5.0, 66.0, 17.0]);
}

#[test]
fn objects_may_lie_in_other_parts() {
    let relationships = r#"<Relationships><Relationship Target="/3D/plate.model"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>"#;
    let components =
        [1, 2].map(|id| format!(r#"<component p:path="/3D/Objects/a&amp;b.model" objectid="{id}"/>"#));
    let objects = object(r#"id="1""#, &cube()) + &object(r#"id="2" type="other""#, &block([0; 3], [99; 3]));
    let report = opened(&[
        ("_rels/.rels", relationships),
        ("3D/plate.model", &model("millimeter", &assembly(1, &components.concat()), ITEM)),
        ("3D/Objects/a&b.model", &model("millimeter", &objects, "")),
    ]);
    assert_volume(&report, 8000.0);
    assert_noted(&report, "1 modifier or negative part");
}

#[test]
fn prusaslicer_modifiers_are_not_printed() {
    let volume = |first, last, kind| {
        format!(
            r#"<volume firstid="{first}" lastid="{last}"><metadata type="volume" key="volume_type" value="{kind}"/></volume>"#
        )
    };
    let volumes = volume(0, 11, "SupportBlocker") + &volume(12, 23, "ModelPart");
    let report = opened(&[
        (ROOT, &model("millimeter", &object(r#"id="1""#, &merge([block([0; 3], [99; 3]), cube()])), ITEM)),
        (
            "Metadata/Slic3r_PE_model.config",
            &format!(r#"<config><object id="1">{volumes}</object></config>"#),
        ),
    ]);
    assert_volume(&report, 8000.0);
}

#[test]
fn a_large_mesh_is_the_same_in_any_spelling() {
    let mesh = torus(20.0, 8.0, 200);
    let (usual, expected) = (model("millimeter", &object(r#"id="1""#, &mesh), ITEM), repaired(&mesh));
    let decoy = r#"7"/><!-- <vertex x="1" y="1" z="1"/><triangle v1="0" v2="9" v3="99"/> -->"#;
    for (from, to) in [
        ("/>", "/>"),
        ("/>", " />\r\n\t"),
        ("\"", "'"),
        (r#"7"/>"#, decoy),
        (r#"7"/>"#, r#"7" pid="2" p1="0"/>"#),
        (r#"7" "#, "7 \"\n"),
    ] {
        let source = Source::from_bytes("torus.3mf", &zipped(&[(ROOT, &usual.replace(from, to))])).unwrap();
        assert!(source.place(&in_millimetres()).unwrap().mesh == expected, "{to}");
    }
}

#[test]
fn damage_is_refused() {
    for (from, to, words) in [
        ("millimeter", "cubit", "unknown unit"),
        (r#"x="20""#, r#"x="wide""#, "no number for `x`"),
        (r#"x="20""#, r#"x="NaN""#, "not a finite number"),
        (r#"v1="0""#, r#"v1="8""#, "names a vertex"),
        ("</triangles>", r#"<triangle v1="0" v2="1" v3="8"/></triangles>"#, "names a vertex"),
        ("</triangles>", r#"<triangle v1="0" v2="1" v3="4294967298"/></triangles>"#, "no number for `v3`"),
        ("</triangles>", r#"<triangle v1="0" v2="" v3="2"/></triangles>"#, "no number for `v2`"),
        (r#"objectid="1""#, r#"objectid="7""#, "object 7 is missing"),
        (r#"objectid="1""#, r#"objectid="1" transform="1 0 0""#, "twelve numbers"),
        (r#"objectid="1""#, r#"objectid="1" p:path="/lost.model""#, "is missing"),
        ("<mesh>", r#"<component objectid="1"/><mesh>"#, "component of itself"),
        ("</build></model>", "", "truncated"),
        ("</mesh>", "<b:beamlattice/></mesh>", "beam lattice extension"),
        ("</mesh>", "</mesh><bo:booleanshape/>", "boolean operations extension"),
        (ITEM, "", "no triangles"),
    ] {
        assert_refused("plate.3mf", &zipped(&[(ROOT, &plain().replace(from, to))]), words);
    }
    assert_refused("plate.3mf", &zipped(&[(ROOT, &plain())])[..200], "zip archive");
    let endless = plain().replace("<build>", &" ".repeat(65 << 20));
    assert_refused("plate.3mf", &zipped(&[(ROOT, &endless)]), "over the limit of 64 MiB");
    assert_refused("plate.3mf", &zipped(&[("cube.stl", "solid")]), "no 3MF model");
}

#[test]
fn a_small_archive_cannot_ask_for_too_much() {
    let doubling =
        (2..40).map(|id| assembly(id, &format!(r#"<component objectid="{}"/>"#, id - 1).repeat(2)));
    let objects = object(r#"id="1""#, &cube()) + &doubling.collect::<String>();
    assert_refused(
        "bomb.3mf",
        &zipped(&[(ROOT, &model("inch", &objects, r#"<item objectid="39"/>"#))]),
        "100 million",
    );

    // The directory at the archive's end claims a terabyte.
    let mut bytes = zipped(&[(ROOT, &plain())]);
    let size = (plain().len() as u64).to_le_bytes();
    let at = bytes.windows(8).rposition(|window| window == size).unwrap();
    bytes[at + 5] = 1;
    assert_refused("bomb.3mf", &bytes, "unzipped, the model is over the limit");
}

#[test]
fn part_names_are_uris_in_any_case() {
    for (target, stored) in [
        ("/3D/3DModel.model", ROOT),
        ("/3D/my%20part.model", "3D/my part.model"),
        ("/3D/Würfel.model", "3D/W%C3%BCrfel.model"),
        ("/3D/3dmodel.model", r"3D\3dmodel.model"),
    ] {
        let relationships = format!(r#"<Relationship Target="{target}" Type="/3dmodel"/>"#);
        assert_volume(&opened(&[("_rels/.rels", &relationships), (stored, &plain())]), 8000.0);
    }
}
