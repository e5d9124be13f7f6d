//! The creatures of the rules, to search, to place on the map and to put in encounter tables.

use super::rules;
use crate::format::Folder;
use crate::format::ruleset::removal::RuleList;
use crate::gui::icons::Emblem;
use crate::gui::panels::prelude::*;
use crate::rules::creature::Creature;
use crate::rules::montage::EncounterEntry;

const ROW: f32 = 40.0;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    ui.set_min_height(560.0_f32.min(ui.ctx().content_rect().height() - 140.0));
    let rules = cx.rules();
    let held = rules.creatures.iter().find(|it| Some(&it.id) == cx.tools.creature.as_ref());
    let foot = Frame::NONE.inner_margin(Margin { top: 7, ..Margin::ZERO });
    Panel::bottom("creature in hand").frame(foot).show_inside(ui, |ui| match held {
        Some(creature) => in_hand(ui, cx, creature),
        None => drop(ui.weak("Pick a creature to place it on the map, or to put it in a table.")),
    });
    let folder = cx.display.folder.clone();
    if let Some(picked) = list(ui, rules, &folder, &rules.creatures, held) {
        let is_held = held.is_some_and(|held| held.id == picked.id);
        cx.tools.creature = (!is_held).then(|| picked.id.clone());
        redraw(cx.world);
    }
}

/// A search field and the creatures that it finds, of which only those in sight are laid out.
/// Gives the one that was clicked.
pub(crate) fn list<'c>(
    ui: &mut Ui,
    rules: &Ruleset,
    folder: &Folder,
    creatures: &'c [Creature],
    chosen: Option<&Creature>,
) -> Option<&'c Creature> {
    let search = remembered(ui, ui.id().with("search"), |ui, search: &mut String| {
        let hint =
            format!("{} {} creatures, by name or sense", icon::MAGNIFYING_GLASS, creatures.len());
        let field = TextEdit::singleline(search).hint_text(hint).desired_width(f32::INFINITY);
        named(ui.add(field), "Search the creatures");
        search.trim().to_owned()
    });
    let is_wanted = |it: &&Creature| {
        search.is_empty() || is_found(&format!("{} {}", it.id, traits(rules, it)), &search)
    };
    let mut found: Vec<_> = creatures.iter().filter(is_wanted).collect();
    found.sort_by_cached_key(|it| {
        (!is_found(it.id.as_str(), &search), it.id.as_str().to_lowercase())
    });
    if found.is_empty() {
        ui.weak("No creature matches.");
    }
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    filling_scroll().show_rows(ui, ROW, found.len(), |ui, rows| {
        for creature in &found[rows] {
            let is_chosen = chosen.is_some_and(|chosen| chosen.id == creature.id);
            if row(ui, rules, folder, creature, is_chosen).clicked() {
                clicked = Some(*creature);
            }
        }
    });
    clicked
}

fn row(
    ui: &mut Ui,
    rules: &Ruleset,
    folder: &Folder,
    creature: &Creature,
    is_chosen: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let name = creature.id.as_str();
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, name));
    let painter = ui.painter_at(rect);
    if is_chosen || response.hovered() {
        let fill = if is_chosen { ui.visuals().selection.bg_fill } else { theme::CARD };
        painter.rect_filled(rect, 6, fill);
    }
    let (centre, img) = (rect.left_center() + vec2(20.0, 0.0), creature.img.as_deref());
    painter.circle_filled(centre, 15.0, theme::VOID);
    Emblem { img, name, folder }.paint(&painter, centre, 13.0, theme::TEXT);

    let figures = [(icon::HEART, &StatPath::hp()), (icon::SHIELD, &rules.conflict.armour)];
    let (small, inside) = (FontId::proportional(12.5), rect.shrink2(vec2(0.0, 3.0)));
    for ((glyph, path), from_right) in figures.into_iter().zip([104.0, 54.0]) {
        if let Some(value) = creature.stats.get(path) {
            let (at, text) =
                (inside.right_top() + vec2(-from_right, 2.0), format!("{glyph} {value}"));
            painter.text(at, Align2::LEFT_TOP, text, small.clone(), theme::FAINT);
        }
    }
    let (left, large) = (vec2(42.0, 0.0), FontId::proportional(14.5));
    let room = painter.with_clip_rect(Rect::from_min_max(rect.min, rect.max - vec2(108.0, 0.0)));
    room.text(inside.left_top() + left, Align2::LEFT_TOP, name, large, theme::TEXT);
    let traits = sentence(&traits(rules, creature));
    painter.text(inside.left_bottom() + left, Align2::LEFT_BOTTOM, traits, small, theme::FAINT);
    response
}

/// Such as `hunter · darkvision 60`.
fn traits(rules: &Ruleset, creature: &Creature) -> String {
    let senses = rules.catalog.iter().filter_map(|(_, sense)| {
        let feet = creature.stats.get(sense.range_path.as_ref()?).filter(|feet| *feet > 0)?;
        Some(format!("{} {feet}", sense.label().as_str().to_lowercase()))
    });
    let behaviour = creature.behaviour.iter().map(ToString::to_string);
    behaviour.chain(senses).collect::<Vec<_>>().join(" · ")
}

fn in_hand(ui: &mut Ui, cx: &mut UiContext, creature: &Creature) {
    let call = format!("{}  Click the map to place {}", icon::CURSOR_CLICK, creature.id);
    ui.label(gold(call));
    ui.horizontal(|ui| {
        for side in [Disposition::Hostile, Disposition::Neutral, Disposition::Friendly] {
            let (colour, name) = theme::disposition(side);
            let name = RichText::new(name).color(colour);
            if ui.selectable_label(cx.tools.side() == side, name).clicked() {
                cx.tools.side = Some(side);
            }
        }
    });
    ui.horizontal(|ui| {
        ui.menu_button(format!("{} Add to a table", icon::DICE_FIVE), |ui| {
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| tables(ui, cx, creature));
        });
        if ui.button(format!("{} Edit", icon::PENCIL_SIMPLE)).clicked() {
            rules::open_at(ui, cx, RuleList::Creature, creature.id.as_str());
        }
        if ui.button(format!("{} Put down", icon::X)).clicked() {
            cx.tools.creature = None;
        }
    });
}

fn tables(ui: &mut Ui, cx: &mut UiContext, creature: &Creature) {
    for table in &cx.rules().travel.tables {
        let has_it = table.entries.iter().any(|entry| creature.id == entry.kind().into());
        let tick = if has_it { icon::CHECK } else { "" };
        let button = Button::new(sentence(&table.id)).right_text(tick);
        let when_full = "Every face of its d100 has an entry of its own";
        if ui.add_enabled(table.has_room(), button).on_disabled_hover_text(when_full).clicked() {
            let mut table = table.clone();
            table.add(EncounterEntry::of(creature.id.as_str()));
            let (id, chance) = (table.id.clone(), table.shares().pop().unwrap_or(0));
            cx.inform(format!("{} is now {chance}% of the table {id}", creature.id));
            cx.issue(rules::defining(RuleList::Table, &id, &rules::table_patch((table, vec![]))));
        }
    }
}
