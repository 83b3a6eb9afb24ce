//! The window.

pub fn run(_file: Option<std::path::PathBuf>, _part: trabec_infill::Part) -> anyhow::Result<()> {
    anyhow::bail!("the window is not built yet")
}
