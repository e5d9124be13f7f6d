//! Steps 6 and 7: which conditions a target has, and what beats them.

use crate::support::{Play, Stage, assert_says, duel};

const BEATEN: &str = "seen conditions_beaten";
const HOLDS: &str = "unseen concealed";

/// Scout's flag for Wolf after some commands.
#[track_caller]
fn after(commands: &str) -> String {
    let mut game = duel();
    game.ok(commands);
    game.sight("Scout", "Wolf")
}

#[test]
fn passive_perception_wins_a_tie_with_hidden_but_not_with_stealthed() {
    assert_eq!(after("effect Wolf A ATCV.hidden=10"), BEATEN);
    assert_eq!(after("effect Wolf A ATCV.hidden=11"), HOLDS);
    assert_eq!(after("effect Wolf A ATCV.stealthed=9"), BEATEN);
    assert_eq!(after("effect Wolf A ATCV.stealthed=10"), HOLDS);
}

#[test]
fn poor_light_takes_five_off_unless_a_sense_is_clear_in_it() {
    let mut game = duel();
    game.ok("ambient dim\nstat Scout skills.prc.passive 14\neffect Wolf A ATCV.hidden=12");
    assert_eq!(game.sight("Scout", "Wolf"), HOLDS);
    assert_says(game.why("Scout", "Wolf"), "12 beats passive Perception 14 − 5 for dim light.");
    game.ok("grant Scout Darkvision");
    assert_says(game.why("Scout", "Wolf"), "Passive Perception 14 beats Hidden 12.");
    game.ok("ambient dark");
    assert_says(game.why("Scout", "Wolf"), "14 − 5 for darkness.");
}

#[test]
fn with_passive_stealth_two_default_tokens_miss_each_other() {
    let mut game = duel();
    game.ok("setting auto_passive_perception true");
    assert_eq!([game.sight("Scout", "Wolf"), game.sight("Wolf", "Scout")], [HOLDS; 2]);
    assert_says(game.why("Scout", "Wolf"), "passive Perception 10 (a tie is not enough)");
}

#[test]
fn a_tokens_own_switch_turns_passive_stealth_on_for_it_alone() {
    let mut game = duel();
    game.ok("set Wolf use_stealth_passive true");
    assert_eq!([game.sight("Scout", "Wolf"), game.sight("Wolf", "Scout")], [HOLDS, "seen in_view"]);
}

#[test]
fn passive_stealth_raises_hidden_and_gives_way_to_any_other_condition() {
    let mut game = duel();
    game.ok("set Wolf use_stealth_passive true\nstat Wolf skills.ste.passive 18");
    game.ok("effect Wolf Hide ATCV.hidden=3");
    assert_says(game.why("Scout", "Wolf"), "Hidden 18, raised from 3 to its passive Stealth");
    game.ok("uneffect Wolf Hide\ngrant Wolf Invisibility\ngrant Scout \"See invisibility\"");
    assert_eq!(game.sight("Scout", "Wolf"), BEATEN);
    assert_says(game.why("Scout", "Wolf"), "Passive stealth does not stack");
}

#[test]
fn hidden_makes_stealthed_void() {
    assert_eq!(after("effect Wolf A ATCV.stealthed=30\neffect Wolf B ATCV.hidden=5"), BEATEN);
}

#[test]
fn every_condition_must_be_beaten_each_by_whichever_means() {
    let both = "effect Wolf A ATCV.hidden=8\neffect Wolf B ATCV.invisible=3";
    assert_eq!(after(both), HOLDS);
    assert_eq!(after(&format!("{both}\neffect Scout A ATCV.seeinvisible=2")), HOLDS);
    assert_eq!(after(&format!("{both}\neffect Scout A ATCV.seeinvisible=3")), BEATEN);
}

