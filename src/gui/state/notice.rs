//! A line over the map that goes away by itself.

use crate::gui::WindowState;

#[derive(Debug, PartialEq)]
pub(crate) struct Notice {
    pub(crate) text: String,
    pub(crate) tone: Tone,
    pub(crate) seconds_left: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Success,
    Warning,
}

impl Notice {
    /// None once it has been shown for long enough.
    pub(super) fn aged(self, seconds: f32) -> Option<Self> {
        let seconds_left = self.seconds_left - seconds;
        (seconds_left > 0.0).then_some(Self { seconds_left, ..self })
    }
}

impl WindowState {
    pub(crate) fn warn(&mut self, text: impl ToString) {
        self.notice =
            Some(Notice { text: text.to_string(), tone: Tone::Warning, seconds_left: 4.0 });
    }

    pub(crate) fn inform(&mut self, text: impl ToString) {
        self.notice =
            Some(Notice { text: text.to_string(), tone: Tone::Success, seconds_left: 2.5 });
    }
}
