//! Editing effects in the inspector. A click is followed by one frame, so each assertion after one
//! holds by the next frame.

use super::YARD;
use super::rig::Rig;
use crate::rules::sight::Sight;

fn inspecting(name: &str) -> Rig {
    let mut rig = Rig::gm(YARD);
    rig.click_hex(rig.place_of(name));
    rig
}

#[test]
fn a_ready_effect_changes_sight() {
    let mut rig = inspecting("Scout");
    assert_eq!(rig.sight("Scout", "Sneak"), Sight::Sensed);
    rig.click("Ready effect");
    rig.click("See invisibility");
    assert_eq!(rig.sight("Scout", "Sneak"), Sight::Seen);
    rig.assert_shows("Why is Sneak seen?");
}

#[test]
fn an_effect_can_be_written_and_then_edited() {
    let mut rig = inspecting("Guard");
    rig.click("Write one");
    rig.click("Effect name");
    rig.type_text("Crouching");
    rig.click("Changes, one a line");
    rig.type_text("ATCV.hidden = 30");
    assert_eq!(rig.sight("Bandit", "Guard"), Sight::Unseen);
    assert_eq!(rig.sight("Sneak", "Guard"), Sight::Seen);
    rig.click("Apply");
    assert_eq!(rig.sight("Sneak", "Guard"), Sight::Unseen);

    rig.click("Edit Crouching");
    rig.click("Changes, one a line");
    rig.type_text("ATCV.hidden = 2");
    rig.click("Apply");
    assert_eq!(rig.sight("Sneak", "Guard"), Sight::Seen);
    rig.assert_shows("ATCV.hidden = 2");
}

#[test]
fn a_faulty_change_is_explained_and_cannot_be_applied() {
    let mut rig = inspecting("Guard");
    let before = rig.run("digest");
    rig.click("Write one");
    rig.click("Effect name");
    rig.type_text("Crouching");
    rig.click("Changes, one a line");
    rig.type_text("ATCV.hidden 15");
    rig.click("Apply");
    rig.assert_shows("\"ATCV.hidden 15\"");
    rig.assert_shows("Cancel");
    assert_eq!(rig.run("digest"), before);
}

#[test]
fn disabling_enabling_and_removing_an_effect_each_change_sight() {
    let mut rig = inspecting("Sneak");
    for (button, sight) in [
        ("Disable Cloak", Sight::Seen),
        ("Enable Cloak", Sight::Unseen),
        ("Remove Cloak", Sight::Seen),
    ] {
        rig.click(button);
        assert_eq!(rig.sight("Guard", "Sneak"), sight, "{button}");
    }
    rig.assert_hides("ATCV.invisible");
}

#[test]
fn the_previewed_map_answers_an_edit() {
    let mut rig = Rig::gm(YARD);
    rig.click("View as Scout");
    rig.assert_shows("Something at 2,4");
    rig.click("Disable Keen ears");
    rig.assert_hides("Something at 2,4");
    assert_eq!(rig.display().view.tokens.len(), 2);
}
