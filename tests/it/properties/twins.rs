//! Two games that differ only in what a player cannot perceive are the same game to that player.

#[cfg(feature = "serve")]
mod sockets;

use hexwatch::Scene;
use hexwatch::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;

use super::script::filled;
use crate::encounters::plain;
use crate::journey::Trek;
use crate::support::{Play, ReadTokens, Stage, Tally, for_all, journals, now_and_then, scripts};

/// Every command that a player has, for Scout and Porter. They name the secrets too, to probe for them.
const PLAY: &[&str] = &[
    "tick {1|1|3|40|700|9000}",
    "tick {1|2|5}",
    "move {Scout|Porter|Lurker} {cell}",
    "move {Scout|Porter} {cell} {cell}",
    "{open|close} {Scout|Porter} {4,1|3,2|8,1|8,3|1,0}",
    "fog {Scout|Porter|Lurker} {cell}",
    "fog Scout on {vault|vaul|cave} 1,0",
    "start {Scout|Porter} {sleep|rest|watch|hide|wait for 30|search at 2,1|craft recipe torches}",
    "{cancel|stop|resume|forget} {Scout|Porter|Lurker}",
    "answer {stop|continue|ignore} {all|all|Scout|Lurker|Rival}",
    "answer {stop|continue}",
    "hand Scout {torch|ration|idol|idle} 1 {Porter|Lurker|Lurkr|Rival}",
    "use {Scout|Porter} {torch|idol}",
    "{buy|sell} {Scout|Porter} {torch|ration|idol} 2",
    "gossip {Scout|Porter}",
    "route {cell}",
    "travel {cell} for {0|1|2}",
    "travel for 1",
    "{halt|camp|leave|epilogue|journey|help|enter|enter Crypt|enter Cript}",
    "party {pace slow|pace normal|speed boat|speed walk|navigator Porter|navigator Lurker|fire true}",
    "duty {Scout|Porter|Lurker} {1|2|3} {sleep|watch|rest}",
    "go {Scout|Porter|party} {cell}",
    "attack {Scout|Porter|party} {Lurker|Lout|Rival|Goblin|@3|@4|2,1|12,2}",
    "{attack|hold} {Scout|party}",
    "show {Scout|Porter|Lurker|Lout|Rival|@3}",
    "view",
    "options {Scout|Porter|Lurker} {cell}",
    "options {Scout|Porter}",
    "{ways|unpin} {cell}",
    "pin {private|party} {on vault 1,1|on vaul 1,1|2,1|9,3} Hm",
    "journal",
    "party {merge|share} {Scouts|Rivals|Rivls|party}",
    "{travel|route} with {Scouts|Rivals|Rivls} {cell}",
    "parley {talk|way|pass|fight}",
    "follow",
    "roll {navigation|forage|attack|nonsense}{| 3| 30}",
];

/// It is slow to work out, so it comes only at the end of a game.
const FORECAST: &str = "forecast";

/// What the GM may do unseen in any game.
const ANYWHERE: &[&str] = &[
    "newmap vault 3 3 floor\nadd {Goblin|Lurker|party|red} on vault 1,1",
    r#"define "(items: [(id: ""idol"")])""#,
    r#"note {cell} "A trap.""#,
];

struct Twins {
    /// The second is the one with the secrets.
    games: [Game; 2],
    player: &'static str,
    share_a_seed: bool,
}

/// Goes on with a `tick` that has paused, as the window does.
fn in_full(game: &mut Game, player: &str, line: &str) -> Result<Reply, Refusal> {
    let reply = game.run_as(player, line)?;
    match reply.get("turns_left").filter(|_| line.starts_with("tick")) {
        Some(left) => in_full(game, player, &format!("tick {left}")),
        None => Ok(reply),
    }
}

