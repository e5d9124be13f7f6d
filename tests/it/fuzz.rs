//! Feeds each reader mutations of sound input, and plays whatever it accepts. `docs/testing.md` says
//! how to run these for longer.

mod driver;
mod mutate;
mod session;

use std::collections::BTreeSet;
use std::fs;

use driver::{Round, fuzz};
use hexwatch::format::read_ruleset;
use hexwatch::prelude::*;
use hexwatch::rules::dice::{DiceExpr, Seeded};
use hexwatch::rules::effect::Change;
use hexwatch::{Command, Scene};
use mutate::mutated;
use rand::RngExt;
use session::{PLAY, RUN, Session};

use crate::imports::{bestiaries, creatures, maps, tables, worldographer};
use crate::pictures::png;
use crate::properties::script;
use crate::saves::{evening_at_the_mill, lost_on_the_coast};
use crate::scenes::YARD;
use crate::support::{Play, SMALL_RULES, TestDir, duel, in_project, saved};

/// A file of the project. Its comments would only soak up mutations.
fn read(path: &str) -> String {
    let text = fs::read_to_string(in_project(path)).unwrap();
    text.split_inclusive('\n').filter(|line| !line.trim().starts_with("//")).collect()
}

fn under_small_rules(scene: &str) -> String {
    scene.replace("\"dnd5e\"", "\"small.ron\"").replace("\"dnd5e-srd\"", "\"small.ron\"")
}

/// It has an overland map, a local one, a creature and a quest.
fn campaign() -> String {
    under_small_rules(&read("assets/new-campaign.ron"))
}

/// Opens a scene or a save. A refusal must have an error, and name only lines that the text has.
/// It gives how many of those it names.
fn open(round: &Round, text: &str) -> Result<Scene, usize> {
    Scene::open(round.dir.write("input.ron", text)).map_err(|problems| {
        assert!(problems.has_errors(), "refused for no error: {problems}");
        let own = problems.iter().filter(|problem| problem.file.ends_with("input.ron"));
        let mut lines = own.filter_map(|problem| Some(problem.position?.line));
        let last = text.split('\n').count();
        assert!(lines.all(|line| (1..=last).contains(&line)), "no such line: {problems}");
        BTreeSet::from_iter(problems.iter().map(|problem| problem.position.map(|it| it.line))).len()
    })
}

fn try_to_play(round: &mut Round, text: &str) {
    let scene = open(round, text);
    round.tally.count(scene.is_ok());
    if let Ok(scene) = scene {
        Session::new(round, &scene).play().check();
    }
}

#[test]
fn scenes_and_rulesets() {
    let mill = read("tests/formats/v1/scene.ron").replace("ruleset.ron", "small.ron");
    let scenes = [
        campaign(),
        campaign(),
        mill.replace("\"mud\"", "\"water\"").replace("Goggles", "Torch"),
        script::stage().small_text(),
        under_small_rules(&read("scenes/overland.ron")),
        read("scenes/ruin.ron"),
        read("scenes/expedition.ron"),
    ];
    let scene = |round: &mut Round| {
        let text = round.mutation_of(&scenes);
        try_to_play(round, &text);
    };
    let slips = |round: &mut Round| {
        for _ in 0..8 {
            let text = round.mutation_of(&[under_small_rules(YARD)]);
            let opened = open(round, &text);
            round.tally.count(opened.is_ok());
            match opened {
                Ok(scene) => assert!(Game::new(&scene, 1).run("tick 100").is_ok()),
                Err(lines) => assert!(lines < 12, "a few slips put {lines} lines at fault"),
            }
        }
    };
    let ruleset = |round: &mut Round| {
        let name = round.pick(&SMALL_RULES).0;
        let text = fs::read_to_string(round.dir.path(name)).unwrap();
        let text = round.mutation_of(&[text]);
        round.dir.write(name, text);
        let scene = round.pick(&scenes[..4]);
        try_to_play(round, scene);
    };
    fuzz("scenes", 90, &[("scenes", &scene), ("slips", &slips), ("rulesets", &ruleset)]);
}

#[test]
fn saves() {
    let dir = TestDir::new().with_small_rules();
    let campaign = Scene::open(dir.write("campaign.ron", campaign())).unwrap();
    let after = |lines| {
        let mut game = Game::new(&campaign, 1);
        game.ok(lines);
        game
    };
    let games = [
        evening_at_the_mill(),
        lost_on_the_coast(),
        after("place Scout 6,2\nenter\ngo party 5,3\ntick 2"),
        after("duty Knight 1 fish\nroute 6,2\nencounter Wolf 2 30"),
    ];
    let mut saves = Vec::from(games.map(|mut game| saved(&mut game)));
    saves.push(read("tests/formats/v1/journey.ron"));
    // The rules are most of the text, and the state is where most can go wrong.
    let parts = Vec::from_iter(saves.iter().map(|save| {
        let [state, log] = ["\n    settings:", "\n  log:"].map(|field| save.find(field).unwrap());
        [&save[..state], &save[state..log], &save[log..]]
    }));
    let save = |round: &mut Round| {
        let (at, donor) = (*round.pick(&[0, 1, 1, 1, 1, 2]), round.pick(&parts));
        let mut parts = round.pick(&parts).map(String::from);
        parts[at] = mutated(&parts[at], donor[at], &mut round.rng);
        try_to_play(round, &parts.concat());
    };
    fuzz("saves", 48, &[("saves", &save)]);
}

