//! Everything that a key or a mouse button can do, with its bindings. The help panel lists these.

use std::collections::BTreeMap;

use bevy::prelude::{KeyCode, MouseButton, Reflect, *};
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

use super::tools::Tool;

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub(crate) enum Action {
    Point,
    Menu,
    Drag,
    /// In a direction, in degrees clockwise from north.
    Pan(u16),
    ZoomIn,
    ZoomOut,
    Fit,
    /// To the neighbour nearest a direction, in degrees clockwise from north.
    Step(u16),
    NextToken,
    Dismiss,
    NextView,
    PreviousView,
    WidestView,
    Outline,
    HexNumbers,
    HidePanels,
    Edit,
    PlayersScreen,
    FullScreen,
    Timings,
    Settings,
    Open(Tool),
    Waypoint,
    StepTurn,
    Play,
    Skip,
    /// The answer of this number, from 0.
    Answer(u8),
    Save,
    SaveAs,
    QuickSave,
    Browse,
    Undo,
    Redo,
}

impl Action {
    /// Its keys stand for directions, so their places count and not what they type.
    pub(crate) fn goes_by_place(self) -> bool {
        matches!(self, Self::Step(_) | Self::Pan(_))
    }

    fn is_gm_only(self) -> bool {
        match self {
            Self::Outline | Self::Edit | Self::Undo | Self::Redo => true,
            Self::Open(tool) => tool.is_gm_only(),
            _ => false,
        }
    }
}

/// One row of the help panel.
pub(crate) struct Binding {
    pub(crate) does: &'static str,
    pub(crate) inputs: Vec<(Action, Input)>,
}

/// Ctrl and Cmd, on either side.
pub(crate) const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

