//! Paths in a project. They are relative to it and spelt with `/`, so that a folder that holds both
//! project and model can move, even to another system.

use std::io;
use std::path::{Component, Path, PathBuf, absolute};

use super::Problem;

/// The folder that the project really lies in, if it is reached through a link.
fn folder_of(project: &Path) -> PathBuf {
    let real = project.is_symlink().then(|| project.canonicalize().ok()).flatten();
    real.as_deref().unwrap_or(project).parent().unwrap_or(project).to_owned()
}

/// Where a path in the project leads. One typed on Windows leads to the same place everywhere.
pub fn resolve(project: &Path, written: &str) -> PathBuf {
    let folder = folder_of(project);
    let literal = folder.join(written);
    if literal.exists() { literal } else { folder.join(written.replace('\\', "/")) }
}

/// The model, with a note if it was found only beside the project. Or else where it should have been.
pub fn find(project: &Path, written: &str) -> Result<(PathBuf, Option<String>), PathBuf> {
    let expected = resolve(project, written);
    if expected.exists() {
        return Ok((expected, None));
    }
    let beside = folder_of(project).join(expected.file_name().unwrap_or_default());
    if !beside.is_file() {
        return Err(expected);
    }
    let note =
        format!("The model is not at {written}, so {} is used, from beside the project.", beside.display());
    Ok((beside, Some(note)))
}

/// The model's path as the project should hold it.
pub fn spell(project: &Path, model: &Path) -> Result<String, Problem> {
    let path = relative(&folder_of(project).join("."), model).map_err(Problem::Save)?;
    let text = path.to_str().ok_or_else(|| Problem::PathNotText(model.into()))?;
    Ok(text.replace(std::path::MAIN_SEPARATOR, "/"))
}

fn relative(folder: &Path, model: &Path) -> io::Result<PathBuf> {
    let model = absolute(model)?;
    if let Ok(below) = model.strip_prefix(absolute(folder)?)
        && !below.components().any(|step| step == Component::ParentDir)
    {
        return Ok(below.to_owned());
    }
    // `..` leads out of the folder behind a link, so the way up must be found between real folders.
    let folder = folder.canonicalize()?;
    let real = model.parent().and_then(|parent| Some(parent.canonicalize().ok()?.join(model.file_name()?)));
    let real = real.as_ref().unwrap_or(&model);
    let shared = folder.components().zip(real.components()).take_while(|(ours, its)| ours == its).count();
    if shared == 0 {
        // Another drive.
        return Ok(model);
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    Ok(up.chain(real.components().skip(shared)).collect())
}
