//! Adding, placing and refusing labels.

use egui::Event;
use glam::DVec3;
use trabec_infill::{Place, Side};

use crate::user::{User, solid};

#[test]
fn a_label_is_added_placed_refused_mended_and_removed() {
    let mut user = User::with_cube(solid());
    user.click("Labels");
    user.click("Add a label");
    user.window.event(Event::Text("SN 7".into()));
    user.wait_until_ready();
    assert_eq!(user.part().labels[0].text, "SN 7", "typing replaces the first text");
    assert!(user.number("Size") > 2.5 && user.part().labels[0].size.is_none());

    user.click("Side");
    user.click("Right");
    assert_eq!(user.part().labels[0].at, Some(Place::Side(Side::Right)));
    user.click("Click");
    user.click("3D view");
    user.wait_until_ready();
    let Some(Place::Spot(spot)) = user.part().labels[0].at else { panic!("the click did not place it") };
    assert!(DVec3::from(spot).distance(DVec3::X * 8.0) < 0.2, "{spot:?}");

    user.enter("Size", "12");
    user.wait_until_ready();
    assert!(user.sees("does not fit") && !user.is_enabled("Export…"));
    user.click_starting("Use a size");
    user.wait_until_ready();
    assert!(user.is_enabled("Export…"));

    user.click("Text of label 1");
    user.window.event(Event::Text("A\tB".into()));
    user.wait_for("U+0009");
    user.click("Remove label 1");
    user.wait_until_ready();
    assert!(user.part().labels.is_empty() && user.is_enabled("Export…"));
}
