//! Opening the window on this computer, and what to do when its display or graphics fail.

use std::io::IsTerminal;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup};
use trabec_peeling::RenderError;

use super::Window;
use super::state::{APP_ID, Desktop, Options};

const NO_DISPLAY: &str = "cannot open a window: there is no usable display. Start Trabec from a desktop, or connect with \
    `ssh -X`. It needs X11 or Wayland (on Debian and Ubuntu: apt install xorg libxkbcommon-x11-0). Slicing \
    works without a display: see `trabec slice --help`";
/// A window that fails sooner than this would only fail again.
const STEADY: Duration = Duration::from_secs(10);

/// Opens the window on a model, a project or a sample, and returns when it is closed.
pub fn run(file: Option<PathBuf>, options: Options) -> Result<()> {
    // A launcher sets one of these, and shows nobody what the program prints.
    let launched = ["DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN"]
        .into_iter()
        .any(|name| std::env::var_os(name).is_some());
    show(file, options).inspect_err(|error| {
        if launched && !std::io::stderr().is_terminal() {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Trabec");
            dialog.set_description(super::widgets::sentence(&error.to_string())).show();
        }
    })
}

fn show(file: Option<PathBuf>, options: Options) -> Result<()> {
    let start = Instant::now();
    let mut opened = false;
    let create: eframe::AppCreator = Box::new(|creation| {
        opened = true;
        // Closing properly lets a running export remove its partial file.
        let desktop = Desktop::of_user();
        let (context, interrupted) = (creation.egui_ctx.clone(), desktop.interrupted.clone());
        ctrlc::set_handler(move || {
            interrupted.store(true, Relaxed);
            context.send_viewport_cmd(egui::ViewportCommand::Close);
        })?;
        Ok(Box::new(Window::new(creation, file, options, desktop)))
    });
    // eframe cannot take up a new device: it panics on the lost one, and its event loop ends for good.
    match catch_unwind(AssertUnwindSafe(|| eframe::run_native("Trabec", native_options(), create))) {
        Ok(outcome) => outcome.map_err(explain),
        // winit panics where a library of the display is missing.
        Err(_) if !opened => Err(anyhow!(NO_DISPLAY)),
        Err(_) if start.elapsed() > STEADY => {
            std::process::Command::new(std::env::current_exe()?).spawn()?;
            Err(anyhow!(
                "a lost graphics device or a fault closed the window. A new one will offer your work"
            ))
        }
        Err(_) => Err(anyhow!("a fault closed the window. Start Trabec again, and it will offer your work")),
    }
}

fn native_options() -> eframe::NativeOptions {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../packaging/trabec.png"));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon.expect("the icon is a PNG"))
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([800.0, 450.0])
        .with_drag_and_drop(true);
    let mut wgpu_options = WgpuConfiguration::default();
    if let WgpuSetup::CreateNew(setup) = &mut wgpu_options.wgpu_setup {
        // egui asks for textures of 8192 pixels, which a window across two screens can pass.
        let usual = setup.device_descriptor.clone();
        setup.device_descriptor = Arc::new(move |adapter| {
            let mut descriptor = usual(adapter);
            descriptor.required_limits = descriptor.required_limits.using_resolution(adapter.limits());
            descriptor
        });
    }
    eframe::NativeOptions { viewport, wgpu_options, ..Default::default() }
}

fn explain(error: eframe::Error) -> anyhow::Error {
    match error {
        eframe::Error::Wgpu(_) => anyhow!(RenderError::NoAdapter("none can show a window".into())),
        eframe::Error::AppCreation(cause) => anyhow!(cause),
        _ => anyhow!(NO_DISPLAY),
    }
}
