//! What menus, buttons and keys can all ask for, each with its name and shortcut stated once.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Ui, ViewportCommand};
use trabec_peeling::{Projection, View as Side};

use super::state::{Output, State, Step};
use super::widgets::{self, Icon};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Open,
    Reload,
    Save,
    SaveAs,
    Export,
    ExportMesh,
    SavePicture,
    Quit,
    Undo,
    Redo,
    ResetInfill,
    RemoveHole,
    PutToolDown,
    Fit,
    Look(Side),
    Orthographic,
    Turntable,
    Studio,
    LayerView,
    LayerUp,
    LayerDown,
    About,
}

use Command::*;

/// A shortcut with Shift comes before the one without, which would match it too.
const SHORTCUTS: &[(Command, Modifiers, Key)] = &[
    (Open, Modifiers::COMMAND, Key::O),
    (Reload, Modifiers::NONE, Key::F5),
    (SaveAs, Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::S),
    (Save, Modifiers::COMMAND, Key::S),
    (ExportMesh, Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::E),
    (Export, Modifiers::COMMAND, Key::E),
    (SavePicture, Modifiers::COMMAND, Key::P),
    (Quit, Modifiers::COMMAND, Key::Q),
    (Redo, Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z),
    (Redo, Modifiers::COMMAND, Key::Y),
    (Undo, Modifiers::COMMAND, Key::Z),
    (RemoveHole, Modifiers::NONE, Key::Delete),
    (RemoveHole, Modifiers::NONE, Key::Backspace),
    (PutToolDown, Modifiers::NONE, Key::Escape),
    (Fit, Modifiers::NONE, Key::F),
    (Look(Side::Iso), Modifiers::NONE, Key::Num0),
    (Look(Side::Top), Modifiers::NONE, Key::Num1),
    (Look(Side::Bottom), Modifiers::NONE, Key::Num2),
    (Look(Side::Front), Modifiers::NONE, Key::Num3),
    (Look(Side::Back), Modifiers::NONE, Key::Num4),
    (Look(Side::Left), Modifiers::NONE, Key::Num5),
    (Look(Side::Right), Modifiers::NONE, Key::Num6),
    (Orthographic, Modifiers::NONE, Key::O),
    (Turntable, Modifiers::NONE, Key::T),
    (Studio, Modifiers::NONE, Key::M),
    (LayerView, Modifiers::NONE, Key::L),
    (LayerUp, Modifiers::NONE, Key::ArrowUp),
    (LayerDown, Modifiers::NONE, Key::ArrowDown),
];

/// Takes the commands' keys out of the frame's input.
pub fn pressed(ui: &Ui, state: &State) -> Vec<Command> {
    if ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return Vec::new();
    }
    let typing = ui.text_edit_focused();
    let mut pressed = Vec::new();
    for &(command, modifiers, key) in SHORTCUTS {
        let is_free = !typing || matches!(command, Open | Save | SaveAs | Export | ExportMesh | Quit);
        if is_free && command.is_enabled(state) && ui.input_mut(|input| input.consume_key(modifiers, key)) {
            pressed.push(command);
        }
    }
    if typing && !pressed.is_empty() {
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    pressed
}

impl Command {
    pub fn name(self) -> String {
        let name = match self {
            Open => "Open…",
            Reload => "Reload the model",
            Save => "Save project",
            SaveAs => "Save project as…",
            Export => "Export…",
            ExportMesh => "Export a mesh…",
            SavePicture => "Save picture…",
            Quit => "Quit",
            Undo => "Undo",
            Redo => "Redo",
            ResetInfill => "Reset the infill and drainage",
            RemoveHole => "Remove hole",
            PutToolDown => "Done",
            Fit => "Fit the model",
            Look(Side::Iso) => "Isometric",
            Look(side) => return widgets::capitalised(&side.to_string()),
            Orthographic => "Orthographic",
            Turntable => "Turntable",
            Studio => "Material and lights",
            LayerView => "Layers and checks",
            LayerUp => "Next layer",
            LayerDown => "Previous layer",
            About => "About Trabec",
        };
        name.to_owned()
    }

