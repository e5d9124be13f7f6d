//! The GM's card for a roll that the players do not know of yet.

use super::decisions::{answer_button, framed};
use super::prelude::*;
use crate::rules::journey::{Rolled, Ruling, Stance};
use crate::rules::montage::Meeting;
use crate::sim::party::PartyRef;
use crate::sim::travel::rulings::{Rule, Verdict};

fn waiting<'a>(cx: &UiContext<'a>) -> Option<(PartyRef<'a>, &'a Ruling)> {
    let party = PartyRef::ruling(cx.world)?;
    Some((party, party.state.rulings.first()?))
}

/// What the keys 1, 2 and 3 do.
fn choices(rolled: &Rolled) -> Vec<(&'static str, Verdict)> {
    use Verdict::{AtTheTable, Drop, OnAMap, Show};
    match rolled {
        Rolled::Encounter(meeting, _) if meeting.happening.is_some() => {
            vec![("Show the players", Show), ("Drop it: nothing happens", Drop)]
        }
        Rolled::Encounter(meeting, _) if meeting.peaceful().is_some() => vec![
            ("Let them meet in peace", Show),
            ("Play it on a map", OnAMap),
            ("Drop it: they meet nothing", Drop),
        ],
        Rolled::Event(_) => vec![("Let it happen", Show), ("Drop it: not this time", Drop)],
        Rolled::Encounter(..) => vec![
            ("Play it on a map", OnAMap),
            ("Tell them, and play it in person", AtTheTable),
            ("Drop it: they meet nothing", Drop),
        ],
        Rolled::Weather(_) => {
            vec![("Show the players", Show), ("Drop it: the weather holds", Drop)]
        }
        Rolled::Search(..) => {
            vec![("Show the players", Show), ("Drop it: they find nothing", Drop)]
        }
        Rolled::Find(_) => {
            vec![("Show the players", Show), ("Drop it: they miss it from here", Drop)]
        }
        Rolled::Rumour(_) => {
            vec![("Tell the players", Show), ("Drop it: they hear nothing new", Drop)]
        }
        Rolled::Navigation(_) => vec![("Let it stand", Show), ("Drop it: they stay lost", Drop)],
    }
}

/// Says whether a roll was waiting.
pub(super) fn answer(cx: &mut UiContext, number: u8) -> bool {
    let Some((_, ruling)) = waiting(cx).filter(|_| cx.viewer().is_gm()) else { return false };
    if let Some((_, verdict)) = choices(&ruling.rolled).into_iter().nth(number.into()) {
        cx.issue(Rule::from(verdict));
    }
    true
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let Some((party, ruling)) = waiting(cx) else { return };
    framed(ui, theme::SECRET, |ui| match cx.is_gm() {
        true if cx.viewer().is_gm() => form(ui, cx, party, ruling),
        // A preview may be on the table's screen.
        true => {
            if ui.button("A roll waits for you. Look, as the GM").clicked() {
                cx.view_as(Viewer::Gm);
            }
        }
        false => _ = wrapped(ui, "A roll waits for the GM. Open this game as the GM to go on."),
    });
}

fn form(ui: &mut Ui, cx: &mut UiContext, party: PartyRef, Ruling { rolled, words }: &Ruling) {
    let Some(card) = party.ruling_card() else { return };
    let title = RichText::new(format!("{}  Only you know", icon::EYE_SLASH))
        .size(13.0)
        .color(theme::SECRET);
    name_row(ui, title, |ui| {
        if !matches!(rolled, Rolled::Search(..) | Rolled::Find(_) | Rolled::Event(_)) {
            cx.button(ui, format!("{} Roll again", icon::DICE_FIVE), Rule::from(Verdict::Reroll));
        }
    });
    wrapped(ui, gold(&card.text).size(16.0));
    let notes = ScrollArea::vertical().id_salt("notes").max_height(150.0).min_scrolled_height(0.0);
    notes.show(ui, |ui| {
        card.notes.iter().for_each(|note| super::key::prose(ui, note, theme::SECRET))
    });
    match rolled {
        Rolled::Encounter(meeting, _) if meeting.happening.is_none() => creatures(ui, cx, meeting),
        Rolled::Weather(check) => {
            _ = weather_picker(ui, cx, &check.name, |name| Rule::from(Verdict::Weather(name)))
        }
        _ => {}
    }
    let is_staged = matches!(rolled, Rolled::Encounter(it, _) if it.happening.is_none() && it.peaceful().is_none())
        && words.is_empty();
    let label = ui.label(footnote(if is_staged {
        "In person, the players are told"
    } else {
        "The players are told"
    }));
    cx.paragraph(ui, words, &card.told, 2, |words| Rule::from(Verdict::Say(words))).labelled_by(label.id)
        .on_hover_text("Type your own words in place of these. On a map, each is otherwise told what they perceive");
    for (number, (label, verdict)) in (0..).zip(choices(rolled)) {
        let button = answer_button(ui, cx, number, label);
        cx.custom_button(ui, button, Rule::from(verdict));
    }
}

