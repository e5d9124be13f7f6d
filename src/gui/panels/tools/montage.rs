//! Rolls days of travel with no map, for a GM who has a paper one.

use crate::game::journey::DayCard;
use crate::gui::panels::prelude::*;
use crate::gui::panels::travel::cards::card;
use crate::rules::montage::procedure::{ENCOUNTER, NAVIGATION, When};
use crate::rules::montage::{Day, Navigator, Speed, Stretch, Travel, TravelRules};
use crate::sim::travel::montage::{PaperMontage, RollMontage};

const CARDS_SHOWN: usize = 60;

#[derive(Clone)]
struct Form {
    days: u32,
    pace: String,
    speed: String,
    terrain: Option<String>,
    navigator: Navigator,
    feet: u32,
    /// With none, the terrain's or the rules'.
    navigation_dc: Option<i32>,
    encounter_dc: Option<i32>,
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
            feet: Speed::USUAL_FEET,
            navigation_dc: None,
            encounter_dc: None,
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
        checks: day.checks.clone(),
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
                        (self.navigation_dc, self.encounter_dc) = (None, None);
                    }
                }
            });
            let land = self.terrain.as_ref().and_then(|it| rules.land(it).ok());
            for (dc, of_land, id, glyph) in [
                (
                    &mut self.navigation_dc,
                    land.map(|it| it.navigation_dc),
                    NAVIGATION,
                    icon::COMPASS,
                ),
                (
                    &mut self.encounter_dc,
                    land.map(|it| it.encounter_dc),
                    ENCOUNTER,
                    icon::PAW_PRINT,
                ),
            ] {
                let check = rules.own_check(id);
                let mut shown = dc.or(of_land).or(check.target).unwrap_or(Travel::DEFAULT_DC);
                let field = DragValue::new(&mut shown).range(0..=100).prefix(format!("{glyph} "));
                if check.when != When::Never
                    && ui
                        .add(field)
                        .on_hover_text(format!(
                            "The number of the {id} check, on a {}",
                            check.die()
                        ))
                        .changed()
                {
                    *dc = Some(shown);
                }
            }
        });
        ui.end_row();
        if rules.own_check(NAVIGATION).is_of_skill() {
            ui.label("Navigator");
            ui.horizontal(|ui| {
                let modifier = DragValue::new(&mut self.navigator.modifier).range(-20..=30);
                ui.add(modifier.custom_formatter(|it, _| format!("{it:+}")));
                ui.checkbox(&mut self.navigator.advantage, "Advantage");
                ui.checkbox(&mut self.navigator.disadvantage, "Disadvantage");
            });
            ui.end_row();
        }
        if rules.speed(&self.speed).is_ok_and(|it| it.by_speed.is_some()) {
            field_row(ui, "The slowest", |ui| {
                ui.add(DragValue::new(&mut self.feet).range(5..=120).suffix(" feet"))
            });
        }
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
        options.extend(
            self.navigation_dc
                .map(NavigationDc)
                .into_iter()
                .chain(self.encounter_dc.map(EncounterDc)),
        );
        options.extend((self.feet != Self::default().feet).then_some(Feet(self.feet)));
        options.push(Modifier(modifier));
        options.extend(advantage.then_some(Advantage));
        options.extend(disadvantage.then_some(Disadvantage));
        options.extend(self.lost.map(Lost));
        RollMontage { days: self.days.into(), options }
    }
}