    fn is_enabled(self, state: &State) -> bool {
        let editable = !state.export.is_waiting();
        match self {
            Open => !state.chooser.is_asking(),
            Reload => state.document.is_some(),
            Save | SaveAs => state.document.is_some() && !state.chooser.is_asking(),
            Export if state.view.step == Step::Export => state.can_export() && !state.chooser.is_asking(),
            Export => !state.is_refused(),
            SavePicture => state.pipeline.solid().is_some() && !state.chooser.is_asking(),
            Undo => editable && state.history.has_undo(&state.settings),
            Redo => editable && state.history.has_redo(&state.settings),
            ResetInfill => editable,
            RemoveHole => editable && state.view.selected_hole.is_some(),
            PutToolDown => state.view.is_pointing(),
            _ => true,
        }
    }

    fn is_on(self, state: &State) -> bool {
        match self {
            Orthographic => state.view.projection == Projection::Orthographic,
            Turntable => state.view.turntable,
            Studio => state.view.studio,
            LayerView => state.view.layer_view,
            _ => false,
        }
    }

    pub fn run(self, ui: &Ui, state: &mut State) {
        let on = self.is_on(state);
        let view = &mut state.view;
        match self {
            Open => state.choose_file(),
            Reload => state.reload(),
            Save => state.save(),
            SaveAs => state.save_as(),
            SavePicture => state.choose_picture(),
            ExportMesh => {
                view.go_to(Step::Export);
                if !matches!(state.output(), Output::Mesh(_)) {
                    state.choose_output(Output::MESH);
                }
            }
            // The exposure depends on the resin, so nobody exports without having seen it.
            Export if view.step != Step::Export => view.go_to(Step::Export),
            Export => state.choose_destination(),
            Quit => ui.send_viewport_cmd(ViewportCommand::Close),
            Undo | Redo => {
                let history = &mut state.history;
                let other =
                    if self == Undo { history.undo(&state.settings) } else { history.redo(&state.settings) };
                if let Some(settings) = other {
                    state.settings = settings.clone();
                }
                view.selected_hole = None;
            }
            ResetInfill => state.settings.reset_the_infill(),
            About => state.tell_about(),
            RemoveHole => view.selected_hole.into_iter().for_each(|hole| state.remove_hole(hole)),
            PutToolDown => view.go_to(view.step),
            Fit => (view.refit, view.framing) = (true, None),
            Look(side) => view.camera.iter_mut().for_each(|camera| camera.look(side)),
            Orthographic => {
                view.projection = if on { Projection::Perspective } else { Projection::Orthographic }
            }
            Turntable => view.turntable = !on,
            Studio => view.studio = !on,
            LayerView => view.layer_view = !on,
            LayerUp | LayerDown => {
                if let Some((_, heights)) = state.pipeline.grid() {
                    let step = if self == LayerUp { 1 } else { -1 };
                    view.set_layer(view.layer(&heights).saturating_add_signed(step), &heights);
                }
            }
        }
        ui.request_repaint();
    }

    pub fn menu_item(self, ui: &mut Ui, state: &mut State) {
        let shortcut = SHORTCUTS.iter().find(|(command, ..)| *command == self);
        let keys =
            shortcut.map(|&(_, modifiers, key)| ui.format_shortcut(&KeyboardShortcut::new(modifiers, key)));
        let button = Button::new(self.name()).shortcut_text(keys.unwrap_or_default());
        self.button(ui, state, button.selected(self.is_on(state)));
    }

    pub fn button(self, ui: &mut Ui, state: &mut State, button: Button) {
        if ui.add_enabled(self.is_enabled(state), button).clicked() {
            self.run(ui, state);
        }
    }

    pub fn icon_button(self, ui: &mut Ui, state: &mut State, icon: Icon) {
        let (name, on) = (self.name(), self.is_on(state));
        let button =
            ui.add_enabled_ui(self.is_enabled(state), |ui| widgets::icon_switch(ui, icon, &name, on));
        if button.inner.clicked() {
            self.run(ui, state);
        }
    }
}
