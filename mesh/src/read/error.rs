//! Why a file could not be opened, in words that name the cause and the remedy.

use super::{MAX_FILE_BYTES, MAX_TRIANGLES, MAX_UNZIPPED_BYTES};

#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct ReadError {
    pub name: String,
    pub cause: Unreadable,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("cannot be read: {0}. Check the path and its permissions")]
    Io(std::io::Error),
    #[error("this is a folder, a pipe or a device. Choose an STL, 3MF or OBJ file")]
    NotAFile,
    #[error("the file is empty. Download or export it again")]
    Empty,
    #[error("the file holds no triangles. Export it again with a body selected")]
    NoTriangles,
    #[error("this is not an STL, 3MF or OBJ model. Export the model in one of those formats")]
    Foreign,
    #[error("this is a web page, not an STL model. Download the model itself, not the page that shows it")]
    WebPage,
    #[error("the file is truncated: {0}. Download or export it again")]
    Truncated(String),
    #[error("triangle {0} has a coordinate that is not a finite number under 10^12. Export the model again")]
    NotFinite(usize),
    #[error("line {line}: {problem}. Correct that line, or export the model again")]
    Line { line: usize, problem: String },
    #[error("the file is damaged: {0}. Download or export it again")]
    Damaged(String),
    #[error("this zip archive holds no 3MF model. Unpack it and open the model inside")]
    NoModelInArchive,
    #[error("the model uses 3MF's {0} extension, which Trabec does not read. Export it as a plain mesh")]
    Extension(&'static str),
    #[error("the model is over the limit of {} million triangles. Simplify it", MAX_TRIANGLES / 1_000_000)]
    TooManyTriangles,
    #[error("the file is over the limit of {} GiB. Simplify the model", MAX_FILE_BYTES >> 30)]
    TooLarge,
    #[error("unzipped, the model is over the limit of {} GiB. Simplify it", MAX_UNZIPPED_BYTES >> 30)]
    UnzipsTooLarge,
}

// Not `#[from]`, which would make it a source too and have it printed twice.
impl From<std::io::Error> for Unreadable {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}
