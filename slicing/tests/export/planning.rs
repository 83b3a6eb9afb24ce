//! An export that plans as it goes writes the same layers as one of a finished plan.

use std::io::{Cursor, Read};
use std::sync::Arc;

use trabec_infill::{Form, Part, Solid};
use trabec_mesh::Progress;
use trabec_samples::{model, sphere};
use trabec_slicing::{LayerSettings, Layers, Print, Slicer, export};

use crate::{decode_png, on_small};

#[test]
fn layers_kept_from_planning_are_replaced_where_they_get_a_patch() {
    let part = Part { form: Some(Form::Sheet), cell: [6.0; 3], wall: 0.0, ..Part::default() };
    let (settings, progress) = (LayerSettings { layer: 0.2, ..on_small("sl1s") }, Progress::default());
    let solid = Solid::new(Arc::new(model(sphere(12.0, 48))), &part, &progress).unwrap();
    let (raster, heights) = settings.grid(solid.model.bounds).unwrap();
    let print = Print::plan(solid.clone(), &part, raster, heights, true, &progress).unwrap();
    let unpatched = Slicer::new(print.solid(), raster, true);
    let patched = (0..heights.count).filter(|&k| print.layer(k) != unpatched.layer(heights.z(k))).count();
    assert!(0 < patched && patched < heights.count, "{patched} layers have a patch");

    let folder = tempfile::tempdir().unwrap();
    for name in ["layers", "part.sl1s"] {
        let layers = Layers::Unplanned { solid: &solid, part: &part, raster, heights };
        let summary = export(layers, &settings, "part", &folder.path().join(name), &progress).unwrap();
        assert!(summary.notes.starts_with(print.notes()));
    }
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(read("part.sl1s"))).unwrap();
    for k in 0..heights.count {
        let mut entry = Vec::new();
        archive.by_name(&format!("part_{k:05}.png")).unwrap().read_to_end(&mut entry).unwrap();
        for file in [entry, read(&format!("layers/{k:05}.png"))] {
            assert!(decode_png(&file).1 == print.layer(k).to_pixels(), "layer {k}");
        }
    }
}
