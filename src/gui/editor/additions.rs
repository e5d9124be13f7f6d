//! The commands that add a token, a site or a light to the map, and those that move one.

use bevy::prelude::World;

use super::numbered;
use crate::{
    game::Blueprint,
    gui::WindowState,
    rules::{
        creature::Mind,
        hex::Hex,
        map::{HexMap, Lamp},
    },
    sim::{command::Command, ruleset::Rules, tokens::Roster},
};

impl WindowState {
    /// Moves the topmost thing of one hex to another.
    pub(super) fn moving(&self, world: &World, from: Hex, to: Hex) -> Vec<Command> {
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
            vec![self.relight(world, &Lamp { hex: to, ..Lamp::clone(lamp) })]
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
    pub(crate) fn relight(&self, world: &World, lamp: &Lamp) -> Command {
        let placed = self.over(world, Command::new("light").with(&lamp.name), &[lamp.hex]);
        let left = lamp.ends.map(|end| end.since(self.display.view.clock.now()).0);
        let shining = placed.with(lamp.radiance.bright.0).with(lamp.radiance.dim.0);
        shining.with_all(left.map(|_| "for")).with_all(left)
    }

    /// A light like the first that the rules have, unless the hex has one.
    pub(crate) fn new_light(&self, world: &World, hex: Hex) -> Option<Command> {
        let lamps = &self.edited_map(world).lamps;
        let light = world.resource::<Rules>().effects.iter().find_map(|effect| effect.light)?;
        let name = numbered("Fire", |name| lamps.iter().any(|lamp| lamp.name == name.into()));
        let command = self.over(world, Command::new("light").with(name), &[hex]);
        lamps
            .iter()
            .all(|lamp| lamp.hex != hex)
            .then(|| command.with(light.bright.0).with(light.dim.0))
    }

    pub(crate) fn new_site(&self, world: &World, hex: Hex) -> Option<Command> {
        let HexMap { sites, grid, .. } = self.edited_map(world);
        let name = numbered("Site", |name| sites.iter().any(|site| site.name == name.into()));
        let command = self.on_map(world, Command::new("site").with(name)).with("at");
        sites.iter().all(|site| site.hex != hex).then(|| command.with(grid.cell(hex)))
    }

    pub(super) fn new_token(&mut self, world: &World, map: &HexMap, hex: Hex) -> Vec<Command> {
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

    pub(super) fn patrolling(&mut self, world: &World, hex: Hex) -> Option<Command> {
        let is_other = self.display.view.seen_at(hex).any(|it| Some(it.id) != self.selected);
        let Some(token) = self.actor(world).filter(|_| !is_other) else {
            self.pick(world, hex);
            return None;
        };
        let Some(mind) = token.try_get::<Mind>() else {
            self.warn(format!("give {} a behaviour first", token.name));
            return None;
        };
        // A hex that is in the round already is taken out of it.
        let mut round: Vec<Hex> = mind.patrol.iter().copied().filter(|own| *own != hex).collect();
        round.extend((round.len() == mind.patrol.len()).then_some(hex));
        let command = Command::new("behave").with(token.name).with(&mind.behaviour);
        Some(command.with_all(round.into_iter().map(|hex| self.grid().cell(hex))))
    }
}
