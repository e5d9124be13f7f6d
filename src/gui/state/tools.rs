//! The tools that are open, and what is set in them.

use std::collections::BTreeSet;

use crate::{
    gui::{
        WindowState,
        panels::Tool,
        play::{FogBrush, Placing},
    },
    rules::token::TokenId,
};

#[derive(Default)]
pub(crate) struct Tools {
    pub(crate) open: BTreeSet<Tool>,
    /// Whom the tool Why? was last asked about.
    pub(crate) why: Option<Pair>,
    pub(crate) fog_brush: FogBrush,
    pub(crate) placing: Placing,
    /// The GM's map outlines what the selected token sees.
    pub(crate) outlines_sight: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pair {
    pub(crate) observer: TokenId,
    pub(crate) target: TokenId,
}

impl WindowState {
    /// The tools that this seat may open.
    pub(crate) fn allowed_tools(&self) -> impl Iterator<Item = Tool> + use<> {
        let is_gm = self.is_gm();
        Tool::ALL.into_iter().filter(move |tool| is_gm || !tool.is_gm_only())
    }

    pub(crate) fn toggle(&mut self, tool: Tool) {
        if !self.tools.open.remove(&tool) && self.allowed_tools().any(|it| it == tool) {
            self.tools.open.insert(tool);
        }
    }

    pub(crate) fn ask_why(&mut self, observer: TokenId, target: TokenId) {
        self.tools.why = Some(Pair { observer, target });
        self.tools.open.insert(Tool::Why);
    }

    /// Opens the tools that were open in the last game.
    pub(crate) fn restore_tools(&mut self) {
        let titles = &self.preferences.layout.tools;
        let was_open = |tool: &Tool| titles.iter().any(|title| title == tool.about().title);
        // The brush changes what a click does, so it is opened only on purpose.
        let tools = self.allowed_tools().filter(|tool| *tool != Tool::Brush);
        self.tools.open = tools.filter(was_open).collect();
    }
}
