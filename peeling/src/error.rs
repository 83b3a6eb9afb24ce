//! Why a picture could not be drawn.

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error(
        "no graphics adapter can draw the preview ({0}). Install your graphics card's driver, or the \
         software one (on Debian and Ubuntu: apt install mesa-vulkan-drivers). Slicing works without either"
    )]
    NoAdapter(String),
    #[error("a picture of {width}×{height} pixels cannot be drawn: each side must be from 1 to {most}")]
    Size { width: u32, height: u32, most: u32 },
    #[error(
        "the preview would need {count} {what}, and the graphics adapter has room for {most}. Simplify the \
         model to see it; slicing does not need the preview"
    )]
    TooLarge { what: &'static str, count: usize, most: usize },
    #[error("the graphics adapter failed ({0}). Try a smaller picture, or close other programs that use it")]
    Device(String),
    #[error(
        "the graphics adapter stopped answering, as it does when its driver is reset. Try again, with a \
         smaller picture if it keeps happening"
    )]
    Lost,
    #[error("no picture has been drawn")]
    NotDrawn,
}

impl RenderError {
    pub(crate) fn device(cause: impl ToString) -> Self {
        Self::Device(cause.to_string())
    }
}
