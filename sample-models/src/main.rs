//! Writes the sample models, or one input for a benchmark.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use strum::VariantArray;
use trabec_mesh::Mesh;
use trabec_samples::{Sample, creature, cube, to_stl, torus_knot};

const USAGE: &str =
    "usage: make-samples all FOLDER                 the samples (they live in sample-models/stl)
       make-samples creature TRIANGLES OUT.stl  an organic body, 80 x 65 x 100 mm
       make-samples knot TRIANGLES OUT.stl      a torus knot, 100 mm across
       make-samples cube MM OUT.stl";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    match *arguments {
        ["all", folder] => Sample::VARIANTS
            .iter()
            .try_for_each(|sample| write(&sample.mesh(), &Path::new(folder).join(format!("{sample}.stl")))),
        ["creature", triangles, path] => write(&creature(triangles.parse()?), path.as_ref()),
        ["knot", triangles, path] => write(&torus_knot(100.0, triangles.parse()?), path.as_ref()),
        ["cube", side, path] => write(&cube(side.parse()?), path.as_ref()),
        _ => Err(USAGE.into()),
    }
}

fn write(mesh: &Mesh, path: &Path) -> Result<(), Box<dyn Error>> {
    Ok(fs::write(path, to_stl(mesh)).map_err(|cause| format!("cannot write {}: {cause}", path.display()))?)
}
