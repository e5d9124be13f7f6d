//! The bestiary, and the forms of the Rules window.

use bevy::prelude::*;

use super::YARD;
use super::rig::Rig;
use crate::game::History;
use crate::rules::activity::Step;
use crate::sim::prelude::*;

impl Rig {
    fn rules(&self) -> &Ruleset {
        self.world().resource::<Rules>()
    }

    pub(super) fn fill_in(&mut self, field: &str, text: &str) {
        self.click(field);
        self.type_text(text);
        self.press(KeyCode::Enter);
    }

    fn make(tab: &str, name: &str) -> Self {
        let mut rig = Self::gm(YARD);
        rig.press(KeyCode::KeyU);
        rig.click(tab);
        rig.fill_in("Name of a new", name);
        rig.click(" New");
        rig.frames(3);
        rig
    }
}

#[test]
fn a_creature_is_found_placed_and_put_in_a_table() {
    let mut rig = Rig::gm(YARD);
    rig.press(KeyCode::KeyJ);
    rig.assert_hides("Stranger");
    rig.fill_in("Search the creatures", "stran");
    rig.click("Stranger");
    rig.click("Neutral");
    rig.click_hex((0, 0));
    rig.click_hex((1, 4));
    rig.frames(2);
    assert_eq!((rig.place_of("Stranger"), rig.place_of("Stranger 2")), ((0, 0), (1, 4)));
    assert_eq!(rig.token("Stranger").get::<Side>().disposition, Disposition::Neutral);

    rig.click("Add to a table");
    rig.click("Coast");
    rig.frames(2);
    let last = rig.encounters("coast").entries.last().unwrap();
    assert_eq!((&*last.creature, last.range.1), ("Stranger", 100));
}

#[test]
fn each_change_in_a_form_is_a_step_that_undo_takes_back() {
    let mut rig = Rig::make("Creatures", "Moon calf");
    let hp = |rig: &Rig| rig.rules().creatures.last().unwrap().stats.get(&StatPath::hp()).unwrap();
    let usual = hp(&rig);
    rig.fill_in("Hit points", "77");
    assert_eq!(hp(&rig), 77);
    let steps: Vec<_> = rig.world().resource::<History>().done().map(|it| &*it.label).collect();
    assert_eq!(steps, ["define \"creature Moon calf\""; 2]);
    rig.run("undo");
    rig.frames(3);
    assert_eq!(hp(&rig), usual);
}

#[test]
fn what_is_being_typed_is_kept_when_the_form_is_left() {
    for elsewhere in ["Senses", "  Craft"] {
        let mut rig = Rig::make("Activities", "Brood");
        rig.click("The token is");
        rig.type_text("brooding");
        rig.click(elsewhere);
        rig.frames(3);
        assert_eq!(rig.rules().activity(&"brood".into()).unwrap().verb, "brooding");
    }
}

#[test]
fn looking_at_a_form_changes_nothing() {
    let mut rig = Rig::gm(YARD);
    rig.press(KeyCode::KeyU);
    for (tab, entries) in [
        ("Encounter tables", &["Forest"][..]),
        ("Behaviours", &["Lurker"]),
        ("Senses", &["Darkvision"]),
        ("Conditions", &["Invisible"]),
        ("Activities", &["Butcher the", "Craft", "Hide", "Keep watch", "Read by lamp"]),
        ("Effects", &["Hiding"]),
    ] {
        rig.click(tab);
        entries.iter().for_each(|entry| rig.click(&format!("  {entry}")));
    }
    rig.frames(3);
    assert_eq!(rig.world().resource::<History>().done().len(), 0);
}

#[test]
fn a_refused_change_says_why_and_stays_in_the_form_until_it_is_sound() {
    let mut rig = Rig::make("Activities", "Brood");
    rig.click("It takes");
    rig.click("until something ends it");
    rig.frames(3);
    rig.assert_shows("it could never end");
    rig.click("Add a step");
    rig.click("Give up");
    rig.frames(3);
    rig.assert_hides("it could never end");
    assert_eq!(rig.rules().activity(&"brood".into()).unwrap().on_turn, [Step::Stop]);
}

#[test]
fn an_entry_that_is_in_use_is_not_removed() {
    let mut rig = Rig::make("Encounter tables", "Barrows");
    rig.click("Hills");
    rig.frames(3);
    assert_eq!(rig.encounters("hills").id, "Barrows");
    rig.click(&format!("{} Remove", egui_phosphor::regular::TRASH));
    rig.frames(2);
    rig.assert_shows("still used by the terrain \"hills\"");
}
