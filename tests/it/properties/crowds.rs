//! The flags and fog of a crowd, against the plain ladder on every pair and every hex.

use std::collections::HashMap;

use hexwatch::prelude::*;
use hexwatch::rules::dice::{Die, FaceSource, Seeded};
use hexwatch::sim::sight::PlainSight;

use crate::support::{Play, Stage, Tally, fill_blanks, reloaded};

/// Each `{…}` is filled in at random.
const CHANGES: &[&str] = &[
    "place {token} on yard {cell}",
    "place {token} on yard {cell}",
    "place {token} on cellar {0|1|4},0",
    "move {token} {cell}",
    "terrain {cell} {wall|floor|hall|thicket}",
    "terrain {beside} {wall|floor|floor|hall}",
    "zone {beside} {fog|\"magical darkness\"} true",
    "light {L1|L2|L3} {beside} {0|10|20} {15|40|200}",
    "unlight {L1|L2}",
    "ambient {bright|dim|dark|dark|daylight}",
    "grant {token} {Torch|Torch|Invisibility|Blindness|Hiding|Tremorsense|Darkvision}",
    "set {token} {elevation 40|elevation 0|owner red|disposition hostile|gm_hidden true|vision false}",
    "setting {auto_passive_perception|disable_for_non_hostile} {true|false}",
    "remove {token}",
    "add {token} {cell}",
    "tick {1|700}",
];

const TRAITS: &[&str] = &[
    "disposition: {Hostile|Neutral|Friendly}",
    "owner: {\"red\"|\"blue\"}",
    "elevation: {5|70}",
    "{force_visible|gm_hidden|use_stealth_passive}: true",
    "ready: [\"{Darkvision|Hearing|Tremorsense|Blindsight|Devil's sight}\", \"{Hiding|Invisibility|Torch|Blindness|Hearing}\"]",
    "stats: <\"skills.prc.passive\": {8|10|14|17}, \"skills.ste.passive\": {9|12|15}>",
    "effects: [(name: \"Odd\", changes: [\"ATCV.{invisible|hidden|xray|truesight} = 1\", \"ATCV.condition{Distance = 25|Elevation = true|SourceImage = ghost|TargetImage = eye}\"])]",
];

struct Crowd {
    dice: Seeded,
    size: (u32, u32),
    tokens: u32,
    /// Where each token started.
    cells: Vec<(u32, u32)>,
}

