//! Where each file's output goes, so that none replaces another, or anything that is being read.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf, absolute};

use anyhow::Context;
use trabec_slicing::NewFolders;

use super::Usage;
use crate::project::Project;

const NAME: &str = "{name}";

pub fn is_pattern(output: &Path) -> bool {
    output.to_str().is_some_and(|text| text.contains(NAME))
}

pub fn named(files: &[PathBuf], output: &Path) -> Result<Vec<PathBuf>, Usage> {
    let Some(pattern) = output.to_str().filter(|_| is_pattern(output)) else {
        if files.len() == 1 {
            return Ok(vec![output.into()]);
        }
        let example = match output.extension() {
            Some(extension) => output.with_file_name(NAME).with_extension(extension),
            None => output.join(NAME),
        };
        return Err(Usage(format!(
            "{} files need an output each; put {NAME} in it, as in -o \"{}\"",
            files.len(),
            example.display()
        )));
    };
    Ok(names(files)?.iter().map(|name| pattern.replace(NAME, name).into()).collect())
}

/// Each file's stem. Files that share one are told apart by their folders or their extensions.
fn names(files: &[PathBuf]) -> Result<Vec<String>, Usage> {
    let text = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
    let spellings = |file: &PathBuf| {
        let folder = text(absolute(file).ok().as_deref().and_then(Path::parent).and_then(Path::file_name));
        let (stem, extension) = (text(file.file_stem()), text(file.extension()));
        let in_full = format!("{folder}-{stem}-{extension}");
        [stem.clone(), format!("{folder}-{stem}"), format!("{stem}-{extension}"), in_full]
    };
    let spellings: Vec<_> = files.iter().map(spellings).collect();
    // A USB stick does not tell capitals from small letters.
    let mut uses: HashMap<String, usize> = HashMap::new();
    spellings.iter().flatten().for_each(|name| *uses.entry(name.to_lowercase()).or_default() += 1);
    let choose = |(names, file): ([String; 4], &PathBuf)| {
        names.into_iter().find(|name| uses[&name.to_lowercase()] == 1).ok_or_else(|| {
            let file = file.display();
            Usage(format!(
                "{file} and another of the files would have the same output; rename one, or run them apart"
            ))
        })
    };
    spellings.into_iter().zip(files).map(choose).collect()
}

pub fn make_folder(output: &Path) -> anyhow::Result<NewFolders> {
    let folder = output.parent().unwrap_or(output);
    NewFolders::down_to(folder).with_context(|| format!("cannot make the folder {}", folder.display()))
}

/// The files that a run reads, by where they really are.
pub struct Inputs(HashSet<PathBuf>);

impl Inputs {
    pub fn new<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Self {
        Self(files.filter_map(|file| file.canonicalize().ok()).collect())
    }

    /// Refuses to write over one of them, except that a project may be saved over itself.
    pub fn spare(&self, output: &Path, made_from: &Path) -> Result<(), Usage> {
        let Ok(real) = output.canonicalize() else { return Ok(()) };
        let is_itself = Project::is_named_by(output) && made_from.canonicalize().is_ok_and(|own| own == real);
        if self.0.contains(&real) && !is_itself {
            let output = output.display();
            return Err(Usage(format!(
                "{output} is one of the files being read; choose another name or folder"
            )));
        }
        Ok(())
    }
}
