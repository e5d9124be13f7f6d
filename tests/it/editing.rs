//! The editor's commands, and the scenes that it writes.

use std::fs;
use std::path::Path;

use hexwatch::prelude::*;
use hexwatch::{Command, Scene};
use serde_json::json;

use crate::support::{Play, Stage, assert_says, built_in, duel, in_project, reloaded};

/// Open country, with a party of one in the west.
fn country() -> Stage {
    Stage::default()
        .map(r#"scale: Miles(6), legend: {'.': "grassland", 'f': "forest"}"#)
        .map(r#"rows: ["..ff....", "..ff....", "........", ".....ff."]"#)
        .token("Guide", (1, 2), r#"owner: "red", stats: {"hp": 9}"#)
}

/// The first letter of each hex's terrain, row by row.
fn initials(game: &Game) -> Vec<String> {
    let (view, rules) = (game.view_as("GM"), game.world().resource::<Rules>());
    let initial = |hex| view.terrain(hex, rules).and_then(|name| name.as_str().chars().next());
    let letters: Vec<char> = view.grid.hexes().filter_map(initial).collect();
    letters.chunks(view.grid.width.into()).map(String::from_iter).collect()
}

fn write_to(game: &mut Game, path: &Path) -> String {
    game.apply(&Command::new("write").with(path.display())).unwrap_or_else(|why| panic!("{why}"));
    fs::read_to_string(path).unwrap()
}

/// The game as the text of a scene.
pub fn written(game: &mut Game) -> String {
    write_to(game, &tempfile::tempdir().unwrap().path().join("scene.ron"))
}

#[track_caller]
pub fn reopened(text: &str) -> Game {
    Game::new(&Scene::parse("written", text).unwrap_or_else(|why| panic!("{why}\n{text}")), 1)
}

#[track_caller]
fn assert_writes(game: &mut Game, words: &str) {
    let text = written(game);
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}

#[test]
fn a_brush_covers_its_radius_around_each_position_and_is_one_undo_step() {
    let mut game = country().start();
    let before = initials(&game);
    game.ok("terrain 6,1 0,0 radius 1 hills");
    assert_eq!(initials(&game), ["hhffghhh", "hgffghhh", "gggggghg", "gggggffg"]);
    game.ok("undo");
    assert_eq!(initials(&game), before);
}

#[test]
fn a_fill_stays_inside_its_own_terrain() {
    let mut game = country().start();
    game.ok("fill 2,0 swamp");
    assert_eq!(initials(&game), ["ggssgggg", "ggssgggg", "gggggggg", "gggggffg"]);
    game.ok("fill 0,0 desert");
    assert_eq!(initials(&game), ["ddssdddd", "ddssdddd", "dddddddd", "dddddffd"]);
}

#[test]
fn a_road_is_written_from_bend_to_bend_and_erasing_a_hex_cuts_it_in_two() {
    let mut game = Stage::corridor(".......").start();
    game.ok("road 0,0 2,0 3,0 6,0");
    assert_writes(&mut game, "roads: [[(0, 0), (6, 0)]]");
    game.ok("erase road 3,0\nriver 5,0 6,0\nerase river 0,0");
    let text = written(&mut game).replace([' ', '\n'], "");
    assert!(text.contains("roads:[[(0,0),(2,0)],[(4,0),(6,0)],]"), "{text}");
    assert!(text.contains("rivers:[[(5,0),(6,0)]]"), "{text}");
    assert_says(game.refused("road 1,0"), "two positions");
}

#[test]
fn a_painted_wall_cuts_sight_at_once() {
    let mut game = duel();
    game.ok("terrain 1,0 2,0 wall");
    assert!(game.sight("Scout", "Wolf").starts_with("unseen"));
    assert!(game.run_as("Scout", "fill 1,0 floor").is_err());
}

#[test]
fn a_new_map_has_the_size_scale_and_orientation_that_were_asked_for() {
    let mut game = country().start();
    game.ok("newmap Crypt 3 2 hall feet 10 pointy\nplace Guide on crypt 2,1");
    assert_writes(&mut game, "scale: Feet(10), orientation: Pointy");
    for (line, why) in [
        ("newmap crypt 3 2 hall", "already"),
        ("newmap Pit 0 2 hall", "one column"),
        ("newmap Pit 2 9999 hall", "at most"),
        ("newmap Pit 2 2 hall feet 0", "cannot be 0"),
        ("map crypt miles 6", "measured in feet"),
        ("unmap crypt", "Guide is on that map"),
    ] {
        assert_says(game.refused(line), why);
    }
}

#[test]
fn growing_a_map_moves_everything_with_its_hex() {
    let mut game = country().start();
    game.ok("site Well at 2,2\nlabel 3,0 Oakwood\nnote 5,3 Wolves\nroad 0,1 1,1");
    game.ok("resize 2 1 0 0 sea");
    assert_eq!(initials(&game)[..2], ["ssssssssss", "ssggffgggg"]);
    assert_eq!(game.ok("show Guide")["at"], json!([3, 3]));
    assert_eq!(game.ok("journey")["at"], json!([3, 3]));
    for words in [
        r#""Well", at: (4, 3)"#,
        r#""Oakwood", at: (5, 1)"#,
        r#""Wolves", at: (7, 4)"#,
        "[(2, 2), (3, 2)]",
    ] {
        assert_writes(&mut game, words);
    }
    assert_eq!(game.view_as("red").site("Well"), game.view_as("GM").site("Well"));
}

#[test]
fn new_edges_carry_on_the_old_ones_unless_a_terrain_is_named() {
    let mut game = country().start();
    game.ok("resize 0 0 -1 1");
    assert_eq!(initials(&game)[3..], ["gggggff", "gggggff"]);
}

#[test]
fn a_map_is_not_cut_from_under_a_token_nor_shifted_by_half_a_hex() {
    let mut game = country().start();
    assert_says(game.refused("resize -2 0 0 0"), "cut off Guide");
    assert_says(game.refused("resize 1 0 0 0"), "in twos");
    assert_says(game.refused("resize 0 0 -8 0"), "one column");
}

#[test]
fn removing_a_map_leaves_the_later_ones_and_their_tokens_as_they_were() {
    let mut game = country().start();
    game.ok("newmap Pit 2 2 floor\nnewmap Crypt 4 1 floor pointy\nadd Ghoul on crypt 3,0");
    game.ok("site Hole at 1,2\nsite Hole inside pit 0,0");
    let before = game.digest();
    game.ok("unmap pit");
    assert_eq!(game.ok("show Ghoul")["map"], "Crypt");
    assert_eq!(game.ok("fog Ghoul 0,0")["fog"], "in_view");
    assert!(!written(&mut game).contains("inside"));
    game.ok("undo");
    assert_eq!(game.digest(), before);
}

#[test]
fn a_site_that_is_linked_to_a_local_map_can_be_entered_even_once_that_is_renamed() {
    let mut game = country().start();
    game.ok("newmap Crypt 5 5 floor\nsite Barrow at 1,2\nsite Barrow inside crypt 2,2");
    game.ok("map crypt name Tomb\nenter Barrow");
    assert_eq!(game.ok("show Guide")["map"], "Tomb");
    assert_says(game.refused("site Barrow inside yard 0,0"), "must be local");
}

#[test]
fn players_have_a_site_only_while_it_is_known_or_in_sight_and_follow_its_changes() {
    let mut game = country().start();
    game.ok("site Spire at 7,0");
    assert_eq!(game.view_as("red").site("Spire"), None);
    game.ok("site Spire known true\nsite Spire name Needle\nsite Needle at 7,1");
    assert_eq!(game.view_as("red").site("Spire"), None);
    assert_eq!(game.view_as("red").site("Needle"), game.view_as("GM").site("Needle"));
    game.ok("site Needle known false");
    assert_eq!(game.view_as("red").site("Needle"), None);
    game.ok("site Needle at 2,2");
    assert!(game.view_as("red").site("Needle").is_some());
    game.ok("unsite Needle");
    assert_eq!(game.view_as("red").site("Needle"), None);
}

#[test]
fn a_note_changes_nothing_that_a_player_is_shown() {
    let mut game = country().start();
    let before = game.view_as("red");
    game.ok("note 1,2 The ford is trapped.");
    assert_eq!(game.view_as("red"), before);
    assert_writes(&mut game, r#"notes: [(text: "The ford is trapped.", at: (1, 2))]"#);
    game.ok("note 1,2");
    assert!(!written(&mut game).contains("trapped"));
}

#[test]
fn the_quest_keeps_its_sites_under_any_name() {
    let mut game = Game::new(&Scene::demo(), 1);
    game.ok("site \"The Landing\" name Harbour");
    assert_says(game.refused("unsite Harbour"), "the quest needs");
    assert_says(game.refused("generate 1"), "the quest needs");
    assert_writes(&mut game, r#"At("Harbour")"#);
}

fn generated(words: &str) -> Game {
    let mut game = country().start();
    game.ok(&format!("resize 0 0 22 16\ngenerate {words}"));
    game
}

fn share(game: &Game, initial: char) -> usize {
    let letters = initials(game).concat();
    letters.matches(initial).count() * 100 / letters.len()
}

#[test]
fn a_seed_gives_one_wilderness_and_another_seed_another() {
    assert_eq!(generated("7").digest(), generated("7").digest());
    assert_ne!(initials(&generated("7")), initials(&generated("8")));
}

#[test]
fn climate_and_sea_are_as_asked() {
    assert!(share(&generated("3 arid sea 0"), 'd') > 25);
    assert!(share(&generated("3 tropical"), 'j') > 25);
    let wet = generated("3 arid sea 60");
    assert_eq!((share(&wet, 's') + share(&wet, 'l')).div_ceil(2), 30);
    assert_says(country().start().refused("generate 1 sea 99"), "80%");
}

#[test]
fn terrain_lies_in_stretches_and_the_party_can_walk_to_every_site() {
    for seed in 0..4 {
        let mut game = generated(&seed.to_string());
        let rows = initials(&game);
        let pairs = rows.iter().flat_map(|row| row.as_bytes().windows(2));
        assert!(pairs.filter(|pair| pair[0] == pair[1]).count() > 29 * 20 / 2, "{rows:#?}");
        let text = written(&mut game);
        assert!(text.contains("rivers") && text.contains("roads"), "{text}");
        let sites = text.split("sites:").nth(1).unwrap().split("labels:").next().unwrap();
        let places = sites.split("at: ").skip(1).map(|rest| rest.split(')').next().unwrap());
        assert!(places.clone().count() > 4, "{text}");
        for place in places {
            game.ok(&format!("route {place})"));
        }
    }
}

#[test]
fn the_smallest_maps_can_be_generated_too() {
    let mut game = country().start();
    for (name, size) in [("a", "1 1"), ("b", "1 9"), ("c", "3 2")] {
        game.ok(&format!("newmap {name} {size} forest miles 6 pointy"));
        game.ok(&format!("generate on {name} 5 cold sea 80\ngenerate on {name} 5 sea 0"));
    }
    reopened(&written(&mut game));
}

/// A game of a built-in scene, and the scene's text.
fn with_its_text(name: &str) -> (Game, String) {
    let path = in_project(&format!("scenes/{name}.ron"));
    (built_in(name, 1), fs::read_to_string(path).unwrap())
}

fn new_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    after.lines().filter(|line| before.lines().all(|old| old != *line)).map(str::trim).collect()
}

#[test]
fn a_scene_that_was_not_edited_is_written_letter_for_letter() {
    for name in ["expedition", "sandbox", "ruin", "overland"] {
        let (mut game, text) = with_its_text(name);
        assert_eq!(written(&mut game), text);
    }
}

#[test]
fn an_edit_changes_only_its_own_line() {
    let (mut game, before) = with_its_text("expedition");
    game.ok("terrain 3,0 jungle\nplace Golem 17,7\nremove \"South sentry\"\nadd Imp on temple 5,5");
    let after = written(&mut game);
    let changed = [
        r#""~ ~ ~ J J J h h A A h A A A","#,
        r#"name: "Golem", creature: "Flesh Golem", map: "temple", at: (17, 7), disposition: Hostile,"#,
        r#"(name: "Imp", at: (5, 5), map: "temple"),"#,
    ];
    assert_eq!(new_lines(&before, &after), changed);
    assert_eq!(new_lines(&after, &before).len(), 3);
}

#[test]
fn shorthand_gives_way_where_it_would_no_longer_be_true() {
    let mut game = built_in("expedition", 1);
    game.ok("uneffect Golem @1\nbehave Golem none");
    let text = written(&mut game);
    assert_eq!(reopened(&text).ok("show Golem"), game.ok("show Golem"));
    assert!(text.contains("// Little here is fit to eat."));
}

#[test]
fn a_game_written_afresh_is_the_same_game_in_short_lines() {
    let mut game = built_in("ruin", 1);
    let text = written(&mut reloaded(&mut game));
    assert_eq!(reopened(&text).digest(), game.digest(), "{text}");
    assert!(!text.contains("None") && !text.contains("false") && !text.contains("[]"), "{text}");
    assert!(text.lines().all(|line| line.len() <= 110), "{text}");
    for name in ["expedition", "overland"] {
        let mut game = built_in(name, 1);
        let again = reopened(&written(&mut reloaded(&mut game)));
        assert_eq!(
            again.world().resource::<Rules>().travel(),
            game.world().resource::<Rules>().travel()
        );
        assert_eq!(initials(&again), initials(&game));
    }
}

#[test]
fn a_wide_zone_is_written_as_its_discs() {
    let rows = vec![".".repeat(60); 40];
    let open = || Stage::rows(&Vec::from_iter(rows.iter().map(String::as_str)));
    for (zones, longest) in [
        ("at: (30, 20), radius: 60, hexes: [(1, 1), (43, 20)]", 2),
        ("at: (0, 0), radius: 100", 1),
        ("at: (9, 9), radius: 9000", 1),
    ] {
        let mut game = open().map(&format!("zones: [(kind: \"fog\", {zones})]")).start();
        let text = written(&mut reloaded(&mut game));
        assert_eq!(reopened(&text).digest(), game.digest(), "{text}");
        assert!(text.contains("radius") && text.matches("\"fog\"").count() <= longest, "{text}");
    }
}

#[test]
fn changes_to_the_rules_are_kept() {
    let mut game = country().start();
    game.ok(
        "unregister tremorsense\nunregister darkvision\nregister sense darkvision \"Owl's eyes\"",
    );
    let again = reopened(&written(&mut game));
    assert_eq!(
        again.world().resource::<Rules>().catalog().iter().count(),
        game.world().resource::<Rules>().catalog().iter().count()
    );
    assert_writes(&mut game, r#"(id: "darkvision", name: "Owl's eyes")"#);
}

#[test]
fn a_scene_written_elsewhere_takes_its_rules_and_its_pictures_along() {
    let [home, away] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let rules = r#"(extends: "dnd5e", terrain: [(id: "floor", cost: 3)])"#;
    let stage = Stage::corridor("....").with(r#"ruleset: "own.ron""#).token(
        "Scout",
        (0, 0),
        r#"img: "art/a.png""#,
    );
    fs::create_dir(home.path().join("art")).unwrap();
    for (name, text) in
        [("own.ron", rules), ("scene.ron", &stage.text().replace('\n', "\r\n")), ("art/a.png", "x")]
    {
        fs::write(home.path().join(name), text).unwrap();
    }
    let mut game = Game::new(&Scene::open(home.path().join("scene.ron")).unwrap(), 1);
    game.ok("set Scout speed 50");
    let text = write_to(&mut game, &home.path().join("scene.ron"));
    assert!(text.contains("own.ron") && !text.contains("cost") && text.contains(",\r\n"), "{text}");
    assert!(home.path().join("scene.ron.bak").is_file());

    write_to(&mut game, &away.path().join("scene.ron"));
    let scene = Scene::open(away.path().join("scene.ron")).unwrap();
    assert!(scene.warnings().is_empty());
    assert_eq!(Game::new(&scene, 1).ok("move Scout 1,0")["feet"], 15);
}

#[test]
fn a_game_under_way_is_written_as_starting_there() {
    let mut game = duel();
    game.ok("grant Scout Invisibility for 700\ntick 600");
    assert_writes(&mut game, "starts_at: \"07:00\"");
    assert_writes(&mut game, "duration: 100");
}

#[test]
fn commands_lead_to_no_game_that_cannot_be_written() {
    let mut game = country().start();
    game.ok("newmap encounter 3 3 floor\nsite Well at 2,2");
    game.refused("light Ember on encounter 1,1 0 0");
    assert_eq!(game.ok("encounter wolf 1 10")["opened"], true);
    game.refused("site Well inside \"encounter 2\" 1,1");
    reopened(&written(&mut game));
}

#[test]
fn a_scene_written_in_an_encounter_has_neither_its_map_nor_its_creatures() {
    let mut game = country().start();
    assert_eq!(game.ok("encounter wolf 2 10")["opened"], true);
    game.ok("add Dog on encounter 1,1\nset Dog owner red");
    let text = written(&mut game);
    assert!(!text.contains("id: \"encounter\"") && !text.contains("name: \"wolf"), "{text}");
    let mut again = reopened(&text);
    assert_eq!(again.world().resource::<Roster>().iter().count(), 2);
    assert_eq!(again.ok("show Dog")["at"], again.ok("show Guide")["at"]);
    assert_eq!(again.ok("journey")["at"], serde_json::json!([1, 2]));
}

#[test]
fn a_creature_with_no_behaviour_that_joins_the_party_is_written_with_it() {
    let mut game = country().with(r#"creatures: [(id: "Hound", stats: {"hp": 5})]"#).start();
    game.ok("encounter Hound 1 30\nset Hound owner red");
    assert_eq!(reopened(&written(&mut game)).ok("show Hound")["at"], serde_json::json!([1, 2]));
}

#[test]
fn a_quest_is_written_and_keeps_its_site_while_the_party_is_elsewhere_or_gone() {
    let quest = r#"quest: (goals: [(text: "Go home", when: At("Ford"))])"#;
    let moved =
        "newmap isle 3 3 forest miles 6\nadd Mate on isle 1,1\nremove Guide\nparty join Mate";
    for away in [moved, "remove Guide"] {
        let mut game = country().map(r#"sites: [(name: "Ford", at: (6, 2))]"#).with(quest).start();
        game.ok(away);
        assert_says(game.refused("unsite Ford"), "the quest needs the site");
        game.ok("site Ford name Ferry");
        let scene = Scene::parse("written", &written(&mut game)).unwrap();
        assert_eq!(scene.warnings().iter().count(), 1, "{}", scene.warnings());
        assert_writes(&mut game, r#"At("Ferry")"#);
    }
}

#[test]
fn a_member_on_another_overland_map_does_not_take_the_written_party_there() {
    let mut game = country().token("Mate", (1, 2), r#"owner: "red""#).with("party: ()").start();
    game.ok("newmap isle 3 3 forest miles 6\nplace Guide on isle 2,0");
    assert_eq!(reopened(&written(&mut game)).ok("journey")["at"], game.ok("journey")["at"]);
}

#[test]
fn a_site_in_view_stays_charted_when_it_is_no_longer_known_from_the_start() {
    let mut game = country().start();
    game.ok("site Well at 1,2\nsite Well seen_from 1\nsite Well known false");
    assert!(game.view_as("red").site("Well").is_some());
    let digest = game.digest();
    game.ok("undo 3\nredo 3");
    assert_eq!(game.digest(), digest);
}