/// Imports `input`, which must be refused by name or give a file that plays.
fn import(round: &mut Round, flags: &str) {
    let ran = round.dir.hexwatch(&format!("import input -o out.ron {flags}"));
    if !round.tally.count(ran.code == 0) {
        let is_explained =
            ran.code == 1 && ran.err.starts_with("input:") && ran.err.contains(" error: ");
        return assert!(is_explained || ran.code == 2, "{}", ran.err);
    }
    let out = round.dir.path("out.ron");
    let text = fs::read_to_string(&out).unwrap();
    let scene = if text.contains("\n    maps: [") {
        Scene::open(out)
    } else {
        read_ruleset(out.to_str().unwrap()).expect("the ruleset does not open");
        Scene::open(round.dir.write("input.ron", campaign().replace("small.ron", "out.ron")))
    };
    let mut session = Session::new(round, &scene.expect("the scene does not open"));
    for id in text.split("id: \"").skip(1).filter_map(|rest| rest.split('"').next()).take(3) {
        session.run(&format!("montage 2 terrain \"{id}\" encounter 1"));
        session.run(&format!("encounter \"{id}\" 2 30"));
    }
    session.play().check();
}

#[test]
fn imports() {
    let importer = |sound: &[&str]| {
        let sound = Vec::from_iter(sound.iter().map(ToString::to_string));
        move |round: &mut Round| {
            let text = round.mutation_of(&sound);
            round.dir.write("input", text);
            import(round, "--extends small.ron");
        }
    };
    let [vale, wilds, monsters] =
        ["vale.txt", "wilds.csv", "monsters.json"].map(|it| read(&format!("scenes/import/{it}")));
    let levels =
        "option horizontal\n-01.02.01 hill name=\"a|b\" 9\n01.02 forest\n01.02-03.04 road\n";
    let tileset = r#"><tile id="0" class="fen"/><tile id="1"><image source="hill.png"/></tile>
        <wangsets><wangset><wangcolor name="Sand"/><wangtile tileid="2" wangid="0,1,0,1"/>
        </wangset></wangsets></tileset>"#;
    let tmx = |layer| maps::tmx(layer).replace(r#"source="../art/land.tsx"/>"#, tileset);
    let packed = tmx(r#"<data encoding="base64">AQAAAAIAAAADAAAAAQAAAA==</data>"#);
    let tmj = r#"{"orientation": "hexagonal", "staggeraxis": "y", "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "forest"}, {"id": 1, "type": "sea"}]}],
        "layers": [{"type": "tilelayer", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 2, "data": [1, 2, 1, 1]}]},
        {"type": "objectgroup", "objects": [{"name": "road", "x": 1, "y": 2, "polyline": [{"x": 0, "y": 0}, {"x": 9, "y": 9}]}]}]}"#;
    let weights = "Creature\tNumber\tWeight\nWolves\t1d4+1\t30\nA boar\t1\t10\n";
    let picture = |round: &mut Round| {
        let sides = [1, 350, 400, 500, 600, 700, 1_000];
        let picture = png(*round.pick(&sides), *round.pick(&sides));
        round.dir.write("input", picture);
        let flag = *round.pick(&["columns", "hex-size"]);
        let [size, origin] =
            ["20", "35,35"].map(|it| round.mutation_of(&[it]).replace(['\0', '\n'], ""));
        let flags = match round.rng.random_range(0..3) {
            0 => format!("--columns=6 --origin={origin}"),
            1 => format!("--{flag}={size} --pointy --feet=5"),
            _ => format!("--{flag}={size}"),
        };
        round.dir.write("flags.txt", &flags);
        import(round, &flags);
    };
    let key = |round: &mut Round| {
        let prose = "---\ntitle: x\n---\n## Hex 0101: Mill (hidden)\n<!-- hexwatch: (name:\"Mill\",at:(0,0),links:[(1,1)]) -->\n> [!read-aloud]\n> It *turns*.\n\n- Rats\n# Rest\n- **02.01** **Weir** - Eels.\n\n0202 Pan: Salt.";
        let sheet = "Mine\nHex,Name,Players,Notes\n101,Mill,It turns.,\"Rats,\nbats\"\n2.02,,,Salt";
        let text = round.mutation_of(&[prose, sheet]);
        round.dir.write("input", text);
        round.dir.write("map.txt", "0101 grass village\n0102 grass\n0201 forest\n0202 hill");
        import(round, "map.txt --extends small.ron");
    };
    let kinds: [driver::Kind; _] = [
        ("keys", &key),
        ("Text Mapper", &importer(&[maps::VALE, &vale, levels])),
        ("Tiled", &importer(&[&tmx(maps::CSV_LAYER), &packed, tmj])),
        ("5e-database", &importer(&[&creatures::monsters().to_string(), &monsters])),
        ("Worldographer", &importer(&[worldographer::ISLE])),
        ("5etools", &importer(&[&bestiaries::five_tools().to_string()])),
        ("Open5e", &importer(&[&bestiaries::open5e().to_string()])),
        ("PF2e", &importer(&[&bestiaries::pf2e().to_string()])),
        ("statblocks", &importer(&[bestiaries::BREW, bestiaries::NOTE, bestiaries::CLASSIC])),
        ("Hex Describe", &importer(&[tables::DESCRIBED])),
        ("actors", &importer(&[&creatures::scout().to_string()])),
        ("tables", &importer(&[tables::BY_TERRAIN, tables::NOTES, &wilds, weights])),
        ("RollTables", &importer(&[&tables::roll_table().to_string()])),
        ("pictures", &picture),
    ];
    fuzz("imports", 64, &kinds);
}

