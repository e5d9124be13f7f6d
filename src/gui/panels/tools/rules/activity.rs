//! The form of an activity, with each step as a sentence that has fields in it.

use super::edit;
use super::effect;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{
    add_menu, any_of, choice, duration, heading, lines, number, one_of, optional, parsed, row,
    text, tick,
};
use crate::rules::activity::{ActivityDef, Basis, Ending, Need, Span, Step, Until};
use crate::rules::sight::Kind;

fn patch(def: ActivityDef) -> ScenePatch {
    ScenePatch::with(|patch| patch.activities.push(def))
}

pub(super) fn fresh(rules: &Ruleset, id: Ident, name: &Ident, model: &Ident) -> ScenePatch {
    let blank = ActivityDef { moves: Moves::PER_TURN.over(Turns::HOUR), ..ActivityDef::default() };
    let model = rules.activity(model).cloned().unwrap_or(blank);
    patch(ActivityDef { id, name: name.to_string(), ..model })
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let rules = cx.rules();
    let Ok(current) = rules.activity(id) else { return };
    edit(ui, cx, RuleList::Activity, id, current, patch, |ui, def| {
        let names = Names::of(rules);
        row(ui, "In the menu", |ui| text(ui, &mut def.name, def.id.as_str()));
        row(ui, "The token is", |ui| text(ui, &mut def.verb, "picking a lock"));
        row(ui, "Icon", |ui| icon_picker(ui, &mut def.img));
        length(ui, &names, def);
        heading(ui, "It needs");
        needs(ui, &names, &mut def.needs);
        heading(ui, "On each turn");
        ui.push_id("turn", |ui| list(ui, &names, &mut def.on_turn, When::EachTurn));
        heading(ui, "When it is done");
        ui.push_id("finish", |ui| list(ui, &names, &mut def.on_finish, When::AtTheEnd));
        heading(ui, "While it lasts");
        effect::list(ui, rules, &mut def.holds);
        closed_section(ui, "Stopping, sleep and reach", |ui| rest(ui, def));
    });
}

/// What says how long work lasts.
#[derive(Clone, Copy, PartialEq)]
enum Length {
    BySpeed,
    ByTime,
    Chosen,
    UntilDawn,
    Open,
}

fn length(ui: &mut Ui, names: &Names, def: &mut ActivityDef) {
    let mut length = match (def.based_on, def.lasts) {
        (Basis::Speed, _) => Length::BySpeed,
        (Basis::Neither, _) => Length::Open,
        (Basis::Time, None) => Length::ByTime,
        (Basis::Time, Some(Span::For(_))) => Length::Chosen,
        (Basis::Time, Some(Span::UntilDawn)) => Length::UntilDawn,
    };
    row(ui, "It takes", |ui| {
        let lengths = [
            (Length::BySpeed, "less for the quick, usually"),
            (Length::ByTime, "the same for everyone:"),
            (Length::Chosen, "what the player likes, usually"),
            (Length::UntilDawn, "until dawn"),
            (Length::Open, "until something ends it"),
        ];
        let response = choice(ui, &mut length, lengths);
        if response.changed() {
            (def.based_on, def.lasts) = match length {
                Length::BySpeed => (Basis::Speed, None),
                Length::ByTime => (Basis::Time, None),
                Length::Chosen => (Basis::Time, Some(Span::For(Turns::HOUR))),
                Length::UntilDawn => (Basis::Time, Some(Span::UntilDawn)),
                Length::Open => (Basis::Neither, None),
            };
        }
        if let Some(Span::For(turns)) = &mut def.lasts {
            duration(ui, turns);
        } else if matches!(length, Length::BySpeed | Length::ByTime) {
            let usual = def.moves.turns_at(Moves::PER_TURN).unwrap_or_default();
            let mut turns = usual;
            duration(ui, &mut turns);
            def.moves = if turns == usual { def.moves } else { Moves::PER_TURN.over(turns) };
        }
        response
    });
    if length == Length::Open || def.ends.is_some() {
        row(ui, "It ends", |ui| ending(ui, names, &mut def.ends));
    }
}

fn ending(ui: &mut Ui, names: &Names, ends: &mut Option<Ending>) -> Response {
    let kinds = [
        (None, "when a step says so"),
        (Some(Until::RunsOut(Names::first(&names.items))), "on running out of"),
        (Some(Until::Reaches(StatPath::hp(), 10)), "when this stat reaches"),
        (Some(Until::NoneNearby(Names::first(&names.deeds))), "with nothing nearby to"),
        (Some(Until::Arrival), "when the party arrives"),
    ];
    let kind_of = |until: &Option<Until>| until.as_ref().map(std::mem::discriminant);
    let mut until = ends.as_ref().map(|ending| ending.until().clone());
    let (mut kind, mut has_result) = (kind_of(&until), !matches!(ends, Some(Ending::Stop(_))));
    let response = choice(ui, &mut kind, kinds.iter().map(|(it, words)| (kind_of(it), words)));
    if response.changed() {
        until = kinds.into_iter().map(|(it, _)| it).find(|it| kind_of(it) == kind).flatten();
    }
    match &mut until {
        Some(Until::RunsOut(item)) => drop(one_of(ui, item, &names.items)),
        Some(Until::NoneNearby(deed)) => drop(one_of(ui, deed, &names.deeds)),
        Some(Until::Reaches(path, value)) => {
            parsed(ui, path, "a stat", 120.0);
            number(ui, value, -100_000..=100_000, "");
        }
        Some(Until::Arrival) | None => {}
    }
    if until.is_some() {
        ui.checkbox(&mut has_result, "and counts as done");
    }
    *ends = until.map(if has_result { Ending::Finish } else { Ending::Stop });
    response
}

