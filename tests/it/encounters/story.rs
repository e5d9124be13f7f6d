//! What each player calls a creature, how a fight is summed up, and what the TV has of both.

use hexwatch::prelude::*;

use super::plain;
use crate::support::{Play, ReadTokens, journals, reloaded, terrain_for};

const GHOUL: &str = r#"define "(creatures: [(id: ""Ghoul"", unknown_as: ""a hunched shape"", stats: {""hp"": 5})])""#;

fn names(game: &mut Game, seat: &str) -> Vec<String> {
    let view = game.ok_as(seat, "view")["view"].take();
    let tokens = view["maps"].as_array().unwrap().last().unwrap()["tokens"].as_array().unwrap();
    let names = tokens.iter().map(|it| it["seen"]["name"].as_str().unwrap_or("?").to_owned());
    names.filter(|name| name != "Scout" && name != "Porter").collect()
}

#[test]
fn a_creature_goes_by_its_description_until_the_gm_says_what_it_is() {
    let mut game = plain().start();
    game.ok(&format!("{GHOUL}\nset Porter owner blue\nencounter Ghoul 2 30"));
    game.ok_as("party", "attack Scout \"Hunched shape 2\"");
    game.ok("tick 1");
    for seat in ["party", "blue", "everyone"] {
        assert_eq!(names(&mut game, seat), ["Hunched shape", "Hunched shape 2"]);
        let all = format!("{} {:?}", game.ok_as(seat, "view"), journals(&mut game, seat));
        assert!(all.contains("Hunched shape ×2 at") && !all.contains("Ghoul"), "{all}");
    }
    game.ok("identify Ghoul blue");
    let mut game = reloaded(&mut game);
    assert_eq!(names(&mut game, "party"), ["Hunched shape", "Hunched shape 2"]);
    assert_eq!([names(&mut game, "blue"), names(&mut game, "everyone")], [["Ghoul", "Ghoul 2"]; 2]);

    game.ok(
        "dismiss\nencounter\nruling creature Ghoul\nruling number 1\nruling feet 20\nruling table",
    );
    assert!(game.log("blue").ends_with("Ghoul at 20 feet.\n"));
    assert!(game.log("party").ends_with("Hunched shape at 20 feet.\n"));
}

#[test]
fn a_fight_ends_with_who_fell_who_fled_and_what_was_lost() {
    let mut game = plain().start();
    game.ok("camp\nencounter Lout 3 10\nstat Scout attack.bonus 99\nstat Scout attack.damage 99");
    game.ok("behave \"Lout 3\" shy\nstat Lout attack.bonus 99\nstat Lout hp 200\nstat Lout max_hp 200\nstat Lout hp 200");
    game.ok("attack Scout \"Lout 2\"\ntick 1\nbehave \"Lout 3\" hunter\ntick 1\nbehave \"Lout 3\" shy\nattack Scout Lout\ntick 40");
    let lost = 180 - game.stat("Scout", "hp") - game.stat("Porter", "hp");
    let log = game.log("party");
    let summary = log.lines().find(|line| line.starts_with("The fight ends after")).expect(&log);
    assert!(summary.contains("Lout ×2 fell. Lout fled."), "{summary}");
    let told = summary
        .split(" lost ")
        .skip(1)
        .map(|rest| rest.split(' ').next().unwrap().parse::<i64>().unwrap());
    assert!(lost > 0 && told.sum::<i64>() == lost, "{lost} hp were lost: {summary}");
    assert!(log.contains("turns to flee."), "{log}");
    assert_eq!(log.matches("The fight ends").count(), 1);
    assert!(game.ok_as("party", "journey")["days"].to_string().contains(summary));
}

#[test]
fn the_sums_of_a_blow_are_beside_its_line_and_a_foes_armour_is_the_gms() {
    let mut game = plain().start();
    game.ok("encounter Lout 1 10\nstat Scout attack.bonus 7\nattack Scout\ntick 1");
    let [own, gms] = ["party", "GM"].map(|seat| {
        game.view_as(seat).log.into_iter().rfind(|it| it.text.starts_with("Scout ")).unwrap()
    });
    assert!(!own.text.contains('(') && own.figures.contains("+7 = "), "{own:?}");
    assert_eq!(gms.figures, format!("{}, against AC 10", own.figures));
}

