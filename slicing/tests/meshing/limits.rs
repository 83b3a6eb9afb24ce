//! Refusals, cancelling, and the same mesh from any number of threads.

use trabec_infill::{Amount, Form, Part, Pattern};
use trabec_mesh::{Cancelled, Progress};
use trabec_samples::{cube, model};
use trabec_slicing::meshing::{MOST_TRIANGLES, MeshError, Mesher};

use crate::{bare, export, print, solid};

fn estimate(side: f32, part: &Part, tolerance: f32) -> Result<u64, MeshError> {
    Mesher::new(&solid(model(cube(side)), part), part, tolerance, &Progress::default())
        .map(|mesher| mesher.estimate())
}

#[test]
fn a_refusal_names_a_tolerance_and_a_cell_that_fit() {
    for wall in [0.0, 2.0] {
        let part = Part { wall, cell: [5.0; 3], ..Part::default() };
        let error = estimate(200.0, &part, 0.02).unwrap_err();
        let MeshError::TooLarge { triangles, tolerance: Some(tolerance), cell: Some(cell) } = error else {
            panic!("{error:?}");
        };
        assert!(triangles > MOST_TRIANGLES);
        assert!(
            error.to_string().contains(&format!(
                "A tolerance of {tolerance} mm would fit, and so would cells of {cell} mm"
            ))
        );
        let fits = MOST_TRIANGLES / 4..MOST_TRIANGLES;
        assert!(fits.contains(&estimate(200.0, &part, tolerance).unwrap()));
        assert!(fits.contains(&estimate(200.0, &Part { cell: [cell; 3], ..part }, 0.02).unwrap()));
    }
}

#[test]
fn a_sheet_too_fine_for_any_tolerance_is_refused_with_a_cell_size_alone() {
    let part = Part {
        form: Some(Form::Sheet),
        cell: [0.5; 3],
        amount: Amount::Density(10.0),
        ..bare(Pattern::Gyroid)
    };
    let error = estimate(100.0, &part, 0.02).unwrap_err();
    let MeshError::TooLarge { tolerance: None, cell: Some(cell), .. } = error else { panic!("{error:?}") };
    estimate(100.0, &Part { cell: [cell; 3], ..part }, 0.02).unwrap();
}

#[test]
fn a_tolerance_out_of_range_is_refused() {
    for tolerance in [0.0, -1.0, 5.0, f32::NAN] {
        assert!(matches!(estimate(10.0, &Part::default(), tolerance), Err(MeshError::Tolerance(_))));
    }
}

#[test]
fn a_model_that_lies_between_the_struts_is_refused_as_empty() {
    let part = Part { cell: [100.0; 3], cell_offset: [25.0; 3], ..bare(Pattern::Octet) };
    let (solid, progress) = (solid(model(cube(4.0)), &part), Progress::default());
    let mesher = Mesher::new(&solid, &part, 0.02, &progress).unwrap();
    assert_eq!(mesher.mesh(&print(solid, &part), &progress), Err(MeshError::Empty));
}

#[test]
fn meshing_can_be_cancelled() {
    for part in [Part::default(), bare(Pattern::Gyroid), bare(Pattern::Solid)] {
        let (solid, progress) = (solid(model(cube(16.0)), &part), Progress::default());
        let mesher = Mesher::new(&solid, &part, 0.02, &progress).unwrap();
        progress.cancel();
        assert_eq!(mesher.mesh(&print(solid, &part), &progress), Err(Cancelled.into()));
    }
}

#[test]
fn the_mesh_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| export(cube(18.0), &Part::default()).mesh)
    });
    assert!(one == three);
}
