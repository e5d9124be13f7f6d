//! Turns a press, a drag and a release on the map into the commands of the tool in hand.

use bevy::prelude::World;

use super::{EditTool, Page};
use crate::{
    game::Gesture,
    gui::{WindowState, input::MainButton},
    rules::hex::{Cell, Grid, Hex},
    sim::{command::Command, ruleset::Rules},
};

/// A drag that is under way. All that it does is one undo step.
#[derive(Clone, Copy)]
pub(crate) struct Stroke {
    gesture: Gesture,
    pub(crate) start: Hex,
    /// The last hex of the map that the pointer was on.
    pub(crate) last: Hex,
}

impl Stroke {
    /// The top left and the bottom right of the block that it spans.
    fn corners(self, grid: Grid) -> (Cell, Cell) {
        let (a, b) = (grid.cell(self.start), grid.cell(self.last));
        let corner =
            |pick: fn(i32, i32) -> i32| Cell { col: pick(a.col, b.col), row: pick(a.row, b.row) };
        (corner(i32::min), corner(i32::max))
    }

    /// Whether a cell is inside the walls of its room.
    pub(crate) fn encloses(self, Cell { col, row }: Cell, grid: Grid) -> bool {
        let (low, high) = self.corners(grid);
        low.col < col && col < high.col && low.row < row && row < high.row
    }