/// Gives a game sound lines, and a few mutations of each.
fn command(round: &mut Round, start: &str, as_player: bool) {
    let scene = open(round, start).unwrap();
    let mut session = Session::new(round, &scene);
    for _ in 0..30 {
        let is_run = session.round.rng.random_ratio(if as_player { 1 } else { 3 }, 4);
        let templates = if is_run { RUN } else { PLAY };
        let seat = if as_player && !is_run { session.player() } else { "GM".into() };
        let prefix = if seat == "GM" { String::new() } else { format!("as {seat} ") };
        let line = session.line_from(templates, &seat);
        for _ in 0..if as_player && is_run { 0 } else { 4 } {
            let other = mutated(&line, &session.filled(templates), &mut session.round.rng);
            if other != line {
                let is_accepted = session.run(&(prefix.clone() + &other.replace('\n', " ")));
                session.round.tally.count(is_accepted);
            }
        }
        session.run(&(prefix + &line));
    }
    session.check();
}

fn dice(round: &mut Round) {
    let sound = ["2d8*10", "1d4+1", "d%", "d12 + d8", "3", "10 × 3d6 − 2 + 1000d1000000 x 7"];
    for _ in 0..50 {
        let text = round.mutation_of(&sound);
        round.dir.write("dice.txt", &text);
        let parsed = text.parse::<DiceExpr>();
        round.tally.count(parsed.is_ok());
        let Ok(dice) = parsed else { continue };
        assert!((dice.min()..=dice.max()).contains(&dice.roll(&mut Seeded::new(1))));
        assert_eq!(dice.to_string().parse().as_ref(), Ok(&dice));
    }
}

fn changes(round: &mut Round) {
    let sound = [
        "ATCV.darkvision = 13",
        "ATCV.hidden = @skills.ste.passive",
        "ATCV.invisible = -1",
        "ATCV.conditionDistance = 60",
        "ATCV.conditionTargets = hidden, invisible",
        "ATCV.conditionType = sense",
        "ATCV.conditionElevation = true",
        "ATCV.conditionSourceImage = ghost.png",
        "skills.prc.passive += 5",
    ];
    let mut game = duel();
    for _ in 0..20 {
        let text = round.mutation_of(&sound);
        round.dir.write("change.txt", &text);
        let parsed = text.parse::<Change>();
        round.tally.count(parsed.is_ok());
        let Ok(change) = parsed else { continue };
        assert_eq!(change.to_string().parse().as_ref(), Ok(&change));
        for token in ["Scout", "Wolf"] {
            let effect = Command::new("effect").with_all([token, "Hiding"]).with(&change);
            game.apply(&effect.with("ATCV.hearing = 1")).unwrap();
        }
        game.ok("sight Scout Wolf\nundo 2");
    }
}

#[test]
fn commands() {
    let templates = [PLAY, RUN, &["as save load write writekey"]].concat().join(" ");
    for usage in duel().ok("help")["help"].as_array().unwrap() {
        let verb = usage.as_str().unwrap().split(' ').next().unwrap();
        let has_template = templates.split([' ', '{', '|', '}']).any(|it| it == verb);
        assert!(has_template, "{verb} needs a template in tests/it/fuzz/session.rs");
    }
    let starts = [
        campaign(),
        campaign(),
        script::stage().small_text(),
        script::stage().small_text(),
        read("tests/formats/v1/save.ron"),
        read("tests/formats/v1/journey.ron"),
    ];
    let [gm, player] = [false, true].map(|as_player| {
        let starts = &starts;
        move |round: &mut Round| {
            let start = round.pick(starts);
            command(round, start, as_player);
        }
    });
    fuzz(
        "commands",
        24,
        &[("GM", &gm), ("player", &player), ("dice", &dice), ("changes", &changes)],
    );
}
