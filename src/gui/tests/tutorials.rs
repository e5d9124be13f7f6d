//! The two tutorials, followed as they are written: each label in bold is found by eye, in the
//! page's order, and what is typed or dropped comes from the page.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::sync::mpsc::Receiver;

use bevy::prelude::{KeyCode, MouseButton};
use bevy_egui::egui::accesskit::Role::{SpinButton, TextInput};
use bevy_egui::egui::{Event, Pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::YARD;
use super::invite::{link, phone};
use super::rig::Rig;
use crate::game::Campaign;
use crate::gui::opening::GameSource;
use crate::gui::title::Title;
use crate::serve::Host;
use crate::session::SaveManager;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

const TITLE_SEED: u64 = 1;

/// A GM with a page beside the window.
struct Reader {
    rig: Rig,
    /// The page without its fenced blocks, on one line.
    prose: String,
    /// How far the prose has been followed.
    read: usize,
}

/// The window as `hexwatch` opens it.
fn start_hexwatch(data: &Path) -> Rig {
    let mut rig = Rig::gm(YARD).keeping_games_in(data);
    rig.act(|cx| cx.open(Title::new(cx.session, TITLE_SEED)));
    rig
}

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name)).unwrap()
}

/// The name and the text of each fenced block.
fn files(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.map(|block| block.split_once(" title=").unwrap().1.split_once('\n').unwrap())
}

impl Reader {
    fn new(page: &str, data: &Path) -> Self {
        let words = Vec::from_iter(page.split("```").step_by(2).flat_map(str::split_whitespace));
        Self { rig: start_hexwatch(data), prose: words.join(" "), read: 0 }
    }

    /// Reads on to the next label, which must be this one, and says where the window has it.
    #[track_caller]
    fn find(&mut self, label: &str) -> Vec<Pos2> {
        let rest = &self.prose[self.read..];
        assert_eq!(rest.split("**").nth(1), Some(label), "the page goes on: {rest:.200}");
        self.read += rest.find("**").unwrap() + label.len() + "****".len();
        let places = self.rig.places_of(label);
        assert!(!places.is_empty(), "{label:?} is not in view:\n{}", self.rig.text());
        places
    }

    /// The page says this before its next label.
    #[track_caller]
    fn is_told(&self, words: &str) {
        let passage = self.prose[self.read..].split("**").next().unwrap();
        assert!(passage.contains(words), "{words:?} is not in: {passage}");
    }

    /// The last thing that the page gives to type, before its next label.
    #[track_caller]
    fn given(&self) -> String {
        let passage = self.prose[self.read..].split("**").next().unwrap();
        passage.rsplit('`').nth(1).unwrap_or_else(|| panic!("nothing to type in: {passage}")).into()
    }

    fn click(&mut self, at: Pos2) {
        self.rig.click_at(at, MouseButton::Left);
        self.rig.frames(5);
    }

    #[track_caller]
    fn press(&mut self, label: &str) {
        let at = self.find(label)[0];
        self.click(at);
    }

    /// Presses the one that is in the row of these words.
    #[track_caller]
    fn press_beside(&mut self, row: &str, label: &str) {
        self.is_told(row);
        let height = self.rig.places_of(row)[0].y;
        let at = self.find(label).into_iter().find(|at| (at.y - height).abs() < 8.0);
        self.click(at.unwrap());
    }