    /// The walls that letting go would lay.
    pub(crate) fn walls(self, tool: EditTool, grid: Grid) -> Vec<Hex> {
        let (low, high) = self.corners(grid);
        let row = |row| {
            let is_side = low.row < row && row < high.row;
            let step = if is_side { (high.col - low.col).max(1) } else { 1 };
            (low.col..=high.col).step_by(step as usize).map(move |col| Cell { col, row })
        };
        match tool {
            EditTool::Wall => {
                self.start.line_to(self.last).filter(|it| grid.contains(*it)).collect()
            }
            EditTool::Room => {
                (low.row..=high.row).flat_map(row).filter_map(|it| grid.hex(it)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn floor(self, grid: Grid) -> Vec<Hex> {
        let (low, high) = self.corners(grid);
        let row = |row| (low.col + 1..high.col).map(move |col| Cell { col, row });
        (low.row + 1..high.row).flat_map(row).filter_map(|cell| grid.hex(cell)).collect()
    }
}

/// More positions than this might not fit in one command.
const MOST_POSITIONS: usize = 5_000;

impl WindowState {
    /// Takes the main button, and says so, unless it is free to pan the map.
    pub(crate) fn edit(&mut self, world: &World, button: MainButton) -> bool {
        let (grid, tool) = (self.grid(), self.edit_tool());
        let hex = self.hovered_hex();
        // A click that ends typing does nothing else.
        let is_fresh =
            button.is_pressed && self.pointer.menu.is_none() && !self.panels.have_keyboard;
        if let Some(hex) = hex.filter(|_| is_fresh && self.editor.is_on) {
            if tool == EditTool::Select {
                self.pick(world, hex);
                if self.moving(world, hex, hex).is_empty() {
                    return false;
                }
            }
            let stroke = Stroke { gesture: self.new_gesture("edit"), start: hex, last: hex };
            self.editor.stroke = Some(stroke);
            self.issue_all(stroke, self.dragging(world, &[hex]));
        }
        let Some(mut stroke) = self.editor.stroke.take() else { return false };
        if let Some(hex) = hex.filter(|hex| *hex != stroke.last) {
            // The pointer may have crossed several hexes since the last frame.
            let crossed: Vec<Hex> =
                stroke.last.line_to(hex).filter(|it| grid.contains(*it)).collect();
            self.issue_all(stroke, self.dragging(world, &crossed));
            stroke.last = hex;
        }
        if button.is_held {
            self.editor.stroke = Some(stroke);
        } else {
            let commands = self.letting_go(world, stroke);
            self.issue_all(stroke, commands);
        }
        self.wants_frames = true;
        true
    }

    fn issue_all(&mut self, stroke: Stroke, commands: Vec<Command>) {
        commands.into_iter().for_each(|command| self.issue_in(stroke.gesture, command));
    }

    /// Picks a hex, and a token that is on it.
    pub(super) fn pick(&mut self, world: &World, hex: Hex) {
        let here: Vec<_> = self.display.view.seen_at(hex).map(|it| it.id).collect();
        let token = self.selected.filter(|id| here.contains(id)).or(here.first().copied());
        (self.editor.picked, self.editor.page) = (Some(hex), Page::Hex);
        self.select(world, token);
    }

    /// Completes a command with `on MAP` and these hexes.
    pub(super) fn over(&self, world: &World, command: Command, hexes: &[Hex]) -> Command {
        self.on_map(world, command).with_all(hexes.iter().map(|hex| self.grid().cell(*hex)))
    }

    fn laying(&self, world: &World, verb: &str, tool: EditTool, hexes: &[Hex]) -> Vec<Command> {
        let Some(terrain) = self.chosen_terrain(tool, world.resource::<Rules>()) else {
            return Vec::new();
        };
        let radius = (self.edit_tool() == EditTool::Paint)
            .then(|| ["radius".into(), self.editor.radius.to_string()]);
        let command =
            |hexes| self.over(world, Command::new(verb), hexes).with_all(radius.iter().flatten());
        hexes.chunks(MOST_POSITIONS).map(|hexes| command(hexes).with(&terrain.id)).collect()
    }

    fn dragging(&self, world: &World, hexes: &[Hex]) -> Vec<Command> {
        let way = if self.edit_tool() == EditTool::Road { "road" } else { "river" };
        match self.edit_tool() {
            EditTool::Paint => self.laying(world, "terrain", EditTool::Paint, hexes),
            EditTool::Zone => {
                Vec::from_iter(self.chosen_zone(world.resource::<Rules>()).map(|zone| {
                    let area = self
                        .over(world, Command::new("zone"), hexes)
                        .with("radius")
                        .with(self.editor.radius);
                    area.with(&zone.id).with(!self.editor.erases)
                }))
            }
            EditTool::Road | EditTool::River if self.editor.erases => {
                vec![self.over(world, Command::new("erase").with(way), hexes)]
            }
            EditTool::Road | EditTool::River if hexes.len() > 1 => {
                vec![self.over(world, Command::new(way), hexes)]
            }
            _ => Vec::new(),
        }
    }

    fn letting_go(&mut self, world: &World, stroke: Stroke) -> Vec<Command> {
        let (tool, hex, map) = (self.edit_tool(), stroke.last, self.edited_map(world));
        match tool {
            EditTool::Select if stroke.start != hex => {
                self.editor.picked = Some(hex);
                self.moving(world, stroke.start, hex)
            }
            EditTool::Fill => self.laying(world, "fill", tool, &[hex]),
            EditTool::Door => self.laying(world, "terrain", tool, &[hex]),
            EditTool::Wall => self.laying(world, "terrain", tool, &stroke.walls(tool, map.grid)),
            EditTool::Room => {
                let floor = self.laying(world, "terrain", EditTool::Paint, &stroke.floor(map.grid));
                [floor, self.laying(world, "terrain", tool, &stroke.walls(tool, map.grid))].concat()
            }
            EditTool::Light | EditTool::Site | EditTool::Label | EditTool::Note => {
                let editor = &mut self.editor;
                (editor.picked, editor.page, editor.wants_typing) = (Some(hex), Page::Hex, true);
                match tool {
                    EditTool::Light => Vec::from_iter(self.new_light(world, hex)),
                    EditTool::Site => Vec::from_iter(self.new_site(world, hex)),
                    _ => Vec::new(),
                }
            }
            EditTool::Token => self.new_token(world, map, hex),
            EditTool::Patrol => Vec::from_iter(self.patrolling(world, hex)),
            _ => Vec::new(),
        }
    }
}
