//! Opening the window on this computer, and saying why it cannot be.

use std::cell::Cell;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, anyhow};
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup};
use trabec_peeling::RenderError;

use super::Window;
use super::restart::{Failure, outlive};
use super::state::{APP_ID, Desktop, Options};

/// How long a window must have run to be worth opening again.
const STEADY: Duration = Duration::from_secs(10);

/// Opens the window on a model, a project or a sample, and returns when it is closed.
pub fn run(file: Option<PathBuf>, options: Options) -> Result<()> {
    // A launcher sets one of these, and shows nobody what the program prints.
    let launched = ["DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN"]
        .into_iter()
        .any(|name| std::env::var_os(name).is_some());
    let restart = || Command::new(std::env::current_exe()?).spawn().map(drop);
    let outcome = outlive(|opened| show(file, options, opened), STEADY, restart);
    outcome.unwrap_or_else(|failure| Err(failure.into())).inspect_err(|error| {
        if launched && !std::io::stderr().is_terminal() {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Trabec");
            dialog.set_description(super::widgets::sentence(&error.to_string())).show();
        }
    })
}

fn show(file: Option<PathBuf>, options: Options, opened: &Cell<bool>) -> Result<()> {
    let create: eframe::AppCreator = Box::new(|creation| {
        opened.set(true);
        // Closing properly lets a running export remove its partial file.
        let desktop = Desktop::of_user();
        let (context, interrupted) = (creation.egui_ctx.clone(), desktop.interrupted.clone());
        ctrlc::set_handler(move || {
            interrupted.store(true, Relaxed);
            context.send_viewport_cmd(egui::ViewportCommand::Close);
        })?;
        Ok(Box::new(Window::new(creation, file, options, desktop)))
    });
    eframe::run_native("Trabec", native_options(), create).map_err(explain)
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
        _ => anyhow!(Failure::NoDisplay),
    }
}