    /// Waits for the journey to get that far.
    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        self.rig.wait_until(|rig| rig.text().contains(words));
    }

    /// Clicks the field of a label and types, with no thought for what is in it.
    #[track_caller]
    fn type_in(&mut self, label: &str, text: &str) {
        let field = self.rig.harness.query_all_by_label(label).find_map(|node| {
            matches!(node.accesskit_node().role(), TextInput | SpinButton).then(|| node.rect())
        });
        self.click(field.unwrap_or_else(|| panic!("{label:?} has no field")).center());
        self.rig.send([Event::Text(text.into())]);
    }

    /// For "type `this` beside **that** and **that**".
    #[track_caller]
    fn type_beside(&mut self, labels: [&str; 2]) {
        let text = self.given();
        for label in labels {
            self.find(label);
            self.type_in(label, &text);
            self.rig.press(KeyCode::Enter);
        }
    }

    /// For "set the **that** to `this`".
    #[track_caller]
    fn set(&mut self, label: &str) {
        self.find(label);
        self.type_in(label, &self.given());
        self.rig.press(KeyCode::Enter);
    }

    #[track_caller]
    fn invite(&mut self) {
        self.press("Invite");
        self.press("Let phones on this network join");
        assert!(self.rig.get::<Host>().address().reach.is_lan());
    }

    fn close_the_invitation(&mut self) {
        self.rig.answer("Close window");
        self.rig.assert_hides("Copy link");
    }

    #[track_caller]
    fn save(&mut self) {
        ["Game", "Save", "Save"].into_iter().for_each(|label| self.press(label));
        assert!(!SaveManager::is_unsaved(self.rig.world()));
    }

    #[track_caller]
    fn finish(self) {
        assert_eq!(self.prose[self.read..].split("**").nth(1), None, "a label is left over");
    }

    fn party(&self) -> PartyRef<'_> {
        PartyRef::of(self.rig.world())
    }

    fn players(&self) -> Vec<String> {
        self.rig.get::<Host>().links().map(|(guest, _)| guest.to_string()).collect()
    }
}

/// A player's phone, with all that it has been sent.
struct Phone(Receiver<String>, RefCell<String>);

impl Phone {
    fn scan(rig: &Rig, player: &str) -> Self {
        Self(phone(rig, player, &[]), RefCell::default())
    }

    fn has(&self, words: &str) -> bool {
        self.1.borrow_mut().extend(self.0.try_iter());
        self.1.borrow().contains(words)
    }
}

#[test]
fn your_first_evening() {
    let data = TempDir::new().unwrap();
    let mut gm = Reader::new(&page("first-evening.md"), data.path());
    let seed = gm.given();
    gm.find("Seed");
    gm.type_in("Seed", &seed);
    gm.press_beside("Ouzeldale", "GM");
    assert_eq!(gm.rig.get::<GameSource>().seed.to_string(), seed);

    gm.press("Invite");
    gm.find("Who plays whom");
    gm.type_beside(["Oda", "Finch"]);
    gm.type_beside(["Anselm", "Bryn"]);
    gm.press("Let phones on this network join");
    assert_eq!(gm.players(), ["Ana", "Ben", "TV"]);
    let phones = ["Ana", "Ben"].map(|player| Phone::scan(&gm.rig, player));
    let both_have = |words| phones.iter().all(|phone| phone.has(words));
    let neither_has = |words| !phones.iter().any(|phone| phone.has(words));
    gm.rig.wait_until(|_| both_have("Withybridge"));
    assert_eq!(gm.find("Connected").len(), 2);
    gm.close_the_invitation();

    gm.press("Listen for rumours");
    gm.find("Only you know");
    gm.rig.assert_shows("True: The Broken Cart");
    assert!(neither_has("The Spilled Load"));
    gm.press("Tell the players");
    gm.is_told("The Spilled Load?");
    gm.rig.wait_until(|_| both_have("The Spilled Load"));
    let _tap = phone(&gm.rig, "Ana", &["setout 9,5 speed walk pace normal"]);
    gm.wait_for("It waits for Ben, or you.");
    gm.press("Accept");

    gm.is_told("two drovers");
    gm.wait_for("Drover ×2");
    assert!(neither_has("Drover") && neither_has("Broken Cart"));
    gm.press("Let them meet in peace");
    gm.rig.wait_until(|_| both_have("Drover ×2"));
    gm.press("Talk");
    gm.rig.assert_shows("they are now friendly");
    gm.press("Tell the players");
    gm.press("Pass by");
    gm.is_told("camp fire");
    gm.wait_for("sights a camp fire");
    gm.press("Continue");
    gm.wait_for("comes upon The Broken Cart");
    gm.rig.assert_shows("forages");
    gm.press("Show the players");
    gm.rig.wait_until(|_| both_have("An ox cart on its side"));
    gm.rig.assert_shows("The footprints that lead");
    assert!(neither_has("The footprints that lead"));

    gm.is_told("click a hex for a route, and press Space");
    // Another test may have taken the port by next week.
    let key = |rig: &Rig| link(rig, "Ana").split_once('#').unwrap().1.to_owned();
    let (last_key, last_turn) = (key(&gm.rig), gm.party().clock().now());
    gm.save();
    gm.press("Game");
    gm.press("Quit");
    // The program lets go of its files before it is started again.
    gm.rig = Rig::gm(YARD);
    gm.rig = start_hexwatch(data.path());
    gm.press("Continue Ouzeldale");
    assert_eq!((gm.rig.place_of("Oda"), gm.party().clock().now()), ((9, 5), last_turn));
    gm.invite();
    assert_eq!(key(&gm.rig), last_key);
    let ana = Phone::scan(&gm.rig, "Ana");
    gm.rig.wait_until(|_| ana.has("An ox cart on its side"));

    gm.close_the_invitation();
    gm.rig.click_hex((10, 5));
    gm.rig.press(KeyCode::Space);
    gm.rig.wait_until(|rig| rig.get::<Clock>().now() > last_turn);
    gm.finish();
}

