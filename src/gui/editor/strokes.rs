//! Turns a press, a drag and a release on the map into the commands of the tool in hand.

use super::{EditTool, Editor, moving, new_light, new_site, new_token, patrolling};
use crate::game::{Blueprint, Gesture, Hero};
use crate::gui::context::UiContext;
use crate::gui::redraw::redraw;
use crate::gui::selection::EditorPage;
use crate::rules::creature::Mind;
use crate::rules::map::{Terrain, Way};
use crate::sim::editing::ground::{DrawRiver, DrawRoad, Erase, Fill};
use crate::sim::maps::{SetTerrain, SetZone};
use crate::sim::prelude::*;

/// A drag that is under way. All that it does is one undo step.
#[derive(Clone, Copy)]
pub(crate) struct EditStroke {
    gesture: Gesture,
    pub(crate) start: Hex,
    /// The last hex of the map that the pointer was on.
    pub(crate) last: Hex,
}

impl EditStroke {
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
const MAX_POSITIONS: usize = 5_000;

impl Editor {
    /// Takes the main button, and says so, unless it is free to pan the map.
    pub(crate) fn edit(&mut self, cx: &mut UiContext, is_typing: bool) -> bool {
        let (grid, hex, pointer) = (cx.grid(), cx.hovered_hex(), cx.pointer());
        // A click that ends typing does nothing else.
        let is_fresh = pointer.is_pressed && cx.selection.menu.is_none() && !is_typing;
        if let Some(hex) = hex.filter(|_| is_fresh && self.is_on) {
            if self.tool(cx) == EditTool::Select {
                pick(cx, hex);
                if moving(cx, hex, hex).is_empty() {
                    return false;
                }
            }
            let gesture = cx.session.new_gesture("edit");
            self.stroke = Some(EditStroke { gesture, start: hex, last: hex });
            self.dragging(cx, &[hex]).into_iter().for_each(|it| cx.issue_in(gesture, it));
        }
        let Some(mut stroke) = self.stroke.take() else { return false };
        let mut commands = Vec::new();
        if let Some(hex) = hex.filter(|hex| *hex != stroke.last) {
            // The pointer may have crossed several hexes since the last frame.
            let crossed = Vec::from_iter(stroke.last.line_to(hex).filter(|it| grid.contains(*it)));
            (commands, stroke.last) = (self.dragging(cx, &crossed), hex);
        }
        if pointer.is_held {
            self.stroke = Some(stroke);
        } else {
            commands.extend(self.letting_go(cx, stroke));
        }
        commands.into_iter().for_each(|command| cx.issue_in(stroke.gesture, command));
        redraw(cx.world);
        true
    }

    fn laying(&self, cx: &UiContext, tool: EditTool, hexes: &[Hex]) -> Vec<AnyCommand> {
        let Some(Terrain { id, .. }) = self.chosen_terrain(cx, tool) else { return Vec::new() };
        let radius = (self.tool(cx) == EditTool::Paint).then_some(self.radius.into());
        let lay = |hexes| SetTerrain {
            map: cx.on_map(),
            cells: cx.grid().cells(hexes),
            radius,
            terrain: id.clone(),
        };
        hexes.chunks(MAX_POSITIONS).map(|hexes| lay(hexes).into()).collect()
    }

    fn dragging(&self, cx: &UiContext, hexes: &[Hex]) -> Vec<AnyCommand> {
        let (tool, map, cells) = (self.tool(cx), cx.on_map(), cx.grid().cells(hexes));
        let way = if tool == EditTool::Road { Way::Road } else { Way::River };
        match tool {
            EditTool::Paint => self.laying(cx, tool, hexes),
            EditTool::Zone if let Some(zone) = self.chosen_zone(cx) => {
                let (radius, zone) = (Some(self.radius.into()), zone.id.clone());
                vec![SetZone { map, cells, radius, zone, is_laid: !self.erases }.into()]
            }
            EditTool::Road | EditTool::River if self.erases => {
                vec![Erase { way, map, cells, radius: None }.into()]
            }
            EditTool::Road if hexes.len() > 1 => vec![DrawRoad { map, corners: cells }.into()],
            EditTool::River if hexes.len() > 1 => vec![DrawRiver { map, corners: cells }.into()],
            _ => Vec::new(),
        }
    }

    fn letting_go(&mut self, cx: &mut UiContext, stroke: EditStroke) -> Vec<AnyCommand> {
        let (tool, hex, grid) = (self.tool(cx), stroke.last, cx.grid());
        match tool {
            EditTool::Select if stroke.start != hex => {
                cx.selection.hex = Some(hex);
                moving(cx, stroke.start, hex)
            }
            EditTool::Fill if let Some(Terrain { id, .. }) = self.chosen_terrain(cx, tool) => {
                vec![Fill { map: cx.on_map(), at: grid.cell(hex), terrain: id.clone() }.into()]
            }
            EditTool::Door => self.laying(cx, tool, &[hex]),
            EditTool::Wall => self.laying(cx, tool, &stroke.walls(tool, grid)),
            EditTool::Room => {
                let floor = self.laying(cx, EditTool::Paint, &stroke.floor(grid));
                [floor, self.laying(cx, tool, &stroke.walls(tool, grid))].concat()
            }
            EditTool::Light | EditTool::Site | EditTool::Label | EditTool::Note => {
                (cx.selection.hex, cx.selection.page, self.wants_typing) =
                    (Some(hex), EditorPage::Hex, true);
                match tool {
                    EditTool::Light => Vec::from_iter(new_light(cx, hex)),
                    EditTool::Site => Vec::from_iter(new_site(cx, hex)),
                    _ => Vec::new(),
                }
            }
            EditTool::Token => {
                cx.select(Some(cx.world.resource::<Roster>().unused_id()));
                let add =
                    new_token(cx, if self.adds_adventurer { "Adventurer" } else { "Token" }, hex);
                let hero = Hero { name: add.name.to_string(), player: String::new() };
                let kit = Blueprint::outfit(cx.world, &hero, grid.scale).into_iter();
                [add.into()].into_iter().chain(kit.filter(|_| self.adds_adventurer)).collect()
            }
            EditTool::Patrol => Vec::from_iter(add_to_patrol(cx, hex)),
            _ => Vec::new(),
        }
    }
}

/// Picks a hex, and a token that is on it.
fn pick(cx: &mut UiContext, hex: Hex) {
    let here: Vec<_> = cx.display.view.seen_at(hex).map(|it| it.id).collect();
    (cx.selection.hex, cx.selection.page) = (Some(hex), EditorPage::Hex);
    cx.select(cx.selection.token.filter(|id| here.contains(id)).or(here.first().copied()));
}

fn add_to_patrol(cx: &mut UiContext, hex: Hex) -> Option<AnyCommand> {
    let is_other = cx.display.view.seen_at(hex).any(|it| Some(it.id) != cx.selection.token);
    let Some(token) = cx.actor().filter(|_| !is_other) else {
        pick(cx, hex);
        return None;
    };
    let Some(mind) = token.try_get::<Mind>() else {
        cx.warn(format!("give {} a behaviour first", token.name));
        return None;
    };
    // A hex that is in the round already is taken out of it.
    let mut round: Vec<Hex> = mind.patrol.iter().copied().filter(|own| *own != hex).collect();
    round.extend((round.len() == mind.patrol.len()).then_some(hex));
    Some(patrolling(*token, mind, &round).into())
}
