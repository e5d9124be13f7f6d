//! The flags and fog of a crowd, against the plain ladder on every pair and every hex.

use std::collections::HashMap;

use bevy::prelude::Entity;
use hexwatch::prelude::*;
use hexwatch::rules::dice::{Die, FaceSource, Seeded};
use hexwatch::sim::sight::{PlainSight, SightWork};

use crate::support::{Play, Stage, Tally, TestDir, file_command, fill_blanks, reloaded, saved};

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

/// The memories of such a crowd are implied, and its sight is left until it is read.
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
fn flags_that_are_first_read_late_are_those_of_that_moment() {
    for (seed, walls) in [(20, 0), (21, 1), (22, 2)] {
        let (mut crowd, mut game) = crowd_in_the_open(seed, walls);
        let (_, entity) = game.world().resource::<Roster>().iter().last().unwrap();
        let copy = game.world().get::<SightFlags>(entity).unwrap().clone();
        let (_, fresh) = crowd_in_the_open(seed, walls);
        let (_, twin) = fresh.world().resource::<Roster>().iter().last().unwrap();
        // A change to everyone's light or settings would have all flags worked out at once.
        let is_local =
            |it: &&str| !["ambient", "setting", "tick"].iter().any(|verb| it.starts_with(verb));
        let changes = Vec::from_iter(CHANGES.iter().copied().filter(is_local));
        for step in 1..=12 {
            let change = if step % 5 == 0 { "undo" } else { crowd.pick(&changes) };
            let line = crowd.fill(change);
            drop(game.run(&line));
            // Each round reads some for the first time.
            assert_flags_are_plain(&game, 4 * step, &line);
        }
        assert_eq!(Some(&copy), fresh.world().get::<SightFlags>(twin));
    }
}

#[test]
fn a_crowd_that_nobody_looks_at_is_not_scanned_or_saved_hex_by_hex() {
    let (_, mut game) = crowd_in_the_open(9, 1);
    let text = saved(&mut game);
    assert_eq!(text.matches(r#""in view""#).count(), 2 * 140, "in the game and in its opening");
    for game in [reloaded(&mut game), game] {
        assert_eq!(game.world().resource::<SightWork>().views_scanned, 0);
    }
}

/// For every ninth token, whether each of some hexes passes a test.
fn sample(game: &Game, test: impl Fn(TokenId, Entity, Hex) -> bool) -> Vec<bool> {
    let hexes = Vec::from_iter(game.view_as("GM").grid.hexes().step_by(197));
    let tokens = game.world().resource::<Roster>().iter().step_by(9);
    let of_token = |(id, entity)| Vec::from_iter(hexes.iter().map(|hex| test(id, entity, *hex)));
    tokens.flat_map(of_token).collect()
}

fn in_plain_view(game: &Game) -> Vec<bool> {
    let plain = PlainSight::new(game.world()).unwrap();
    sample(game, |id, _, hex| plain.has_in_view(id, MapId(0), hex))
}

fn explored(game: &Game) -> Vec<bool> {
    let fog = |entity| game.world().get::<Fog>(entity).unwrap();
    sample(game, |_, entity, hex| fog(entity).state(MapId(0), hex) != FogState::Unexplored)
}

#[test]
fn a_crowd_remembers_what_it_saw_whenever_it_is_asked_saved_or_taken_back() {
    let ((_, mut early), (_, mut late)) = (crowd_in_the_open(9, 1), crowd_in_the_open(9, 1));
    let first = in_plain_view(&early);
    assert!(first.iter().filter(|it| **it).count() > 100);
    let (mut ever, mut digests) = (first.clone(), Vec::new());
    for line in [
        "terrain 100,100 thicket",
        "place T0 on yard 7,7",
        "terrain 161,50 wall",
        "newmap loft 3 3 floor",
        "unmap loft",
        "terrain 160,100 radius 20 wall",
        "terrain 160,100 radius 20 floor",
    ] {
        digests.push(late.digest());
        early.ok(line);
        late.ok(line);
        ever.iter_mut().zip(in_plain_view(&early)).for_each(|(ever, now)| *ever |= now);
        assert!(explored(&early) == ever, "{line}");
        early = reloaded(&mut early);
        assert_eq!(late.digest(), early.digest(), "{line}");
    }
    assert!(explored(&late) == ever && ever != first);

    let dir = TestDir::new();
    dir.write("game.ron", saved(&mut late));
    assert_eq!(dir.hexwatch("replay game.ron").code, 0);
    for digest in digests.into_iter().rev() {
        late.ok("undo");
        assert_eq!(late.digest(), digest);
    }
    assert!(explored(&late) == first);
}

#[test]
fn a_crowd_keeps_nothing_of_a_save_whose_loading_is_undone() {
    let game_with = |wall: &str| {
        let rows = [vec![".".repeat(330); 100], vec![wall.repeat(330)], vec![".".repeat(330); 99]];
        let rows = rows.concat();
        let stage = Stage::rows(&Vec::from_iter(rows.iter().map(String::as_str)));
        let stage = (0..140).fold(stage, |stage, at| stage.token(&format!("T{at}"), (at, 9), ""));
        Game::new(&stage.small(), 1)
    };
    let (mut game, text) = (game_with("#"), saved(&mut game_with(".")));
    // Only the loading of the same campaign is a step, so this is as a save that was edited.
    let id_in = |text: &str| text.lines().find(|it| it.starts_with("  id:")).unwrap().to_owned();
    let text = text.replace(&id_in(&text), &id_in(&saved(&mut game)));
    let (before, digest, dir) = (in_plain_view(&game), game.digest(), TestDir::new());
    game.ok(&file_command("load", &dir.write("other.ron", text)));
    assert!(explored(&game) != before);
    game.ok("undo");
    assert_eq!(game.digest(), digest);
    assert!(explored(&game) == before);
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

#[test]
fn a_partys_member_in_a_crowd_keeps_its_chart() {
    let rows = vec![".".repeat(330); 200];
    let crowd = (0..140).map(|at| format!(r#"(name: "T{at}", map: "yard", at: ({at}, 9)),"#));
    let text = format!(
        r#"(maps: [(id: "land", scale: Miles(6), legend: {{'.': "grassland", 'f': "forest"}},
                    rows: ["...........f"]), (id: "yard", rows: {rows:?})],
            tokens: [(name: "Ada", at: (0, 0), owner: "red"), {}],
            party: (members: ["Ada", "T0"], charted: ["forest"]))"#,
        String::from_iter(crowd)
    );
    let mut game = Game::new(&hexwatch::Scene::parse("crowd", &text).unwrap(), 1);
    assert_eq!(game.ok("fog T0 on land 11,0")["fog"], "remembered");
}
