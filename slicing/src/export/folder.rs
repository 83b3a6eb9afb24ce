//! A folder of PNGs, which replace an earlier export's all together or not at all.
//!
//! Each layer carries its own number inside it, so a file is known to be ours by its contents and
//! never by its name. Anything else in the folder is left alone.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::png::{self, PngStyle};
use super::{Failure, Job, staging};

fn file_name(number: u32) -> String {
    format!("{number:05}.png")
}

/// The numbers of the files that are named like layers.
#[derive(Default)]
struct Contents {
    ours: Vec<u32>,
    others: Vec<u32>,
}

impl Contents {
    /// Fails if one of `count` new layers would take the place of somebody else's file.
    fn of(folder: &Path, count: u32) -> Result<Self, Failure> {
        let mut contents = Self::default();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            // Some file systems ignore case.
            let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
            let number = name.strip_suffix(".png").and_then(|digits| digits.parse().ok());
            let Some(number) = number.filter(|&number| file_name(number) == name) else { continue };
            let named_by_us = entry.file_name() == *name && entry.file_type()?.is_file();
            if named_by_us && png::is_layer(&entry.path(), number) {
                contents.ours.push(number);
            } else if number < count {
                return Err(Failure::InTheWay(entry.path()));
            } else {
                contents.others.push(number);
            }
        }
        Ok(contents)
    }
}

pub fn write(job: &Job, folder: &Path, notes: &mut Vec<String>) -> Result<f64, Failure> {
    let _made = staging::NewFolders::down_to(folder)?;
    let count = job.heights.count as u32;
    Contents::of(folder, count)?;
    let staged = staging::StagedFolder::new_in(folder)?;
    let new = |number: u32| staged.path().join(format!("new-{number}"));
    let style = PngStyle::grey(job.raster.pixel_size());
    let volume = job.stream(
        None,
        |index, layer| {
            let number = index as u32;
            (Vec::new(), fs::write(new(number), png::encode(layer, PngStyle { mark: Some(number), ..style })))
        },
        |_, _, written| written,
    )?;

    // The folder may have changed while the layers were being made.
    let Contents { ours, others } = Contents::of(folder, count)?;
    let placed = |number| folder.join(file_name(number));
    let leaving = ours.into_iter().map(|n| (placed(n), staged.path().join(format!("old-{n}"))));
    rename_all(&leaving.chain((0..count).map(|n| (new(n), placed(n)))).collect::<Vec<_>>())?;
    if let Some(&first) = others.iter().min() {
        let path = placed(first);
        notes.push(format!("{} is not one of these layers, and was left as it is.", path.display()));
    }
    Ok(volume)
}

/// Makes every move, or takes back those that it made.
fn rename_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            moves[..done].iter().rev().for_each(|(from, to)| drop(fs::rename(to, from)));
            return Err(error);
        }
    }
    Ok(())
}
