//! The steps of an activity, each as a sentence with fields in it.

use bevy_egui::egui::Ui;

use super::fields::{add_menu, duration, lines, number, one_of, parsed};
use crate::rules::{
    Ruleset,
    activity::Step,
    names::{Ident, Named},
    sight::Kind,
    stats::StatPath,
    time::Turns,
};

/// When the steps of a list are taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    EachTurn,
    AtTheEnd,
}

/// What a step can name.
pub(super) struct Names {
    pub(super) items: Vec<Ident>,
    pub(super) deeds: Vec<Ident>,
    effects: Vec<Ident>,
    conditions: Vec<Ident>,
    activities: Vec<Ident>,
    /// A stat for a new check to start with.
    modifier: StatPath,
}

impl Names {
    pub(super) fn of(rules: &Ruleset) -> Self {
        fn ids<T: Named>(entries: &[T]) -> Vec<Ident> {
            entries.iter().map(|entry| entry.id().clone()).collect()
        }
        let deeds = rules.terrain.iter().flat_map(|terrain| terrain.becomes.keys());
        let deeds = std::collections::BTreeSet::from_iter(deeds);
        let conditions = rules.catalog.iter().filter(|(kind, _)| *kind == Kind::Condition);
        let modifier = Some(&rules.journey).filter(|it| !it.is_absent()).map(|it| &it.navigation);
        Self {
            items: ids(&rules.items),
            deeds: deeds.into_iter().map(|deed| deed.as_str().into()).collect(),
            effects: ids(&rules.effects),
            conditions: conditions.map(|(_, entry)| entry.id.clone()).collect(),
            activities: ids(&rules.activities),
            modifier: modifier.cloned().unwrap_or_else(StatPath::hp),
        }
    }

    pub(super) fn first(names: &[Ident]) -> Ident {
        names.first().cloned().unwrap_or_default()
    }
}

pub(super) fn list(ui: &mut Ui, names: &Names, steps: &mut Vec<Step>, when: When) {
    lines(ui, steps, |ui, step| {
        ui.horizontal_wrapped(|ui| sentence(ui, names, step));
        if let Step::Every(_, inner) = step {
            list(ui, names, inner, When::EachTurn);
        }
    });
    add_menu(ui, "Add a step", steps, offers(names, when));
}

fn offers(names: &Names, when: When) -> Vec<(&'static str, Step)> {
    let (first, check) = (Names::first, || names.modifier.clone());
    let mut offers = vec![
        ("Gain an item", Step::Give(first(&names.items), 1)),
        ("Use up an item", Step::Take(first(&names.items), 1)),
        ("Heal", Step::Heal(25)),
        ("Gain an effect", Step::Grant(first(&names.effects))),
        ("Change a stat", Step::Add(StatPath::hp(), 1)),
        ("Work on its hex", Step::Do(first(&names.deeds))),
        ("Work on the nearest hex that suits", Step::DoNearby(first(&names.deeds))),
        ("Roll for a condition", Step::RollInto(check(), first(&names.conditions))),
        ("Look for whoever is hiding", Step::Spot(check())),
        ("Find the sites of the hex", Step::Explore),
        ("Craft the chosen recipe", Step::Craft),
    ];
    offers.extend("1d6".parse().ok().map(|haul| ("Forage", Step::Forage(check(), haul))));
    offers.extend("lore".parse().ok().map(|path| ("Learn", Step::Learn(path))));
    if when == When::EachTurn {
        let every = Step::Every(Turns::MINUTE, Vec::new());
        offers.extend([
            ("Every so often…", every),
            ("Finish", Step::Finish),
            ("Give up", Step::Stop),
        ]);
    } else {
        offers.push(("Start other work", Step::Start(first(&names.activities))));
    }
    offers
}

fn sentence(ui: &mut Ui, names: &Names, step: &mut Step) {
    let stat = |ui: &mut Ui, path: &mut StatPath| parsed(ui, path, "a stat", 120.0);
    let count = |ui: &mut Ui, count: &mut u32| number(ui, count, 1..=100_000, "");
    let _ = match step {
        Step::Give(item, n) => ui.label("Gain") | count(ui, n) | one_of(ui, item, &names.items),
        Step::Take(item, n) => ui.label("Use up") | count(ui, n) | one_of(ui, item, &names.items),
        Step::Heal(part) => ui.label("Heal") | number(ui, part, 0..=100, "% of its hit points"),
        Step::Grant(effect) => ui.label("Gain the effect") | one_of(ui, effect, &names.effects),
        Step::Add(path, n) => {
            ui.label("Add")
                | number(ui, n, -100_000..=100_000, "")
                | ui.label("to")
                | stat(ui, path)
        }
        Step::Learn(path) => ui.label("Learn the chosen subject, under") | stat(ui, path),
        Step::Do(deed) => ui.label("On its hex:") | one_of(ui, deed, &names.deeds),
        Step::DoNearby(deed) => ui.label("On the nearest hex:") | one_of(ui, deed, &names.deeds),
        Step::RollInto(path, condition) => {
            ui.label("Roll")
                | stat(ui, path)
                | ui.label("to be")
                | one_of(ui, condition, &names.conditions)
        }
        Step::Spot(path) => ui.label("Look for whoever is hiding, with") | stat(ui, path),
        Step::Forage(path, haul) => {
            ui.label("Forage with")
                | stat(ui, path)
                | ui.label("for")
                | parsed(ui, haul, "1d6", 50.0)
        }
        Step::Every(period, _) => ui.label("Every") | duration(ui, period),
        Step::Start(next) => ui.label("Go on to") | one_of(ui, next, &names.activities),
        Step::Craft => ui.label("Craft the chosen recipe"),
        Step::Explore => ui.label("Find the sites of the hex"),
        Step::Finish => ui.label("Finish"),
        Step::Stop => ui.label("Give up"),
    };
}