#[test]
fn the_players_together_know_what_any_of_them_does_but_no_private_note() {
    let mut game = plain().start();
    game.ok("set Porter owner blue\nas blue pin private 3,0 Mine\nas blue pin party 4,0 Ours\nencounter Stalker 1 30");
    assert_eq!((names(&mut game, "blue").len(), names(&mut game, "party").len()), (0, 1));
    assert_eq!(names(&mut game, "everyone"), ["Stalker"]);
    let view = game.ok_as("everyone", "view").to_string();
    assert!(
        view.contains("Stalker at ") && view.contains("Ours") && !view.contains("Mine"),
        "{view}"
    );
}

#[test]
fn a_companion_in_camp_is_no_question_mark() {
    let mut game = plain().start();
    game.ok("set Porter owner blue\ngrant Scout Hearing\ntravel 5,0 for 0\ntick 9000");
    assert_eq!(game.sight("Scout", "Porter").split(' ').next(), Some("sensed"));
    assert!(game.view_as("party").tokens.iter().all(|it| it.identity.is_some()));
}

#[test]
fn an_encounter_on_a_road_has_the_road() {
    for (road, expected) in [("", "grass"), ("road 0,0 3,0\n", "path")] {
        let mut game = plain().start();
        game.ok(&format!("{road}encounter Lout 1 30"));
        let (view, rules) = (game.view(&Viewer::Gm, MapId(1)), game.world().resource::<Rules>());
        let along = (8..11)
            .map(|col| view.terrain(view.grid.hex((col, 9).into()).unwrap(), rules).unwrap());
        assert!(
            along.clone().any(|it| it.is(expected))
                && (road.is_empty() || along.clone().all(|it| it.is(expected)))
        );
        assert_eq!(terrain_for(&game, "GM", (0, 0)).unwrap(), "grassland");
    }
}

#[test]
fn making_the_cast_is_not_logged_but_a_change_in_play_is() {
    let mut game = plain().start();
    game.ok(
        "add Cook 0,0\nset Cook owner party\ngrant Cook Hearing\nparty join Cook\nspawn Lout 9,0",
    );
    assert_eq!(game.log("GM"), "");
    game.ok("site Inn at 1,0\ntravel 1,0\ncamp\ngrant Cook Torch");
    let log = game.log("party");
    for line in
        ["The party arrives at Inn (1,0, grassland).", "The party makes camp.", "Cook gains Torch."]
    {
        assert!(log.contains(line), "{line} is not in {log}");
    }
}

#[test]
fn wounds_that_the_gm_gives_count_in_a_fight_and_start_none() {
    let mut game = plain().start();
    game.ok("hurt Scout 1\ntick 1\ncamp\nencounter Lout 2 90");
    game.ok("answer continue\nhurt Scout 10\nhurt Lout 500\nstat \"Lout 2\" hp 0\ntick 2");
    let log = game.log("party");
    assert_eq!(log.matches("The fight ends").count(), 1, "{log}");
    assert!(log.contains("Lout ×2 fell. Scout lost 10 hp."), "{log}");
}

#[test]
fn a_portrait_waits_until_the_creature_is_known() {
    let mut game = plain().start();
    game.ok(&format!("{GHOUL}\nencounter Ghoul 1 30\nset Ghoul img skull"));
    let shows = |game: &mut Game| game.ok_as("party", "view").to_string().contains("skull");
    assert!(!shows(&mut game));
    game.ok("identify Ghoul");
    assert!(shows(&mut game));
}

#[test]
fn a_save_keeps_whose_view_the_tv_has() {
    let mut game = plain().start();
    game.ok("set Porter owner blue\ntv blue");
    let (folder, mut game) = (tempfile::tempdir().unwrap(), reloaded(&mut game));
    let file = folder.path().join("again.ron");
    game.ok(&format!("save \"{}\"", file.display()));
    assert!(std::fs::read_to_string(file).unwrap().contains("Player(\"blue\")"));
}