impl Crowd {
    fn below(&mut self, bound: u32) -> u32 {
        self.dice.face(Die::new(bound).unwrap()) - 1
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.below(among.len() as u32) as usize]
    }

    fn fill(&mut self, template: &str) -> String {
        let (width, height) = self.size;
        let text = fill_blanks(template, |blank| match blank {
            "token" => format!("T{}", self.below(self.tokens.min(8))),
            "cell" => format!("{},{}", self.below(width), self.below(height)),
            "beside" => {
                let (col, row) = self.pick(&self.cells.clone()[..8]);
                format!("{},{}", (col + self.below(4)) % width, (row + self.below(4)) % height)
            }
            choices => self.pick(&Vec::from_iter(choices.split('|'))).to_owned(),
        });
        text.replace('<', "{").replace('>', "}")
    }

    fn start(&mut self, walls: u32) -> Game {
        let (width, height) = self.size;
        let mut symbol = || if self.below(100) < walls { self.pick(&['#', '#', '_']) } else { '.' };
        let rows: Vec<String> =
            (0..height).map(|_| (0..width).map(|_| symbol()).collect()).collect();
        let mut stage = Stage::rows(&Vec::from_iter(rows.iter().map(String::as_str)))
            .with(r#"senses: [(id: "xray", through_walls: true, distance: 60)]"#)
            .map(&self.fill("orientation: {Flat|Pointy}, light: {Bright|Dim|Dark}"))
            .other_map(r#"id: "cellar", light: Dark, rows: ["..#.."]"#);
        for number in 0..self.tokens {
            let at = (self.below(width), self.below(height));
            let traits: Vec<_> = TRAITS.iter().filter(|_| self.below(5) < 2).collect();
            let traits: Vec<_> = traits.into_iter().map(|it| self.fill(it)).collect();
            stage =
                stage.token(&format!("T{number}"), (at.0 as i32, at.1 as i32), &traits.join(", "));
            self.cells.push(at);
        }
        Game::new(&stage.small(), 1)
    }
}

#[track_caller]
fn assert_flags_are_plain(game: &Game, observers: usize, after: &str) {
    let (world, plain) = (game.world(), PlainSight::new(game.world()).unwrap());
    for (id, entity) in world.resource::<Roster>().iter().take(observers) {
        let perceived = plain.verdicts(id).filter(|(_, verdict)| verdict.sight != Sight::Unseen);
        let expected: Vec<_> = perceived.map(|(id, it)| (id, it.sight, it.image)).collect();
        let flags = world.get::<SightFlags>(entity).unwrap();
        let stored: Vec<_> =
            flags.iter().map(|(id, it)| (id, it.sight, it.image.clone())).collect();
        assert_eq!(stored, expected, "{id:?} after {after}");
        assert!(expected.iter().all(|(target, sight, _)| flags.sight(*target) == *sight));
    }
}

#[test]
fn flags_are_those_of_the_plain_ladder_through_any_changes() {
    // The last is enough for the work to be shared among threads.
    let worlds =
        [(1, (90, 70), 40, 4), (2, (20, 9), 30, 15), (3, (70, 40), 30, 0), (4, (40, 80), 300, 9)];
    let (small, tally) =
        ((10..34).map(|seed| (seed, (14, 6), 8, seed as u32 % 20)), Tally::default());
    for (seed, size, tokens, walls) in worlds.into_iter().chain(small) {
        let mut crowd = Crowd { dice: Seeded::new(seed), size, tokens, cells: Vec::new() };
        let mut game = crowd.start(walls);
        assert_flags_are_plain(&game, usize::MAX, "the start");
        for step in 0..if tokens < 100 { 60 } else { 9 } {
            let change = if step % 9 == 8 { "undo" } else { crowd.pick(CHANGES) };
            let line = crowd.fill(change);
            if tally.run(&mut game, &line).is_ok() {
                assert_flags_are_plain(&game, 40, &line);
            }
        }
    }
    tally.assert_fair();
}

#[test]
fn fog_is_what_the_plain_ladder_reaches_and_memory_is_the_map_as_last_seen() {
    let (small, tally) = ((40..54).map(|seed| (seed, (10, 5), seed as u32 % 20)), Tally::default());
    for (seed, size, walls) in [(5, (75, 14), 5), (6, (12, 70), 12)].into_iter().chain(small) {
        let mut crowd = Crowd { dice: Seeded::new(seed), size, tokens: 8, cells: Vec::new() };
        let mut game = crowd.start(walls);
        let mut last_seen = HashMap::new();
        let mut line = "the start".to_owned();
        for _ in 0..50 {
            let (world, truth) = (game.world(), game.view_as("GM"));
            let (plain, rules) = (PlainSight::new(world).unwrap(), world.resource::<Rules>());
            for (id, entity) in world.resource::<Roster>().iter().take(4) {
                let fog = world.get::<Fog>(entity).unwrap();
                let view = game.view(&Viewer::Token(id), MapId(0));
                for hex in truth.grid.hexes() {
                    let in_view = plain.has_in_view(id, MapId(0), hex);
                    if in_view {
                        last_seen.insert((id, hex), truth.terrain(hex, rules).cloned().unwrap());
                    }
                    let stored =
                        (fog.state(MapId(0), hex) == FogState::InView, view.terrain(hex, rules));
                    assert_eq!(
                        stored,
                        (in_view, last_seen.get(&(id, hex))),
                        "{id:?}, {hex:?}, {line}"
                    );
                }
            }
            // These would see things on the way, or bring in a token that has seen nothing.
            let is_sudden = |it: &&str| {
                !["move", "tick", "remove", "add"].iter().any(|verb| it.starts_with(verb))
            };
            let change = crowd.pick(&Vec::from_iter(CHANGES.iter().copied().filter(is_sudden)));
            line = crowd.fill(change);
            tally.run(&mut game, &line).ok();
        }
    }
    tally.assert_fair();
}

/// Such a crowd keeps only the recipes of its first views.
fn crowd_in_the_open(seed: u64, walls: u32) -> (Crowd, Game) {
    let mut crowd =
        Crowd { dice: Seeded::new(seed), size: (330, 200), tokens: 140, cells: Vec::new() };
    let game = crowd.start(walls);
    (crowd, game)
}

#[test]
fn in_the_open_a_step_is_judged_by_all_whom_it_concerns() {
    for (seed, walls) in [(7, 0), (8, 1)] {
        let (mut crowd, mut game) = crowd_in_the_open(seed, walls);
        game.ok("ambient dim");
        for step in 0..9 {
            let line = crowd.fill(match step {
                7 => "terrain {beside} wall",
                8 => "undo",
                _ => "place {token} on yard {beside}",
            });
            drop(game.run(&line));
            assert_flags_are_plain(&game, 24, &line);
        }
    }
}

#[test]
fn of_a_crowd_on_open_ground_only_those_who_see_it_all_have_it_all_in_view() {
    let (mut whole, mut partial) = (0, 0);
    for seed in 20..26 {
        let mut crowd =
            Crowd { dice: Seeded::new(seed), size: (90, 20), tokens: 140, cells: Vec::new() };
        let game = crowd.start(0);
        let (world, grid) = (game.world(), game.view_as("GM").grid);
        let plain = PlainSight::new(world).unwrap();
        assert_flags_are_plain(&game, usize::MAX, "the start");
        for (id, entity) in world.resource::<Roster>().iter() {
            let (fog, mut sees_all) = (world.get::<Fog>(entity).unwrap(), true);
            for hex in grid.hexes().step_by(113) {
                let in_view = plain.has_in_view(id, MapId(0), hex);
                let expected = if in_view { FogState::InView } else { FogState::Unexplored };
                assert_eq!(fog.state(MapId(0), hex), expected, "{id:?}, {hex:?}");
                sees_all &= in_view;
            }
            *(if sees_all { &mut whole } else { &mut partial }) += 1;
        }
    }
    assert!(whole > 100 && partial > 100, "{whole} and {partial}");
}

#[test]
fn a_crowd_remembers_what_it_first_saw_however_late_it_is_asked() {
    let ((_, mut early), (_, mut late)) = (crowd_in_the_open(9, 1), crowd_in_the_open(9, 1));
    let (first, sample) =
        (late.digest(), Vec::from_iter(early.view_as("GM").grid.hexes().step_by(97)));
    assert_eq!(reloaded(&mut early).digest(), first);
    let plain = PlainSight::new(early.world()).unwrap();
    let tokens =
        Vec::from_iter(early.world().resource::<Roster>().iter().map(|it| it.0).step_by(9));
    let seen = |id: &TokenId| {
        Vec::from_iter(sample.iter().map(|it| plain.has_in_view(*id, MapId(0), *it)))
    };
    let seen = Vec::from_iter(tokens.iter().map(seen));
    assert!(seen.iter().flatten().filter(|it| **it).count() > 100);

    for game in [&mut early, &mut late] {
        game.ok("terrain 160,100 radius 20 wall");
    }
    assert_eq!(late.digest(), early.digest());
    assert_eq!(reloaded(&mut late).digest(), early.digest());
    for (id, seen) in tokens.into_iter().zip(seen) {
        let entity = late.world().resource::<Roster>().iter().find(|it| it.0 == id).unwrap().1;
        let fog = late.world().get::<Fog>(entity).unwrap();
        let is_lost =
            |(hex, seen): (&Hex, bool)| seen && fog.state(MapId(0), *hex) == FogState::Unexplored;
        assert!(!sample.iter().zip(seen).any(is_lost), "{id:?}");
    }
}

#[test]
fn a_token_off_the_map_is_judged_by_the_same_ladder() {
    let mut game = Stage::corridor("...#...").map("light: Daylight").pair(5).start();
    let wolf = game.world().resource::<Roster>().named("Wolf").unwrap();
    game.app_mut().world_mut().get_mut::<Position>(wolf).unwrap().hex = Hex::new(9, 0);
    for (line, sight) in
        [("tick 1", "unseen"), ("terrain 3,0 floor", "seen"), ("ambient dark", "unseen")]
    {
        game.ok(line);
        assert_flags_are_plain(&game, 2, line);
        assert_eq!(game.ok("sight Scout Wolf")["sight"], sight);
    }
}