/// The players see the weather's dice fall, and those differ from seed to seed.
fn without_weather_dice(json: &str) -> String {
    let mut pieces = json.split("\"weatherRoll\":");
    let head = pieces.next().into_iter();
    head.chain(
        pieces.map(|piece| piece.split_once("\"roll\":").unwrap().1.split_once('}').unwrap().1),
    )
    .collect()
}

enum Step {
    Play(String),
    /// The GM's commands, in the second game alone.
    Secret(String),
}

impl std::fmt::Debug for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Play(line) => write!(f, "{line}"),
            Self::Secret(lines) => write!(f, "in secret: {lines:?}"),
        }
    }
}

/// Mostly play, with `more` of the commands that matter most here.
fn steps(more: &[&'static str], secrets: &[&'static str]) -> impl Strategy<Value = Vec<Step>> {
    let play = filled([PLAY, more, more, more].concat()).prop_map(Step::Play);
    let secret = filled([ANYWHERE, secrets].concat()).prop_map(Step::Secret);
    scripts(prop_oneof![3 => play, 1 => secret], 30..50)
}

impl Twins {
    fn of(scene: &Scene, seeds: [u64; 2], player: &'static str) -> Self {
        Self {
            games: seeds.map(|seed| Game::new(scene, seed)),
            player,
            share_a_seed: seeds[0] == seeds[1],
        }
    }

    fn after(mut self, lines: &str) -> Self {
        for game in &mut self.games {
            game.ok(lines);
        }
        self
    }

    /// With a position to forecast a route to, that and the journals are compared at the end.
    fn hold_through(
        mut self,
        steps: &[Step],
        near_by: Option<&str>,
        tally: &Tally,
    ) -> Result<(), TestCaseError> {
        for step in steps {
            let is_accepted = match step {
                Step::Play(line) => self.agree_on(line)?,
                Step::Secret(lines) => {
                    lines.lines().filter(|line| self.games[1].run(line).is_ok()).count() > 0
                }
            };
            if tally.count(is_accepted) {
                self.agree_on("view")?;
            }
        }
        self.agree_on("view")?;
        let Some(near_by) = near_by else { return Ok(()) };
        self.agree_on(&format!("{FORECAST} {near_by}"))?;
        let [first, second] = self.games.each_mut().map(|game| journals(game, self.player));
        prop_assert_eq!(first, second);
        Ok(())
    }

    fn answers(&mut self, line: &str) -> [Result<String, Refusal>; 2] {
        self.games.each_mut().map(|game| {
            let json = serde_json::to_string(&in_full(game, self.player, line)?).unwrap();
            Ok(if self.share_a_seed { json } else { without_weather_dice(&json) })
        })
    }

    /// Gives whether the command was accepted.
    fn agree_on(&mut self, line: &str) -> Result<bool, TestCaseError> {
        let answers = self.answers(line);
        let is_accepted = answers[0].is_ok();
        let [first, second] = answers.map(|it| it.unwrap_or_else(|refusal| format!("{refusal:?}")));
        let same = first.chars().zip(second.chars()).take_while(|(a, b)| a == b).count();
        let near =
            |text: &str| String::from_iter(text.chars().skip(same.saturating_sub(150)).take(300));
        prop_assert!(
            first == second,
            "`{line}` tells them apart:\n{}\n{}",
            near(&first),
            near(&second)
        );
        Ok(is_accepted)
    }
}