const COMMAND_KEY: (ModifierKey, &str) = if cfg!(target_os = "macos") {
    (ModifierKey::Super, "Cmd")
} else {
    (ModifierKey::Control, "Ctrl")
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Input {
    Key(KeyCode),
    /// With Ctrl, or Cmd on a Mac.
    Chord(KeyCode),
    /// With Shift too.
    ShiftChord(KeyCode),
    Mouse(MouseButton),
}

impl Input {
    pub(crate) fn is_key(self) -> bool {
        !matches!(self, Self::Mouse(_))
    }

    pub(crate) fn label(self) -> String {
        match self {
            Self::Key(KeyCode::Equal) => "+".into(),
            Self::Key(KeyCode::Period) => ".".into(),
            Self::Key(KeyCode::Comma) => ",".into(),
            Self::Key(KeyCode::Slash) => "/".into(),
            Self::Key(KeyCode::ShiftLeft) => "Shift".into(),
            Self::Key(KeyCode::Minus) => "-".into(),
            Self::Key(key) => ["Key", "Digit", "Arrow"]
                .iter()
                .fold(format!("{key:?}"), |name, prefix| name.replace(prefix, "")),
            Self::Chord(key) => format!("{}+{}", COMMAND_KEY.1, Self::Key(key).label()),
            Self::ShiftChord(key) => format!("{}+Shift+{}", COMMAND_KEY.1, Self::Key(key).label()),
            Self::Mouse(button) => format!("{button:?} button"),
        }
    }
}

/// With the usual keys. [`Keys`] has the user's.
pub(crate) fn bindings() -> Vec<Binding> {
    use Action::*;
    use KeyCode::*;
    let one = |does, action, input| Binding { does, inputs: vec![(action, input)] };
    let keys = |does, keys: &[(Action, KeyCode)]| Binding {
        does,
        inputs: keys.iter().map(|(action, key)| (*action, Input::Key(*key))).collect(),
    };
    let mouse = |does, action, button| one(does, action, Input::Mouse(button));
    let pans = [(0, ArrowUp), (180, ArrowDown), (270, ArrowLeft), (90, ArrowRight)];

    let answers = [(Answer(0), Digit1), (Answer(1), Digit2), (Answer(2), Digit3)];
    let mut full_screen = [(FullScreen, Input::Key(F11)), (FullScreen, Input::ShiftChord(KeyF))];
    // The first is the one that is shown, and macOS keeps F11 for itself.
    if cfg!(target_os = "macos") {
        full_screen.reverse();
    }
    let mut bindings = vec![
        mouse("Select, walk, open a door, plot a route; drag to pan", Point, MouseButton::Left),
        mouse("What can be done here", Menu, MouseButton::Right),
        mouse("Drag to pan", Drag, MouseButton::Middle),
        keys("Pan", &pans.map(|(degrees, key)| (Pan(degrees), key))),
        keys("Zoom", &[(ZoomIn, Equal), (ZoomOut, Minus)]),
        keys("Fit the map to the window", &[(Fit, KeyF)]),
        // A and D lean south so that they also pick a side on flat-topped hexes.
        keys(
            "Step the selected token (places on a US keyboard)",
            &[
                (Step(315), KeyQ),
                (Step(1), KeyW),
                (Step(45), KeyE),
                (Step(260), KeyA),
                (Step(181), KeyS),
                (Step(100), KeyD),
                (Step(225), KeyZ),
                (Step(135), KeyC),
            ],
        ),
        keys("Hold while clicking, to add a waypoint", &[(Waypoint, ShiftLeft)]),
        keys("Play or pause the clock, or the journey", &[(Play, Space)]),
        keys("Step one turn", &[(StepTurn, Period)]),
        keys("Skip to the next thing that happens", &[(Skip, Slash)]),
        keys("Answer the open question", &answers),
        keys("Select the next token", &[(NextToken, KeyN)]),
        keys("Close the menu or the tools, or select nothing", &[(Dismiss, Escape)]),
        keys("Next and previous view", &[(NextView, KeyV), (PreviousView, KeyB)]),
        keys("Back to your own view", &[(WidestView, KeyG)]),
        keys("Outline what the selected token sees", &[(Outline, KeyO)]),
        keys("Show or hide the hex numbers", &[(HexNumbers, KeyH)]),
        keys("Hide or show the panels", &[(HidePanels, KeyP)]),
        keys("Open or close the players' screen", &[(PlayersScreen, F2)]),
        keys("Edit the scene, or go back to playing", &[(Edit, F3)]),
        Binding { does: "Full screen", inputs: full_screen.to_vec() },
        keys("Frame times", &[(Timings, F4)]),
        one("Settings", Settings, Input::Chord(Comma)),
        one("Save", Save, Input::Chord(KeyS)),
        one("Save as", SaveAs, Input::ShiftChord(KeyS)),
        keys("Quick save", &[(QuickSave, F5)]),
        one("Open a save or a scene", Browse, Input::Chord(KeyO)),
        one("Undo", Action::Undo, Input::Chord(KeyZ)),
        Binding {
            does: "Redo",
            inputs: vec![(Redo, Input::Chord(KeyY)), (Redo, Input::ShiftChord(KeyZ))],
        },
    ];
    for &tool in Tool::ALL {
        bindings.push(one(tool.about().help, Action::Open(tool), Input::Key(tool.about().key)));
    }
    bindings
}

pub(crate) fn input_map(bindings: Vec<Binding>) -> InputMap<Action> {
    let chord = |key| ButtonlikeChord::modified(COMMAND_KEY.0, key);
    let inputs = bindings.into_iter().flat_map(|binding| binding.inputs);
    inputs.fold(InputMap::default(), |map, (action, input)| match input {
        Input::Key(key) => map.with(action, key),
        Input::Chord(key) => map.with(action, chord(key)),
        Input::ShiftChord(key) => map.with(action, chord(key).with(ModifierKey::Shift)),
        Input::Mouse(button) => map.with(action, button),
    })
}

impl Binding {
    pub(crate) fn is_gm_only(&self) -> bool {
        self.inputs.iter().all(|(action, _)| action.is_gm_only())
    }

    /// Each action that an input sets off, with what it does.
    pub(crate) fn uses_of(
        all: &[Self],
        input: Input,
    ) -> impl Iterator<Item = (Action, &'static str)> {
        all.iter().flat_map(move |binding| {
            let same = binding.inputs.iter().filter(move |(_, own)| *own == input);
            same.map(|(action, _)| (*action, binding.does))
        })
    }
}

/// The keys that the user has chosen. They are kept by the action's name, so that a file from
/// another version loses only what is no longer there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Keys(BTreeMap<String, Input>);

impl Keys {
    pub(crate) fn bindings(&self) -> Vec<Binding> {
        let mut bindings = bindings();
        for binding in &mut bindings {
            for (action, input) in binding.inputs.iter_mut().filter(|(_, it)| it.is_key()) {
                let chosen = self.0.get(&format!("{action:?}")).filter(|it| it.is_key());
                *input = chosen.copied().unwrap_or(*input);
            }
            binding.inputs.dedup();
        }
        bindings
    }

    pub(crate) fn bind(&mut self, action: Action, input: Input) {
        self.0.remove(&format!("{action:?}"));
        if self.input(action) != Some(input) {
            self.0.insert(format!("{action:?}"), input);
        }
    }

    fn input(&self, action: Action) -> Option<Input> {
        let mut inputs = self.bindings().into_iter().flat_map(|binding| binding.inputs);
        inputs.find(|(own, _)| *own == action).map(|(_, input)| input)
    }

    pub(crate) fn has_chord(&self, action: Action) -> bool {
        let mut inputs = self.bindings().into_iter().flat_map(|binding| binding.inputs);
        inputs
            .any(|(own, it)| own == action && matches!(it, Input::Chord(_) | Input::ShiftChord(_)))
    }

    /// What to press for an action, such as `Ctrl+S`.
    pub(crate) fn label(&self, action: Action) -> String {
        self.input(action).map(Input::label).unwrap_or_default()
    }
}
