//! Dice that people roll themselves.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::procedures::land;
use super::{DAY, journey, truth};
use crate::support::{Play, ReadTokens, TestDir, assert_says, now, reloaded, saved};

fn forest() -> Game {
    land("classic", "forest", 40, "").start()
}

fn request(game: &mut Game, viewer: &str) -> Value {
    game.ok_as(viewer, "view")["view"]["roll"].take()
}

#[test]
fn the_gm_sets_the_next_roll_or_overrules_one_that_has_not_taken_effect() {
    let mut game = forest();
    let is_lost = |game: &mut Game| journey(game, "GM")["lost"] == true;
    game.ok("roll navigation 2\ntravel 59,0 for 0");
    assert!(is_lost(&mut game));
    game.ok("roll navigation 3");
    assert!(!is_lost(&mut game));
    game.ok(
        "party gm_first true\nparty reactions true\nroll encounter 1\nroll table 1\ntravel for 1",
    );
    let first = game.ok("ruling")["ruling"]["text"].take();
    game.ok("roll table 100\nroll reaction 6 6");
    let second = game.ok("ruling")["ruling"]["text"].to_string();
    assert!(second.contains("friendly") && second[1..5] != first.to_string()[1..5], "{second}");
    game.ok("roll encounter 6");
    assert!(game.ok("ruling")["ruling"].is_null());
}

#[test]
fn a_face_must_be_on_the_die_and_a_player_must_have_been_asked() {
    let mut game = forest();
    assert_says(game.refused("roll navigation 7"), "a d6 has no face 7");
    game.refused("roll reaction 3 0");
    assert_says(game.refused("ask navigaton true"), "did you mean \"navigation\"");
    assert_says(land("pf2e", "forest", 30, "").start().refused("roll navigation 3"), "no roll for");
    game.ok("ask navigation true\ntravel 59,0");
    for line in ["roll navigation 6", "roll forage 6", "ask navigation false"] {
        assert!(matches!(game.run_as("red", line), Err(Refusal::Forbidden(_))), "{line}");
    }
    assert_eq!(request(&mut game, "red"), Value::Null);
}

#[test]
fn a_command_waits_for_its_dice_and_is_then_done() {
    let mut game = forest();
    game.ok("ask navigation true");
    let reply = game.ok("travel 2,0");
    assert_eq!(
        (&reply["asking"], &reply["roll"]["dice"], now(&game)),
        (&json!(true), &json!([6]), 0)
    );
    assert_says(game.refused("tick 1"), "roll navigation");
    game.refused("roll navigation 9");
    game.ok("roll encounter 6\nroll navigation 5");
    assert_eq!(truth(&mut game), (2, 0));
    game.ok("undo");
    assert_eq!(request(&mut reloaded(&mut game), "GM")["purpose"], "navigation");
}

#[test]
fn a_player_is_asked_for_their_own_roll_and_then_for_what_it_leads_to() {
    let mut game = forest();
    game.ok("ask forage true\nroll navigation 6\nroll encounter 6");
    assert_eq!(game.ok_as("red", "travel 59,0 for 1")["asking"], true);
    assert_eq!(request(&mut game, "red")["dice"], json!([6]));
    assert!(game.run_as("red", "roll forage 1 6").is_err());
    let asked_at = now(&game);
    assert_says(game.ok_as("red", "roll forage 1"), "how much is found");
    assert_eq!((now(&game), game.carried("Guide", "ration")), (asked_at, 0));
    game.ok_as("red", "roll forage 5");
    assert_eq!((now(&game), game.carried("Guide", "ration")), (asked_at + 1, 5));
    assert_eq!(game.log("red").matches("The party finds 5 rations.").count(), 1);
}

#[test]
fn a_die_is_asked_for_while_a_question_is_open() {
    let mut game = forest();
    game.ok(
        "encounter\nruling creature Bandit\nruling reaction neutral\nruling show\nask skill true",
    );
    assert_eq!(game.ok_as("red", "parley talk")["roll"]["about"], "Guide rolls to win them over");
    game.ok_as("red", "roll skill 20");
    assert_says(game.log("red"), "they are now friendly");
}

