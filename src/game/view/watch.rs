//! Keeps a view up to date at the cost of what has changed, where a new one costs the whole game.

use std::sync::Arc;

use bevy::{ecs::change_detection::Tick, prelude::*};

use super::{View, tokens::plain};
use crate::{
    game::Viewer,
    rules::{
        Ruleset,
        activity::Activity,
        creature::{Mind, Mood, Order},
        effect::ActiveEffects,
        hex::Chunks,
        map::{MapId, Tile},
        sight::Conditions,
        stats::Stats,
        token::{Position, Side, SightSwitches, TokenId},
    },
    sim::{
        maps::Maps,
        ruleset::Rules,
        tokens::{Portrait, Token, TokenRef},
    },
};

/// What the last view was made from.
#[derive(Default)]
pub(crate) struct Watch {
    subject: Option<(Viewer, MapId)>,
    rules: Arc<Ruleset>,
    /// Whatever has changed after this may not be in the view.
    pub(super) tick: Tick,
    /// The tiles that the viewer remembered, before they were disguised.
    pub(super) memory: Chunks<Tile>,
}

impl Watch {
    /// Turns the view that this last made, or a blank one, into the one that [`View::new`] would make.
    pub(crate) fn look(&mut self, view: &mut View, world: &World, viewer: &Viewer, map: MapId) {
        let (subject, rules) = (Some((viewer.clone(), map)), &world.resource::<Rules>().0);
        let earlier = Some(std::mem::take(view))
            .filter(|earlier| earlier.grid == world.resource::<Maps>().get(map).grid)
            .filter(|_| self.subject == subject && Arc::ptr_eq(&self.rules, rules));
        if earlier.is_none() {
            *self = Self { subject, rules: rules.clone(), ..default() };
        }
        *view = View::after(earlier, self, world, (viewer, map));
        self.tick = Tick::new(world.read_change_tick().get().wrapping_sub(1));
    }
}

/// All that a token's look and its agenda are made from.
type Watched<'a> = (
    (Ref<'a, Token>, Ref<'a, Position>, Ref<'a, Side>, Ref<'a, SightSwitches>),
    (Ref<'a, Stats>, Ref<'a, ActiveEffects>, Ref<'a, Conditions>, Ref<'a, Portrait>),
    (Option<&'a Mind>, Has<Order>, Has<Activity>),
);

impl View {
    /// Takes over the GM's tokens and agenda from an earlier view, and renews those that may have
    /// changed. None if tokens have come or gone, or too many have changed for that to pay.
    pub(super) fn renew_tokens(&mut self, earlier: Self, since: Tick, world: &World) -> Option<()> {
        let (now, mut count) = (world.read_change_tick(), 0);
        let mut touched: Vec<TokenId> = Vec::new();
        for (first, second, (mind, has_order, has_work)) in
            world.try_query::<Watched>()?.iter(world)
        {
            let ticks = [
                [
                    first.0.last_changed(),
                    first.1.last_changed(),
                    first.2.last_changed(),
                    first.3.last_changed(),
                ],
                [
                    second.0.last_changed(),
                    second.1.last_changed(),
                    second.2.last_changed(),
                    second.3.last_changed(),
                ],
            ];
            let is_busy =
                has_order || has_work || mind.is_some_and(|it| it.mood != Mood::default());
            if is_busy || ticks.as_flattened().iter().any(|tick| tick.is_newer_than(since, now)) {
                touched.push(first.0.id);
            }
            count += usize::from(first.1.map == self.map);
        }
        if count != earlier.tokens.len() || touched.len() > 64 + count / 4 {
            return None;
        }
        // A component that is taken away leaves no tick, so those who had one are looked at again.
        let were_busy =
            earlier.seen().filter(|(_, it)| it.order.is_some() || it.mood != Mood::default());
        touched.extend(were_busy.map(|(_, it)| it.id));
        touched.extend(earlier.agenda.0.iter().map(|entry| entry.token));
        touched.sort_unstable();
        touched.dedup();

        (self.tokens, self.places) = (earlier.tokens, earlier.places);
        let touched: Vec<_> =
            touched.into_iter().filter_map(|id| TokenRef::of(world, id)).collect();
        for token in touched.iter().filter(|token| token.position().map == self.map) {
            let at = self.index_of(token.id)?;
            let before = std::mem::replace(&mut self.tokens[at], plain(*token, &Viewer::Gm));
            if before.hex != self.tokens[at].hex {
                self.places.shift(at, before.hex, self.tokens[at].hex);
            }
        }
        self.agenda = super::Agenda::of(&touched);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        format::Scene,
        game::Game,
        rules::dice::{Die, FaceSource, Seeded},
        sim::command::Command,
    };

    const LINES: [&str; 22] = [
        "place {token} {cell}",
        "move {token} {cell}",
        "go {token} {cell}",
        "hold {token}",
        "add Imp {cell}",
        "remove Imp",
        "hurt {token} 3",
        "set {token} gm_hidden true",
        "set {token} img skull",
        "set {token} disposition hostile",
        "grant {token} Invisibility for 5",
        "grant {token} Torch",
        "start {token} wait for 9",
        "cancel {token}",
        "behave {token} none",
        "answer continue all",
        "tick 4",
        "terrain {cell} wall",
        "zone {cell} fog true",
        "light A {cell} 10 20",
        "undo",
        "undo 3",
    ];

    /// Without the chunks that have been emptied, which a new view would not have.
    fn tidy(view: View) -> View {
        let mut tidy = View { tiles: default(), glow: default(), ..view.clone() };
        view.tiles.iter().for_each(|(hex, tile)| tidy.tiles.set(hex, tile));
        view.glow.iter().for_each(|(hex, glow)| tidy.glow.set(hex, glow));
        tidy
    }

    #[test]
    fn a_watched_view_is_always_what_a_new_one_would_be() {
        let mut game = Game::new(&Scene::open("ruin").unwrap(), 1);
        let names: Vec<_> = TokenRef::all(game.world()).map(|it| it.name.to_string()).collect();
        let viewers = [Viewer::Gm].into_iter().chain(Viewer::players(game.world()));
        let mut watched: Vec<_> =
            viewers.map(|it| (it, Watch::default(), View::default())).collect();
        let (mut dice, mut accepted) = (Seeded::new(7), 0);
        let mut below = |bound: usize| dice.face(Die::new(bound as u32).unwrap()) as usize - 1;
        for _ in 0..300 {
            let token = format!("\"{}\"", names[below(names.len())]);
            let cell = format!("{},{}", below(16), below(12));
            let line =
                LINES[below(LINES.len())].replace("{token}", &token).replace("{cell}", &cell);
            accepted += usize::from(game.apply(&Command::parse(&line).unwrap().unwrap()).is_ok());
            for (viewer, watch, view) in &mut watched {
                watch.look(view, game.world(), viewer, MapId(0));
                assert!(
                    tidy(view.clone()) == tidy(View::new(game.world(), viewer, MapId(0))),
                    "{viewer:?} after {line}"
                );
            }
        }
        assert!(accepted > 150, "only {accepted} commands were accepted");
    }
}
