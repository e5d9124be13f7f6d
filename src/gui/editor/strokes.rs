//! Turns a press, a drag and a release on the map into the commands of the implement in hand.

use bevy::prelude::World;

use super::{Implement, Page, numbered};
use crate::{
    game::{Blueprint, Gesture},
    gui::Table,
    rules::{
        creature::Mind,
        hex::{Cell, Grid, Hex},
        map::{HexMap, Lamp},
    },
    sim::{command::Command, ruleset::Rules, tokens::Roster},
};

/// A drag that is under way. All that it does is one undo step.
#[derive(Clone, Copy)]
pub(in crate::gui) struct Stroke {
    gesture: Gesture,
    pub(in crate::gui) start: Hex,
    /// The last hex of the map that the pointer was on.
    pub(in crate::gui) last: Hex,
}

impl Stroke {
    /// The walls and the floor that letting go would lay.
    pub(in crate::gui) fn shape(self, implement: Implement, grid: Grid) -> (Vec<Hex>, Vec<Hex>) {
        let (a, b) = (grid.cell(self.start), grid.cell(self.last));
        let (cols, rows) =
            (a.col.min(b.col)..=a.col.max(b.col), a.row.min(b.row)..=a.row.max(b.row));
        match implement {
            Implement::Wall => (
                self.start.line_to(self.last).filter(|it| grid.contains(*it)).collect(),
                Vec::new(),
            ),
            Implement::Room => {
                let cells = rows.flat_map(|row| cols.clone().map(move |col| Cell { col, row }));
                cells.filter_map(|cell| grid.hex(cell)).partition(|hex| {
                    let Cell { col, row } = grid.cell(*hex);
                    [a.col, b.col].contains(&col) || [a.row, b.row].contains(&row)
                })
            }
            _ => Default::default(),
        }
    }
}

/// More positions than this might not fit in one command.
const MOST_POSITIONS: usize = 5_000;

