//! Sight among thousands of tokens: from scratch, after one change, and after none.

use std::hint::black_box;

use bevy::prelude::Entity;
use hexwatch::prelude::*;
use hexwatch::sim::sight::PlainSight;
use hexwatch::{Command, Scene};

use crate::table::Figure::Seconds;
use crate::table::{Goal, row};
use crate::timing::{best_of, mean_of_best, seconds};
use crate::worlds::World;

/// How many different tokens, doors or lights each figure covers.
const CASES: usize = 200;
const LADDER: &str = "the plain ladder on every pair";

pub fn run() {
    let world = World::generate("");
    let mut game = world.start();
    let (scratch, plain) = (Seconds(from_scratch(&mut game)), Seconds(every_pair(&game)));
    row(
        "all flags and fog of the large world, from scratch",
        scratch,
        (LADDER, plain),
        Goal::times(20.0),
    );
    let frame = Seconds(0.016);
    row("the same, as an aim", scratch, ("a frame", frame), Goal::NONE.or_under(frame));
    one_change("", &world, ("from scratch", scratch));

    let mut game = world.start();
    let idle = mean_of_best(9, 100, |_, _| game.app_mut().update());
    let goal = Goal::times(1_000.0).or_under(Seconds(50e-6));
    row("a frame in which nothing changed", idle, ("from scratch", scratch), goal);

    let dark = World::generate("--light dark");
    let scratch = Seconds(from_scratch(&mut dark.start()));
    one_change(", in the dark", &dark, ("from scratch", scratch));
}

/// Each is a whole command, with its reactions, its undo step and its digest.
fn one_change(setting: &str, world: &World, baseline: (&str, crate::table::Figure)) {
    let moves = world
        .steps('T')
        .into_iter()
        .map(|(name, cells)| cells.map(|to| format!("move {name} {to}")));
    let doors = world.cells_of('+').into_iter().step_by(19);
    let doors =
        doors.map(|door| ["\"open door\"", "door"].map(|now| format!("terrain {door} {now}")));
    let lamps = world.steps('L').into_iter();
    let lamps = lamps.map(|(name, cells)| cells.map(|to| format!("light {name} {to} 20 40")));
    let changes: [(_, Vec<_>); 3] = [
        ("a token moves", moves.take(CASES).collect()),
        ("a door opens or shuts", doors.take(CASES).collect()),
        ("a light moves", lamps.take(CASES).collect()),
    ];
    let mut game = world.start();
    for (work, lines) in changes {
        let parse = |line: String| Command::parse(&line).ok().flatten().expect("it is a command");
        let commands: Vec<[Command; 2]> = lines.into_iter().map(|pair| pair.map(parse)).collect();
        let time = mean_of_best(8, commands.len(), |round, at| {
            game.apply(&commands[at][round % 2]).expect("nothing is in the way")
        });
        row(
            &format!("{work}{setting}"),
            time,
            baseline,
            Goal::times(200.0).or_under(Seconds(200e-6)),
        );
    }
}

pub fn open_field() {
    const TOKENS: usize = 1_000;
    let rows = vec![".".repeat(100); 100];
    let senses = ["", "\"Darkvision\"", "\"Hearing\"", "\"Darkvision\", \"Tremorsense\""];
    let token = |number: usize| {
        let (at, side) =
            ((number * 37 % 100, number / 10), ["Hostile", "Neutral", "Friendly"][number % 3]);
        format!(
            "(name: \"T{number}\", at: {at:?}, disposition: {side}, ready: [{}]),",
            senses[number % 4]
        )
    };
    let text = format!(
        "(maps: [(rows: {rows:?})], tokens: [{}])",
        String::from_iter((0..TOKENS).map(token))
    );
    let mut game = Game::new(&Scene::parse("field", &text).expect("the field is sound"), 1);
    let pairs = (TOKENS * (TOKENS - 1)) as f64;
    let (ours, plain) = (from_scratch(&mut game) / pairs, every_pair(&game) / pairs);
    let flags = tokens(&game).into_iter().filter_map(|it| game.world().get::<SightFlags>(it));
    assert_eq!(flags.map(|flags| flags.iter().count()).sum::<usize>(), pairs as usize);
    let work = "1,000 tokens that all see each other, with their fog, for each pair";
    row(work, Seconds(ours), (LADDER, Seconds(plain)), Goal::NONE.or_under(Seconds(10e-9)));
}

fn tokens(game: &Game) -> Vec<Entity> {
    game.world().resource::<Roster>().iter().map(|(_, entity)| entity).collect()
}

/// The frame after every token has been put in another's place, with no flags and no fog.
fn from_scratch(game: &mut Game) -> f64 {
    let tokens = tokens(game);
    best_of(15, || {
        let world = game.app_mut().world_mut();
        let mut places: Vec<Position> =
            tokens.iter().filter_map(|it| world.get(*it)).copied().collect();
        places.rotate_left(1);
        for (token, place) in tokens.iter().zip(places) {
            world.entity_mut(*token).insert((place, Fog::default(), SightFlags::default()));
        }
        seconds(|| game.app_mut().update())
    })
}

/// Timed for some of the observers, and multiplied out. It makes no fog, and stores nothing.
fn every_pair(game: &Game) -> f64 {
    const OBSERVERS: usize = 100;
    let plain = PlainSight::new(game.world()).expect("a game has sight");
    let ids: Vec<TokenId> = game.world().resource::<Roster>().iter().map(|(id, _)| id).collect();
    let judge_all = |id: &TokenId| {
        best_of(3, || seconds(|| plain.verdicts(*id).for_each(|verdict| drop(black_box(verdict)))))
    };
    let step = ids.len() / OBSERVERS;
    ids.iter().step_by(step).map(judge_all).sum::<f64>() * step as f64
}
