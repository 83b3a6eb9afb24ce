//! What the system can do to a window: lose its graphics device, or give it too small a screen.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use egui::{ViewportCommand, ViewportId, vec2};
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};
use trabec::window::{Failure, outlive};
use trabec_samples::{cube, to_stl};

use crate::user::{User, screen, solid};

#[test]
fn a_lost_device_starts_a_new_window_that_restores_the_work() {
    let folders: (Rc<_>, Rc<_>) = (tempfile::tempdir().unwrap().into(), tempfile::tempdir().unwrap().into());
    let model = folders.0.path().join("model.stl");
    std::fs::write(&model, to_stl(&cube(16.0))).unwrap();
    let (work, mut next) = (RefCell::new(None), None);
    let first = |opened: &Cell<bool>| {
        let graphics = create_render_state(default_wgpu_setup(), Default::default());
        let screen = screen().renderer(WgpuTestRenderer::from_render_state(graphics.clone()));
        let mut user = User::start_in(screen, folders.clone(), Some(model), Some(solid()));
        opened.set(true);
        user.wait_until_ready();
        user.click("Model");
        user.enter("Scale", "50");
        user.window.render().unwrap();
        work.replace(Some(user.settings().clone()));
        graphics.device.destroy();
        user.window.step();
        // This is the same painter as eframe's, and it panics as that does.
        user.window.render().is_ok()
    };
    let restart = || {
        next = Some(User::start_in(screen(), folders.clone(), None, None));
        Ok(())
    };
    let outcome = outlive(first, Duration::ZERO, restart);
    assert!(matches!(outcome, Err(Failure::Restarted)), "{outcome:?}");

    let (work, mut next) = (work.take().expect("it ran until the device was lost"), next.unwrap());
    assert!(next.sees("your work on model.stl"));
    next.click("Restore it");
    next.click("Model");
    next.wait_for("8 × 8 × 8 mm");
    assert_eq!(*next.settings(), work);
}

#[test]
fn a_window_that_fails_at_once_is_not_started_again_for_ever() {
    let fails = |opens: bool| {
        let window = |opened: &Cell<bool>| {
            opened.set(opens);
            panic!("on purpose")
        };
        outlive::<()>(window, Duration::MAX, || panic!("it was restarted"))
    };
    assert!(matches!([true, false].map(fails), [Err(Failure::Ended), Err(Failure::NoDisplay)]));
}

#[test]
fn a_window_that_leaves_no_room_for_the_systems_bars_is_fitted_once() {
    for (monitor, expected) in [
        (vec2(1920.0, 1080.0), None),
        (vec2(1280.0, 720.0), Some(ViewportCommand::Maximized(true))),
        (vec2(2560.0, 720.0), Some(ViewportCommand::InnerSize(vec2(1280.0, 624.0)))),
    ] {
        let mut user = User::with_cube(solid());
        let mut on_that_screen = || {
            user.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().monitor_size =
                Some(monitor);
            user.window.step();
            user.commands().first().cloned()
        };
        assert_eq!([on_that_screen(), on_that_screen()], [expected, None]);
    }
}
