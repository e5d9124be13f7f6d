use bevy::prelude::default;

use super::{View, ViewBuilder};
use crate::format::Scene;
use crate::game::Game;
use crate::rules::dice::{Die, FaceSource, Seeded};
use crate::sim::command::Command;
use crate::sim::prelude::*;

const LINES: &[&str] = &[
    "place {token} {cell}",
    "move {token} {cell}",
    "go {token} {cell}",
    "hold {token}",
    "add Imp {cell}",
    "remove Imp",
    "add Bat on cellar 1,1",
    "remove Bat",
    "place {token} on cellar 2,2",
    "behave {token} hunter",
    "redo",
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
    game.run("newmap cellar 4 4 floor").unwrap();
    let names: Vec<_> = TokenRef::all(game.world()).map(|it| it.name.to_string()).collect();
    let viewers = [Viewer::Gm].into_iter().chain(Viewer::players(game.world()));
    let mut watched: Vec<_> =
        viewers.map(|it| (it, ViewBuilder::default(), View::default())).collect();
    let (mut dice, mut accepted) = (Seeded::new(7), 0);
    let mut below = |bound: usize| dice.face(Die::new(bound as u32).unwrap()) as usize - 1;
    for _ in 0..500 {
        let token = format!("\"{}\"", names[below(names.len())]);
        let cell = format!("{},{}", below(16), below(12));
        let line = LINES[below(LINES.len())].replace("{token}", &token).replace("{cell}", &cell);
        accepted += usize::from(game.apply(&Command::parse(&line).unwrap().unwrap()).is_ok());
        for (viewer, watch, view) in &mut watched {
            watch.look(view, game.world(), viewer, MapId(0));
            assert!(
                tidy(view.clone()) == tidy(View::new(game.world(), viewer, MapId(0))),
                "{viewer:?} after {line}"
            );
        }
    }
    assert!(accepted > 200, "only {accepted} commands were accepted");
}
