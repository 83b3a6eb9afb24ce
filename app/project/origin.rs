//! Where a model comes from: a file, or one of the samples in the program.

use std::fmt;
use std::path::PathBuf;

use trabec_mesh::{ReadError, Source};
use trabec_samples::Sample;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Sample(Sample),
    File(PathBuf),
}

impl Origin {
    /// Without its folder.
    pub fn name(&self) -> String {
        match self {
            Self::Sample(sample) => sample.title().to_owned(),
            Self::File(path) => path.file_name().unwrap_or(path.as_os_str()).display().to_string(),
        }
    }

    /// What exports are called.
    pub fn stem(&self) -> String {
        match self {
            Self::Sample(sample) => sample.to_string(),
            Self::File(path) => path.file_stem().unwrap_or_default().display().to_string(),
        }
    }

    pub fn read(&self) -> Result<Source, ReadError> {
        match self {
            Self::Sample(sample) => Source::from_bytes(sample.title(), sample.stl()),
            Self::File(path) => Source::open(path),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sample(sample) => f.write_str(sample.title()),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
