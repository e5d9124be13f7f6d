//! Rolls days of travel with no map, for a GM who has a paper one.

use crate::game::journey::DayCard;
use crate::gui::panels::prelude::*;
use crate::gui::panels::travel::cards::card;
use crate::rules::montage::{Day, Navigator, Stretch, Travel, TravelRules};
use crate::sim::travel::montage::{PaperMontage, RollMontage};

const CARDS_SHOWN: usize = 60;

#[derive(Clone)]
struct Form {
    days: u32,
    pace: String,
    speed: String,
    terrain: Option<String>,
    navigator: Navigator,
    navigation_dc: i32,
    encounter_dc: i32,
    /// Set only to overrule the dice.
    lost: Option<bool>,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            days: Stretch::DEFAULT_DAYS,
            pace: Travel::DEFAULT_PACE.into(),
            speed: Travel::DEFAULT_SPEED.into(),
            terrain: None,
            navigator: Navigator::default(),
            navigation_dc: Travel::DEFAULT_DC,
            encounter_dc: Travel::DEFAULT_DC,
            lost: None,
        }
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext) {
    let (rules, montage) = (&cx.rules().travel, cx.world.resource::<PaperMontage>());
    remembered(ui, "montage", |ui, form: &mut Form| {
        egui::Grid::new("montage").show(ui, |ui| form.fields(ui, rules));
        ui.horizontal(|ui| {
            let roll = main_button(format!("{} Roll", icon::DICE_SIX));
            if cx.custom_button(ui, roll, form.command()).clicked() {
                form.lost = None;
            }
            ui.add(DragValue::new(&mut form.days).range(1..=365).prefix("up to ").suffix(" days"));
            let mut is_lost = form.lost.unwrap_or(montage.lost);
            if ui.checkbox(&mut is_lost, "Lost").changed() {
                form.lost = Some(is_lost);
            }
            let copy = Button::new(format!("{} Copy all", icon::COPY));
            if ui.add_enabled(montage.days.last().is_some(), copy).clicked() {
                let lines = Vec::from_iter(montage.days.iter().map(|day| day.narrate(rules)));
                ui.ctx().copy_text(lines.join("\n"));
            }
        });
    });
    ui.separator();
    ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
        for day in montage.days.iter().rev().take(CARDS_SHOWN) {
            card(ui, rules, &card_of(day, rules), None);
        }
    });
}

fn card_of(day: &Day, rules: &TravelRules) -> DayCard {
    DayCard {
        index: day.index.into(),
        navigation: Some(day.navigation.clone()),
        encounters: day.encounters.clone(),
        weather: day.weather.clone(),
        hexes: day.navigation.distance,
        narration: day.narrate(rules),
    }
}

impl Form {
    fn fields(&mut self, ui: &mut Ui, rules: &TravelRules) {
        ui.label("Terrain");
        ui.horizontal(|ui| {
            let chosen = self.terrain.as_deref().map_or("Any".into(), sentence);
            let list = ComboBox::from_id_salt("terrain").selected_text(chosen);
            list.height(360.0).show_ui(ui, |ui| {
                ui.selectable_value(&mut self.terrain, None, "Any");
                for land in &rules.terrain {
                    let (id, name) = (Some(land.id.clone()), sentence(&land.id));
                    if ui.selectable_value(&mut self.terrain, id, name).clicked() {
                        self.navigation_dc = land.navigation_dc;
                        self.encounter_dc = land.encounter_dc;
                    }
                }
            });
            for (dc, range, glyph, tip) in [
                (&mut self.navigation_dc, 0..=40, icon::COMPASS, "Navigation DC"),
                (&mut self.encounter_dc, 1..=21, icon::PAW_PRINT, "Encounter DC"),
            ] {
                let field = DragValue::new(dc).range(range).prefix(format!("{glyph} DC "));
                ui.add(field).on_hover_text(tip);
            }
        });
        ui.end_row();
        ui.label("Navigator");
        ui.horizontal(|ui| {
            let modifier = DragValue::new(&mut self.navigator.modifier).range(-20..=30);
            ui.add(modifier.custom_formatter(|it, _| format!("{it:+}")));
            ui.checkbox(&mut self.navigator.advantage, "Advantage");
            ui.checkbox(&mut self.navigator.disadvantage, "Disadvantage");
        });
        ui.end_row();
        let paces: Vec<_> = rules.paces.iter().map(|pace| &pace.id).collect();
        let speeds = rules.speeds.iter().map(|speed| &speed.id).collect();
        let rows = [("Pace", &mut self.pace, paces), ("Speed", &mut self.speed, speeds)];
        for (label, chosen, ids) in rows {
            ui.label(label);
            ui.horizontal(|ui| {
                for id in ids {
                    ui.selectable_value(chosen, id.clone(), sentence(id));
                }
            });
            ui.end_row();
        }
    }

    fn command(&self) -> RollMontage {
        use crate::sim::travel::montage::MontageOption::*;
        let Navigator { modifier, advantage, disadvantage } = self.navigator;
        let mut options = vec![Pace(self.pace.clone()), Speed(self.speed.clone())];
        options.extend(self.terrain.clone().map(Terrain));
        options.extend([NavigationDc(self.navigation_dc), EncounterDc(self.encounter_dc)]);
        options.push(Modifier(modifier));
        options.extend(advantage.then_some(Advantage));
        options.extend(disadvantage.then_some(Disadvantage));
        options.extend(self.lost.map(Lost));
        RollMontage { days: self.days.into(), options }
    }
}