#[test]
fn a_blow_takes_its_dice_from_whoever_strikes() {
    let mut game = forest();
    game.ok("party play_encounters true\nstat Guide attack.sides 8\nencounter Zombie 1 5\nask attack true\nask damage true");
    game.ok_as("red", "attack Guide Zombie");
    let mut mine = Vec::new();
    while mine.len() < 2 {
        match (request(&mut game, "GM"), request(&mut game, "red")) {
            (Value::Null, _) => _ = game.ok("tick 1"),
            (_, Value::Null) => _ = game.ok("roll attack 1 1"),
            (_, own) => {
                let faces = if own["purpose"] == "attack" { " 20" } else { " 7" }
                    .repeat(own["dice"].as_array().unwrap().len());
                game.ok_as("red", &format!("roll {}{faces}", own["purpose"].as_str().unwrap()));
                mine.push(own["purpose"].clone());
            }
        }
    }
    game.run("roll attack 1 1").ok();
    assert_eq!((mine, game.stat("Zombie", "hp")), (vec![json!("attack"), json!("damage")], 15));
}

#[test]
fn a_week_with_every_die_typed_in_is_the_same_on_any_seed_and_replays() {
    for ruleset in ["classic", "dnd5e", "pf2e"] {
        let week = |seed| {
            let mut game = Game::new(&land(ruleset, "grassland", 30, "").scene(), seed);
            game.ok("party pace normal\nask all true\ntravel 59,0 for 0");
            let mut asked = Vec::new();
            while now(&game) < 7 * DAY {
                let wanted = request(&mut game, "GM");
                let Some(purpose) = wanted["purpose"].as_str() else {
                    game.run("answer continue").ok();
                    game.ok(&format!("tick {}", 7 * DAY - now(&game)));
                    continue;
                };
                game.ok(&format!("roll {purpose} 5"));
                asked.push(purpose.to_owned());
            }
            asked.sort();
            let dir = TestDir::new();
            dir.write("week.ron", saved(&mut game));
            assert_eq!(dir.hexwatch("replay week.ron").code, 0);
            (asked, truth(&mut game))
        };
        let (asked, end) = week(1);
        assert_eq!(
            asked.iter().filter(|it| *it == "encounter").count(),
            if ruleset == "dnd5e" { 21 } else { 7 }
        );
        assert_eq!((asked, end), week(2), "{ruleset}");
    }
}

#[test]
fn asking_and_leaving_it_to_the_game_changes_nothing_else() {
    let play = |asks: bool| {
        let mut game = land("dnd5e", "grassland", 30, "").start();
        game.ok(&format!("ask weather {asks}\ntravel 59,0 for 0"));
        while now(&game) < 3 * DAY {
            if game.run("answer continue").is_err() && (!asks || game.run("tick 1").is_ok()) {
                game.run(&format!("tick {}", (3 * DAY - now(&game)).max(1))).ok();
            } else if asks {
                game.ok("roll weather");
            }
        }
        game.log("GM")
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn an_imported_table_keeps_its_own_dice() {
    let dir = TestDir::new();
    dir.write("land.ron", land("classic", "forest", 40, "").text());
    dir.write(
        "t.md",
        "## Forest (2d6)\n| 2d6 | Met |\n|-|-|\n| 2 | Troll |\n| 3-11 | Boar |\n| 12 | Ogre |\n",
    );
    assert_eq!(dir.hexwatch("import t.md --into land.ron -o out.ron").code, 0);
    let mut game = Game::new(&hexwatch::Scene::open(dir.path("out.ron")).unwrap(), 1);
    assert_eq!(game.ok("ask table true\nencounter")["roll"]["dice"], json!([6, 6]));
    assert_says(game.refused("roll table 6"), "that takes 2d6");
    assert_says(game.ok("roll table 6 6\nruling"), "Ogre");
    assert_says(game.ok("roll table 1 1\nruling"), "Troll");
}