#[test]
fn only_perception_of_all_senses_reveals_a_hidden_token() {
    let hidden = "effect Wolf A ATCV.hidden=15";
    assert_eq!(after(&format!("{hidden}\neffect Scout A ATCV.truesight=-1")), HOLDS);
    assert_eq!(after(&format!("{hidden}\neffect Scout A ATCV.perception=15")), BEATEN);
}

#[test]
fn an_unbeatable_sense_beats_any_level_but_not_an_unbeatable_condition() {
    let sense = "effect Scout A ATCV.seeinvisible=-1";
    assert_eq!(after(&format!("{sense}\neffect Wolf A ATCV.invisible=999")), BEATEN);
    assert_eq!(after(&format!("{sense}\neffect Wolf A ATCV.invisible=-1")), HOLDS);
}

#[test]
fn an_imprecise_sense_that_beats_a_condition_only_senses() {
    assert_eq!(after("grant Wolf Invisibility\ngrant Scout Hearing"), "sensed conditions_beaten");
}

#[test]
fn a_sense_that_is_usable_beats_a_condition_where_another_one_reaches() {
    let dark = "ambient dark\ngrant Wolf Invisibility\neffect Scout A ATCV.seeinvisible=1";
    assert_eq!(after(dark), "unseen out_of_reach");
    assert_eq!(after(&format!("{dark}\ngrant Scout Darkvision")), BEATEN);
}

#[test]
fn a_list_on_either_side_is_enough() {
    let targets = "effect Scout A ATCV.darkvision=1 \"ATCV.conditionTargets = hidden, Invisible\"";
    assert_eq!(after(&format!("{targets}\ngrant Wolf Invisibility")), BEATEN);
    let sources = "effect Wolf A ATCV.invisible=1 ATCV.conditionSources=darkvision";
    assert_eq!(after(&format!("{sources}\ngrant Scout Darkvision")), BEATEN);
    assert_eq!(after(&format!("{sources}\ngrant Scout \"True seeing\"")), HOLDS);
}

#[test]
fn a_conditions_own_limits_say_from_where_it_can_be_beaten() {
    let mut game = duel();
    game.ok("effect Wolf A ATCV.hidden=1 ATCV.conditionDistance=15 ATCV.conditionElevation=true");
    assert_says(game.why("Scout", "Wolf"), "Hidden 1 can be beaten only from within 15 ft.");
    game.ok("place Wolf 3,0");
    assert_eq!(game.sight("Scout", "Wolf"), BEATEN);
    game.ok("set Scout elevation 5");
    assert_eq!(game.sight("Scout", "Wolf"), HOLDS);
}

#[test]
fn a_condition_with_no_sources_falls_to_any_sense_but_the_innate_one() {
    let mut game = duel();
    let reply = game.ok("effect Wolf Blur ATCV.blur=1 ATCV.conditionType=condition");
    assert_says(&reply["warnings"], "any sense of enough level beats it");
    assert_eq!(game.sight("Scout", "Wolf"), HOLDS);
    game.ok("grant Scout Darkvision");
    assert_says(game.why("Scout", "Wolf"), "names no sources and so falls to any sense");
}

#[test]
fn where_no_list_decides_the_conditions_index_must_lie_within_the_senses() {
    for (condition, expected) in [
        ("index: (2, 5)", BEATEN),
        ("index: (3, 3)", BEATEN),
        ("index: (1, 3)", HOLDS),
        ("index: (4, 6)", HOLDS),
        (r#"index: (7, 9), sources: ["aura"]"#, BEATEN),
        (r#"index: (3, 3), sources: ["truesight"]"#, HOLDS),
    ] {
        let stage = Stage::corridor("..").with(r#"senses: [(id: "aura", index: (2, 5))]"#);
        let stage = stage.with(&format!(r#"conditions: [(id: "veil", {condition})]"#));
        let mut game = stage.pair(1).start();
        game.ok("effect Scout Aura\neffect Wolf Veil");
        assert_eq!(game.sight("Scout", "Wolf"), expected, "{condition}");
    }
}