impl Table {
    /// Takes the main button, and says so, unless it is free to pan the map.
    pub(in crate::gui) fn edit(&mut self, world: &World, is_pressed: bool, is_held: bool) -> bool {
        let (grid, implement) = (self.view.grid, self.implement());
        let hex = self.pointer.map(|at| self.lens.hex_at(at)).filter(|hex| grid.contains(*hex));
        // A click that ends typing does nothing else, or the text would go with its field.
        let is_fresh = is_pressed && self.menu.is_none() && !self.panels_have_keyboard;
        if let Some(hex) = hex.filter(|_| is_fresh && self.editor.is_on) {
            if implement == Implement::Select {
                self.pick(world, hex);
                if self.moving(world, hex, hex).is_empty() {
                    return false;
                }
            }
            let stroke =
                Stroke { gesture: Gesture::of(("edit", self.view_count)), start: hex, last: hex };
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
        if is_held {
            self.editor.stroke = Some(stroke);
        } else {
            let commands = self.letting_go(world, stroke);
            self.issue_all(stroke, commands);
        }
        self.is_stirred = true;
        true
    }

    fn issue_all(&mut self, stroke: Stroke, commands: Vec<Command>) {
        commands.into_iter().for_each(|command| self.issue_in(stroke.gesture, command));
    }

    /// Picks a hex, and a token that is on it.
    fn pick(&mut self, world: &World, hex: Hex) {
        let here: Vec<_> = self.view.seen_at(hex).map(|it| it.id).collect();
        let token = self.selected().filter(|id| here.contains(id)).or(here.first().copied());
        (self.editor.picked, self.editor.page) = (Some(hex), Page::Hex);
        self.select(world, token);
    }

    fn over(&self, world: &World, command: Command, hexes: &[Hex]) -> Command {
        self.on_map(world, command).with_all(hexes.iter().map(|hex| self.view.grid.cell(*hex)))
    }

    fn laying(
        &self,
        world: &World,
        verb: &str,
        implement: Implement,
        hexes: &[Hex],
    ) -> Vec<Command> {
        let Some(terrain) = self.chosen_terrain(implement, world.resource::<Rules>()) else {
            return Vec::new();
        };
        let radius = (self.implement() == Implement::Paint)
            .then(|| ["radius".into(), self.editor.radius.to_string()]);
        let command =
            |hexes| self.over(world, Command::new(verb), hexes).with_all(radius.iter().flatten());
        hexes.chunks(MOST_POSITIONS).map(|hexes| command(hexes).with(&terrain.id)).collect()
    }

    fn dragging(&self, world: &World, hexes: &[Hex]) -> Vec<Command> {
        let way = if self.implement() == Implement::Road { "road" } else { "river" };
        match self.implement() {
            Implement::Paint => self.laying(world, "terrain", Implement::Paint, hexes),
            Implement::Zone => {
                Vec::from_iter(self.chosen_zone(world.resource::<Rules>()).map(|zone| {
                    let area = self
                        .over(world, Command::new("zone"), hexes)
                        .with("radius")
                        .with(self.editor.radius);
                    area.with(&zone.id).with(!self.editor.erases)
                }))
            }
            Implement::Road | Implement::River if self.editor.erases => {
                vec![self.over(world, Command::new("erase").with(way), hexes)]
            }
            Implement::Road | Implement::River if hexes.len() > 1 => {
                vec![self.over(world, Command::new(way), hexes)]
            }
            _ => Vec::new(),
        }
    }

    fn letting_go(&mut self, world: &World, stroke: Stroke) -> Vec<Command> {
        let (implement, hex, map) = (self.implement(), stroke.last, self.edited_map(world));
        match implement {
            Implement::Select if stroke.start != hex => {
                self.editor.picked = Some(hex);
                self.moving(world, stroke.start, hex)
            }
            Implement::Fill => self.laying(world, "fill", implement, &[hex]),
            Implement::Door => self.laying(world, "terrain", implement, &[hex]),
            Implement::Wall | Implement::Room => {
                let (walls, floor) = stroke.shape(implement, map.grid);
                let floor = self.laying(world, "terrain", Implement::Paint, &floor);
                [floor, self.laying(world, "terrain", implement, &walls)].concat()
            }
            Implement::Light | Implement::Site | Implement::Label | Implement::Note => {
                let editor = &mut self.editor;
                (editor.picked, editor.page, editor.wants_typing) = (Some(hex), Page::Hex, true);
                match implement {
                    Implement::Light => Vec::from_iter(self.new_light(world, hex)),
                    Implement::Site => Vec::from_iter(self.new_site(world, hex)),
                    _ => Vec::new(),
                }
            }
            Implement::Token => self.new_token(world, map, hex),
            Implement::Patrol => Vec::from_iter(self.patrolling(world, hex)),
            _ => Vec::new(),
        }
    }

    /// Moves the topmost thing of one hex to another.
    fn moving(&self, world: &World, from: Hex, to: Hex) -> Vec<Command> {
        let map = self.edited_map(world);
        let there = |command| self.over(world, command, &[to]);
        if let Some(token) = self.actor(world).filter(|token| token.position().hex == from) {
            // A creature's post goes with it.
            let post = token.try_get::<Mind>().map(|mind| {
                let round = mind.patrol.iter().map(|hex| map.grid.cell(*hex));
                Command::new("behave").with(token.name).with(&mind.behaviour).with_all(round)
            });
            [there(Command::new("place").with(token.name))].into_iter().chain(post).collect()
        } else if let Some(site) = map.sites.iter().find(|site| site.hex == from) {
            vec![
                self.on_map(world, Command::new("site").with(&site.name))
                    .with("at")
                    .with(map.grid.cell(to)),
            ]
        } else if let Some(lamp) = map.lamps.iter().find(|lamp| lamp.hex == from) {
            vec![self.relight(world, &Lamp { hex: to, ..lamp.clone() })]
        } else if let Some(label) = map.labels.iter().find(|label| label.hex == from) {
            let is_free = from == to || map.labels.iter().all(|other| other.hex != to);
            let both = [
                self.over(world, Command::new("label"), &[from]),
                there(Command::new("label")).with(&label.text),
            ];
            both.into_iter().filter(|_| is_free).collect()
        } else {
            Vec::new()
        }
    }

    /// The command that puts a light in the place of its namesake, with the time that it has left.
    pub(in crate::gui) fn relight(&self, world: &World, lamp: &Lamp) -> Command {
        let placed = self.over(world, Command::new("light").with(&lamp.name), &[lamp.hex]);
        let left = lamp.ends.map(|end| end.since(self.view.clock.now()).0);
        let shining = placed.with(lamp.radiance.bright.0).with(lamp.radiance.dim.0);
        shining.with_all(left.map(|_| "for")).with_all(left)
    }

    /// A light like the first that the rules have, unless the hex has one.
    pub(in crate::gui) fn new_light(&self, world: &World, hex: Hex) -> Option<Command> {
        let lamps = &self.edited_map(world).lamps;
        let light = world.resource::<Rules>().effects.iter().find_map(|effect| effect.light)?;
        let name = numbered("Fire", |name| lamps.iter().any(|lamp| lamp.name == name.into()));
        let command = self.over(world, Command::new("light").with(name), &[hex]);
        lamps
            .iter()
            .all(|lamp| lamp.hex != hex)
            .then(|| command.with(light.bright.0).with(light.dim.0))
    }

    pub(in crate::gui) fn new_site(&self, world: &World, hex: Hex) -> Option<Command> {
        let HexMap { sites, grid, .. } = self.edited_map(world);
        let name = numbered("Site", |name| sites.iter().any(|site| site.name == name.into()));
        let command = self.on_map(world, Command::new("site").with(name)).with("at");
        sites.iter().all(|site| site.hex != hex).then(|| command.with(grid.cell(hex)))
    }

    fn new_token(&mut self, world: &World, map: &HexMap, hex: Hex) -> Vec<Command> {
        let (roster, is_players) = (world.resource::<Roster>(), self.editor.adds_adventurer);
        let name =
            numbered(if is_players { "Adventurer" } else { "Token" }, |it| roster.id(it).is_some());
        self.select(world, Some(roster.unused_id()));
        let mut commands = vec![self.over(world, Command::new("add").with(&name), &[hex])];
        commands.extend(
            is_players.then(|| Blueprint::outfit(&name, map.grid.scale)).into_iter().flatten(),
        );
        commands
    }

    fn patrolling(&mut self, world: &World, hex: Hex) -> Option<Command> {
        let is_other = self.view.seen_at(hex).any(|it| Some(it.id) != self.selected());
        let Some(token) = self.actor(world).filter(|_| !is_other) else {
            self.pick(world, hex);
            return None;
        };
        let Some(mind) = token.try_get::<Mind>() else {
            self.tell(format!("give {} a behaviour first", token.name));
            return None;
        };
        // A hex that is in the round already is taken out of it.
        let mut round: Vec<Hex> = mind.patrol.iter().copied().filter(|own| *own != hex).collect();
        round.extend((round.len() == mind.patrol.len()).then_some(hex));
        let command = Command::new("behave").with(token.name).with(&mind.behaviour);
        Some(command.with_all(round.into_iter().map(|hex| self.view.grid.cell(hex))))
    }
}