/// The east wing is sealed, and nothing in the west wing perceives through walls.
fn house() -> Stage {
    let rows = [
        "....#...#.................",
        "....+...#.....#...........",
        "...##...#.....+...........",
        "........#.....#...........",
        "........#.................",
    ];
    let kit = r#"disposition: Friendly, stats: {"hp": 30, "max_hp": 30},
        inventory: [("torch", 3), ("wood", 4), ("rag", 4)]"#;
    Stage::rows(&rows)
        .map("light: Dark")
        .token("Scout", (3, 1), &format!(r#"owner: "red", ready: ["Darkvision"], {kit}"#))
        .token("Porter", (7, 3), &format!(r#"owner: "red", {kit}"#))
        .token("Rival", (20, 2), &format!(r#"owner: "blue", {kit}"#))
}

const WALKS: &[&str] =
    &["move Scout {cell}", "move Scout {cell} {cell}", "go Scout {cell}\ntick 2"];

const IN_THE_HOUSE: &[&str] = &[
    "terrain {9|10|12|16|25},{0|1|2|3|4} {wall|floor|thicket|water|door}",
    "terrain 8,{1|3} {wall|\"secret door\"}",
    "spawn Goblin {10|12|17},{1|2|3} neutral",
    "light Lamp {9|10|13},{0|2|4} 20 40",
    "zone {11|15},2 fog true",
    "move Rival {9|13|22},{1|3}",
    "as blue pin private {cell} Mine",
    "add Lurker 12,0\nset Lurker gm_hidden true\ngrant Lurker Torch\nbehave Lurker hunter\n\
     set Lurker disposition hostile\nplace Lurker {2,1|4,1|5,3|6,3}",
    "spawn Wolf 11,3 hostile\nspawn Bandit 12,3 friendly\ncontrol Wolf true\nattack Wolf 12,3",
];

/// Scout and Porter have a plain to themselves. Far off is a land that they can neither see nor reach.
fn shore() -> Trek {
    let row = format!("{}{}{}", ".".repeat(8), "~".repeat(9), "ffhh.....");
    Trek { rows: vec![row; 5], modifier: 0, encounter_dc: 17, weather: None, ..Trek::over(&[]) }
}

fn endless_plain() -> Stage {
    let rows = vec![".".repeat(50); 50];
    Trek { rows, at: (25, 25), modifier: -100, ..Trek::over(&[]) }.stage()
}

const ASTRAY: &str = "stat Porter skills.sur.mod -100\ntravel 20,20 for 2";

const OVER_THE_SEA: &[&str] = &[
    "terrain {17|20|25},{0|2|4} {hills|swamp|sea|peaks}",
    "road 18,0 24,4",
    "site Crypt at 25,4\nsite Crypt seen_from none\nsite Crypt inside cave 0,0\nsite Crypt at {cell}",
    "site Tower at 22,2\nsite Tower seen_from 2",
    "site Vault at 25,0\nsite Vault found {hidden|secret}\nsite Vault text Gold.\nsite Vault at {cell}",
    "improvise {20|23},{0|3}",
    "site Warren at 24,0\nsite Warren found hidden\nsite Warren settlement true\nsite Warren at {cell}",
    "rumour Tale text Gold.\nrumour Tale mark {cell}",
    "label 21,1 Mordant",
    "band Reavers at {19|24},{1|3}\nband Reavers {range 3|route 18,0 25,4|on_sight chase}\nband Reavers fire true",
    r#"define "(calendar: (events: [(name: ""Coup"", on: ""Day 9000"", text: ""Drums."", note: ""Hm."")]))""#,
    r#"define "(travel: (tables: [(id: ""deep"", when: (terrain: [""swamp""]), entries: [(range: (1, 100), brings: Sign(""Hm.""))])]))""#,
    "add Lurker 20,2\nset Lurker gm_hidden true\nplace Lurker {cell}",
];

/// Two parties that are both lost may meet on one seed and not on another, so they are for twins of one seed.
const SPLITTING: &[&str] =
    &["party split Scouts Porter", "travel {cell} for {1|2}", "answer continue all"];

const AMONG_RIVALS: &[&str] = &[
    "party with Rivals {at 22,1|at 25,4|pace slow|fire true}",
    "as blue route {21|25},{0|4}",
    "as blue pin party 23,1 Ours",
    "item Rival ration {3|9}",
];

const ON_THE_ROAD: &[&str] = &["travel {cell} for {1|2}", "answer continue all", "journey"];
const AS_SCOUT: &str = "set Guide name Scout\nitem Porter canoe 0\nparty play_encounters false";

/// The players notice how a pace's die falls, and it differs from seed to seed.
const STEADY: &str =
    r#"define "(travel: (paces: [(id: ""slow"", phrase: ""slowly"", dc_change: -5)]))""#;

const IN_THE_ENCOUNTER: &[&str] = &[
    "add Lurker on yard 9,0\nset Lurker gm_hidden true\ngrant Lurker Torch\nbehave Lurker hunter\n\
     set Lurker disposition hostile\nplace Lurker on encounter {12|14|16},{12|14|16}",
    "item {Lout|\"Lout 1\"} spellbook 1",
    "stat {Lout|\"Lout 1\"} skills.his.mod 4",
    "terrain on yard 9,0 swamp",
];

const ON_THE_CARD: &[&str] =
    &["ruling {reroll|creature Ogre|number 7|feet 15|say Drums.|unknown_as a shape}"];
const DROPPED: &[&str] = &["encounter\nruling {reroll|creature Ogre|say Drums.}\nruling drop"];

const UNMET: &str = "newmap vault 3 3 floor\nadd Lout on vault 1,1\nencounter Ghost 3 60";

#[test]
fn on_a_local_map() {
    let scene = house().small();
    let inputs =
        (steps(&["move {Scout|Porter} {cell}"], IN_THE_HOUSE), any::<u64>(), now_and_then());
    for_all(48, inputs, |(steps, seed, closes), tally| {
        Twins::of(&scene, [seed; 2], "red").hold_through(&steps, closes.then_some("2,0"), tally)
    });
}

/// Here the secret is within reach: a wall in the dark. The games may part once both have found it.
#[test]
fn feeling_the_way() {
    let hall = Stage::rows(&[".".repeat(26).as_str(); 5]).map("light: Dark");
    let scene = hall.token("Scout", (0, 2), r#"owner: "red""#).small();
    let inputs = (vec(filled(WALKS.to_vec()), 12), 3..23_i64, 0..5);
    for_all(64, inputs, |(walks, col, row), tally| {
        let mut twins = Twins::of(&scene, [0; 2], "red");
        let wall = Vec::from_iter((0..5).filter(|it| *it != row).map(|row| format!("{col},{row}")));
        twins.games[1].ok(&format!("terrain {} wall", wall.join(" ")));
        for walk in walks.iter().flat_map(|it| it.lines()) {
            let answers = twins.answers(walk);
            tally.count(answers[0].is_ok());
            let has_found = |game: &mut Game| {
                game.show("Scout")["at"][0].as_i64() >= Some(col)
                    || wall
                        .iter()
                        .any(|at| game.ok(&format!("fog Scout {at}"))["fog"] != "unexplored")
            };
            if twins.games.iter_mut().all(has_found) {
                break;
            }
            prop_assert_eq!(&answers[0], &answers[1], "{}", walk);
            twins.agree_on("view")?;
        }
        Ok(())
    });
}

#[test]
fn overland() {
    let scene = shore().stage().small();
    let inputs = (steps(ON_THE_ROAD, OVER_THE_SEA), any::<u64>(), now_and_then());
    for_all(48, inputs, |(steps, seed, closes), tally| {
        Twins::of(&scene, [seed; 2], "red").after(AS_SCOUT).hold_through(
            &steps,
            closes.then_some("2,0"),
            tally,
        )
    });
}

/// Blue's party is over the sea in both games, and goes about its own business in one alone.
#[test]
fn beside_another_party() {
    let rival = r#"owner: "blue", stats: {"hp": 20, "max_hp": 20, "skills.sur.mod": 0}"#;
    let stage = Trek { encounter_dc: 21, ..shore() }.stage().token("Rival", (24, 2), rival);
    let parties = r#"parties: [(name: "Rivals", members: ["Rival"], supplies: false)]"#;
    let scene = stage.with(parties).small();
    let inputs = (steps(SPLITTING, AMONG_RIVALS), any::<u64>(), now_and_then());
    for_all(24, inputs, |(steps, seed, closes), tally| {
        let twins = Twins::of(&scene, [seed; 2], "red").after(AS_SCOUT);
        twins.hold_through(&steps, closes.then_some("2,0"), tally)
    });
}

/// The party is always lost on a plain that looks the same everywhere, and each seed has it stray
/// another way.
#[test]
fn while_lost() {
    let scene = endless_plain().small();
    let inputs = (steps(ON_THE_ROAD, &[]), any::<[u64; 2]>(), now_and_then());
    for_all(48, inputs, |(steps, seeds, closes), tally| {
        let twins = Twins::of(&scene, seeds, "red").after(AS_SCOUT).after(STEADY);
        twins.after(ASTRAY).hold_through(&steps, closes.then_some("99,0"), tally)
    });
}

#[test]
fn in_an_encounter() {
    let scene = plain().small();
    let inputs =
        (steps(&["tick 1", "attack party"], IN_THE_ENCOUNTER), any::<u64>(), now_and_then());
    for_all(48, inputs, |(steps, seed, closes), tally| {
        let mut twins = Twins::of(&scene, [seed; 2], "party");
        twins.games[1].ok(UNMET);
        twins.after("encounter Lout 2 60").hold_through(&steps, closes.then_some("2,0"), tally)
    });
}

/// A roll waits for the GM in both games and is changed in one; or comes and goes in one alone.
#[test]
fn before_the_gm_has_shown_a_roll() {
    let scene = shore().stage().small();
    for (opening, secrets) in [("encounter", ON_THE_CARD), ("", DROPPED)] {
        for_all(
            16,
            (steps(ON_THE_ROAD, secrets), any::<u64>(), now_and_then()),
            |(steps, seed, closes), tally| {
                Twins::of(&scene, [seed; 2], "red").after(AS_SCOUT).after(opening).hold_through(
                    &steps,
                    closes.then_some("2,0"),
                    tally,
                )
            },
        );
    }
}

#[test]
fn the_twins_are_given_every_command_that_a_player_has() {
    let mut game = Game::new(&house().small(), 0);
    let first_words = PLAY.iter().chain([&FORECAST]).flat_map(|template| {
        let choices = template.strip_prefix('{').and_then(|it| it.split('}').next());
        choices.unwrap_or(template).split('|').filter_map(|it| it.split(' ').next())
    });
    let given = Vec::from_iter(first_words);
    for usage in game.ok_as("red", "help")["help"].as_array().unwrap() {
        let verb = usage.as_str().unwrap().split(' ').next().unwrap();
        assert!(given.contains(&verb), "{verb} needs a template in PLAY in {}", file!());
    }
}

/// A secret that the rules refuse would test nothing.
#[test]
fn every_secret_changes_the_game() {
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let starts = [
        (house().small(), "", IN_THE_HOUSE),
        (shore().stage().small(), "", OVER_THE_SEA),
        (plain().small(), "encounter Lout 1 60", IN_THE_ENCOUNTER),
        (shore().stage().small(), "encounter", ON_THE_CARD),
        (shore().stage().small(), "", DROPPED),
    ];
    for (scene, opening, secrets) in starts {
        // No map can be added during an encounter.
        for secret in secrets.iter().chain(ANYWHERE.iter().filter(|_| opening.is_empty())) {
            let mut changes = |_| {
                let mut game = Game::new(&scene, 0);
                game.ok(opening);
                let (before, lines) =
                    (game.digest(), filled(vec![secret]).new_tree(&mut runner).unwrap());
                lines.current().lines().all(|line| game.run(line).is_ok())
                    && game.digest() != before
            };
            assert!((0..6).any(&mut changes), "{secret}");
        }
    }
}