#[test]
fn your_own_campaign() {
    let page = &page("own-campaign.md");
    let (data, desk) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut gm = Reader::new(page, data.path());
    for (name, text) in files(page) {
        gm.is_told(&format!("as `{name}`"));
        fs::write(desk.path().join(name), text).unwrap();
    }
    gm.press("Import…");
    for (name, _) in files(page) {
        gm.rig.drop_file(desk.path().join(name));
        gm.rig.assert_shows("Nothing was skipped");
    }
    gm.press("key.md");
    gm.find("The players are told");
    gm.rig.assert_shows("Badger's Hoard (hidden)");
    gm.press("harrowmere.txt");
    gm.rig.assert_shows("Every word and tile of this map is known.");
    gm.is_told("in Tansy Cross");
    gm.press("Start the scene");
    gm.rig.assert_shows("Halted at Tansy Cross");
    assert_eq!(gm.rig.get::<GameSource>().seed, TITLE_SEED);

    gm.press("Ranger");
    ["Name", "Player", "Armour class"].into_iter().for_each(|label| gm.set(label));
    gm.press("Fighter");
    ["Name", "Player"].into_iter().for_each(|label| gm.set(label));
    for spare in ["Cleric", "Wizard"] {
        gm.press(spare);
        gm.rig.answer("Remove this hero");
    }
    gm.press("Journey");
    gm.press("Add a hero");
    ["Name", "Player"].into_iter().for_each(|label| gm.set(label));
    let heroes = Vec::from_iter(gm.party().members().map(|hero| hero.name.to_string()));
    assert_eq!(heroes, ["Mira", "Torvald", "Pip"]);
    assert_eq!(gm.rig.token("Mira").get::<Stats>().value("ac").unwrap(), 15);

    gm.save();
    let saved = Rig::on_file(gm.rig.get::<Campaign>().file.as_ref().unwrap());
    assert_eq!(saved.place_of("Pip"), gm.rig.place_of("Mira"));
    assert_eq!(saved.encounters("forest").entries[2].creature, "Owlbear");
    gm.invite();
    assert_eq!(gm.players(), ["Ana", "Ben", "Cleo", "TV"]);
    let cleo = Phone::scan(&gm.rig, "Cleo");
    gm.rig.wait_until(|_| cleo.has("Tansy Cross"));
    gm.close_the_invitation();

    gm.press("Journey");
    gm.press("Roll an encounter");
    let card = gm.party().ruling_card().unwrap().text;
    let met = ["Bandit", "Boar", "Ogre"].into_iter().find(|it| card.contains(it)).expect(&card);
    gm.press("Drop it: they meet nothing");
    gm.is_told("Click the Ferry Bell");
    gm.rig.click_hex((1, 2));
    gm.rig.frames(3);
    gm.press("Go");
    gm.wait_for("Only you know");
    gm.rig.assert_shows("comes upon The Ferry Bell");
    gm.press("Show the players");
    gm.rig.wait_until(|_| cleo.has("A bell hangs from a post"));
    assert!(!["the lake comes", "Badger", met].into_iter().any(|secret| cleo.has(secret)));

    let key = desk.path().join(gm.given());
    let later = fs::read_to_string(&key).unwrap().replace("fetch you", "ask the fare");
    fs::write(&key, later).unwrap();
    gm.rig.drop_file(key);
    gm.press("Add to the game");
    gm.rig.assert_shows("the lake comes to ask the fare");
    gm.rig.assert_hides("fetch you");
    gm.finish();
}
