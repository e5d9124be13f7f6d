//! Writing a game back as a scene.

use std::fs;

use hexwatch::{Scene, prelude::*};

use super::{assert_writes, country, initials, reopened, write_to, written};
use crate::support::{Play, Stage, built_in, duel, in_project, reloaded};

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
    for name in ["expedition", "ruin", "overland"] {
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