fn needs(ui: &mut Ui, names: &Names, needs: &mut Vec<Need>) {
    let plain = [
        (Need::Light, "light"),
        (Need::Cover, "cover"),
        (Need::Hex, "a hex to work on"),
        (Need::Local, "a local map"),
        (Need::Overland, "the overland map"),
        (Need::Route, "a route"),
    ];
    ui.horizontal_wrapped(|ui| any_of(ui, needs, plain));
    let is_named = |need: &Need| matches!(need, Need::Item(_) | Need::HexTo(_));
    let (mut named, mut others): (Vec<_>, Vec<_>) = needs.iter().cloned().partition(is_named);
    let before = named.clone();
    lines(ui, &mut named, |ui, need| {
        ui.horizontal(|ui| match need {
            Need::Item(item) => ui.label("The item") | one_of(ui, item, &names.items),
            Need::HexTo(deed) => ui.label("A hex to") | one_of(ui, deed, &names.deeds),
            _ => ui.response(),
        });
    });
    let offers = [
        ("An item", Need::Item(Names::first(&names.items))),
        ("A hex that something can be done to", Need::HexTo(Names::first(&names.deeds))),
    ];
    add_menu(ui, "Add a need", &mut named, offers);
    if named != before {
        others.extend(named);
        *needs = others;
    }
}

fn rest(ui: &mut Ui, def: &mut ActivityDef) {
    let usual = format!("Stop {}?", def.doing());
    row(ui, "Interrupted, it asks", |ui| text(ui, &mut def.stop_phrase, &usual));
    tick(ui, &mut def.abortable, "The player may cancel it");
    tick(ui, &mut def.suspendable, "Cancelled, it can be taken up again");
    tick(ui, &mut def.asleep, "It counts as sleep");
    tick(ui, &mut def.relieves, "Starting it relieves a companion of it");
    row(ui, "Interrupted, it", |ui| {
        optional(ui, &mut def.alarm, Feet(60), "wakes sleepers within", |ui, feet| {
            number(ui, &mut feet.0, 0..=10_000, " ft")
        })
    });
    row(ui, "It reaches", |ui| number(ui, &mut def.reach, 0..=100, " hexes"));
}

/// When the steps of a list are taken.
#[derive(Clone, Copy, PartialEq)]
enum When {
    EachTurn,
    AtTheEnd,
}

/// What a step can name.
struct Names {
    items: Vec<Ident>,
    deeds: Vec<Ident>,
    effects: Vec<Ident>,
    conditions: Vec<Ident>,
    activities: Vec<Ident>,
    /// A stat for a new check to start with.
    modifier: StatPath,
}

impl Names {
    fn of(rules: &Ruleset) -> Self {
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

    fn first(names: &[Ident]) -> Ident {
        names.first().cloned().unwrap_or_default()
    }
}

fn list(ui: &mut Ui, names: &Names, steps: &mut Vec<Step>, when: When) {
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
        offers.push(("Every so often…", Step::Every(Turns::MINUTE, Vec::new())));
        offers.extend([("Finish", Step::Finish), ("Give up", Step::Stop)]);
    } else {
        offers.push(("Start other work", Step::Start(first(&names.activities))));
    }
    offers
}

fn sentence(ui: &mut Ui, names: &Names, step: &mut Step) {
    let stat = |ui: &mut Ui, path: &mut StatPath| parsed(ui, path, "a stat", 120.0);
    let amount = |ui: &mut Ui, amount: &mut i64| number(ui, amount, -100_000..=100_000, "");
    let count = |ui: &mut Ui, count: &mut u32| number(ui, count, 1..=100_000, "");
    let _ = match step {
        Step::Give(item, n) => ui.label("Gain") | count(ui, n) | one_of(ui, item, &names.items),
        Step::Take(item, n) => ui.label("Use up") | count(ui, n) | one_of(ui, item, &names.items),
        Step::Heal(part) => ui.label("Heal") | number(ui, part, 0..=100, "% of its hit points"),
        Step::Grant(effect) => ui.label("Gain the effect") | one_of(ui, effect, &names.effects),
        Step::Add(path, n) => ui.label("Add") | amount(ui, n) | ui.label("to") | stat(ui, path),
        Step::Learn(path) => ui.label("Learn the chosen subject, under") | stat(ui, path),
        Step::Do(deed) => ui.label("On its hex:") | one_of(ui, deed, &names.deeds),
        Step::DoNearby(deed) => ui.label("On the nearest hex:") | one_of(ui, deed, &names.deeds),
        Step::RollInto(path, id) => {
            ui.label("Roll")
                | stat(ui, path)
                | ui.label("to be")
                | one_of(ui, id, &names.conditions)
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