fn creatures(ui: &mut Ui, cx: &mut UiContext, meeting: &Meeting) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        named(
            cx.number(ui, meeting.number as usize, 1..=100, |it| Rule::from(Verdict::Number(it))),
            "How many",
        );
        if let Some(name) = creature_picker(ui, cx.rules(), &meeting.creature) {
            cx.issue(Rule::from(Verdict::Creature(name.into())));
        }
        named(
            cx.number(ui, meeting.feet, 5..=5_000, |it| Rule::from(Verdict::Feet(it))),
            "How far, in feet",
        );
        ui.weak("ft");
    });
    wrapped(ui, footnote(figures(cx.rules(), meeting)));
    ui.horizontal(|ui| {
        let chosen =
            meeting.reaction.map_or("No reaction".into(), |it| sentence(&it.stance.to_string()));
        let list = ComboBox::from_id_salt("reaction").selected_text(chosen).show_ui(ui, |ui| {
            for (word, stance) in Stance::WORDS {
                cx.button(ui, sentence(word), Rule::from(Verdict::Reaction(stance)));
            }
        });
        named(list.response, "How they take to the party");
        if let Some(reaction) = meeting.peaceful() {
            cx.switch(ui, "They speak", reaction.speaks, |it| Rule::from(Verdict::Speaks(it)));
        }
    });
    ui.horizontal(|ui| {
        let label = ui.label(footnote("They take it for"));
        cx.text(ui, &meeting.unknown_as, "what it is", |it| Rule::from(Verdict::UnknownAs(it)))
            .labelled_by(label.id)
            .on_hover_text("A name for those who do not know it, such as \"a hunched shape\"");
    });
}

/// What the GM needs to play the creatures in person.
fn figures(rules: &Ruleset, meeting: &Meeting) -> String {
    let (wanted, paths) = (meeting.like.as_deref().unwrap_or(&meeting.creature), &rules.conflict);
    let own = names::get(&rules.creatures, &wanted.into());
    let Some(kind) = own.or_else(|| names::get(&rules.creatures, &paths.stand_in)) else {
        return "It is not in the bestiary.".into();
    };
    let stat = |path: &StatPath| kind.stats.get(path).unwrap_or_else(|| rules.usual_stat(path));
    let [hp, armour, to_hit, dice, sides, bonus] =
        [&StatPath::hp(), &paths.armour, &paths.to_hit, &paths.dice, &paths.sides, &paths.damage]
            .map(stat);
    let lead = if own.is_some() {
        String::new()
    } else {
        format!("Not in the bestiary, so it fights as {}: ", kind.id)
    };
    format!("{lead}{hp} hp, AC {armour}, {to_hit:+} to hit, {dice}d{sides}{bonus:+}")
}

/// A list of the kinds of weather, with the one of this name chosen.
pub(super) fn weather_picker<C: Into<AnyCommand>>(
    ui: &mut Ui,
    cx: &mut UiContext,
    chosen: &str,
    set: impl Fn(Ident) -> C,
) -> Response {
    let all = cx.rules().travel.weather.iter();
    let rows = Vec::from_iter(
        all.map(|it| (&it.name, format!("{}  {}", icons::inline(Some(&it.icon)), it.label()))),
    );
    let current = rows.iter().find(|(name, _)| *name == chosen).map_or("", |(_, label)| label);
    let list = ComboBox::from_id_salt(ui.next_auto_id()).width(0.0);
    let list = list.selected_text(current).truncate().show_ui(ui, |ui| {
        for (name, label) in &rows {
            cx.button(ui, label, set(name.as_str().into()).into());
        }
    });
    named(list.response, "Change the weather")
}
