//! A montage on the game's clock, for a GM whose map is on paper.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::montage::{
    Day, MontageError, Navigator, StopReason, Stretch, Travel, TravelRules,
};
use crate::rules::shared::SharedList;
use crate::sim::clock::{Stride, advance_while, ensure_running};
use crate::sim::dice::Dice;
use crate::sim::log::{Log, Readers};
use crate::sim::prelude::*;

/// The days rolled so far, and those still to come.
#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PaperMontage {
    orders: MontageOptions,
    days_left: u32,
    /// When the day that is under way will be over.
    due: Turn,
    pub(crate) lost: bool,
    #[reflect(ignore)]
    pub(crate) days: SharedList<Arc<Day>>,
    /// Points of cost towards the next hex.
    progress: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
struct MontageOptions {
    pace: Option<String>,
    speed: Option<String>,
    terrain: Option<String>,
    navigation_dc: Option<i32>,
    encounter_dc: Option<i32>,
    #[reflect(ignore)]
    navigator: Navigator,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    feet: Option<u32>,
}

impl MontageOptions {
    fn travel<'r>(&self, rules: &'r TravelRules) -> Result<Travel<'r>, MontageError> {
        let pace = rules.pace(self.pace.as_deref().unwrap_or(Travel::DEFAULT_PACE))?;
        let speed = rules.speed(self.speed.as_deref().unwrap_or(Travel::DEFAULT_SPEED))?;
        let mut travel = Travel::at(rules, pace, speed);
        if let Some(terrain) = &self.terrain {
            travel = travel.through(rules.land(terrain)?);
        }
        travel.navigator = self.navigator;
        travel.feet = self.feet.unwrap_or(travel.feet);
        travel.navigation_dc = self.navigation_dc.unwrap_or(travel.navigation_dc);
        travel.encounter_dc = self.encounter_dc.unwrap_or(travel.encounter_dc);
        Ok(travel)
    }
}

pub(super) fn plan(montage: Res<PaperMontage>, mut stride: ResMut<Stride>) {
    if montage.days_left > 0 {
        stride.stop_at(montage.due);
    }
}

pub(super) fn roll_day(
    mut montage: ResMut<PaperMontage>,
    (clock, rules): (Res<Clock>, Res<Rules>),
    (mut dice, mut log): (ResMut<Dice>, ResMut<Log>),
) {
    if montage.days_left == 0 || clock.now() < montage.due {
        return;
    }
    let index = clock.at(montage.due.plus(Turns(-Turns::DAY.0))).day_in(&rules.daylight);
    let (montage, rules) = (&mut *montage, &rules.travel);
    let Ok(travel) = montage.orders.travel(rules) else { return montage.days_left = 0 };
    let index = index.try_into().unwrap_or(u32::MAX);
    let mut day =
        travel.day_after(&mut montage.progress, index, montage.lost, dice.montage_stream());
    let land = montage.orders.terrain.as_ref().and_then(|terrain| rules.land(terrain).ok());
    for check in &mut day.encounters {
        let hit = land.zip(check.encounter);
        check.meeting = hit.and_then(|(land, face)| rules.meet(land, face, dice.stream("meeting")));
    }
    log.write(clock.now(), Readers::GM, day.narrate(rules));
    montage.days_left =
        if day.reasons_for_stopping(rules).is_empty() { montage.days_left - 1 } else { 0 };
    (montage.lost, montage.due) = (day.navigation.lost, clock.now().plus(Turns::DAY));
    montage.days.push(Arc::new(day));
}

commands! {
    /// Rolls up to that many days with no map, on the clock, until the players must decide.
    RollMontage: Gm, "montage DAYS [pace NAME] [speed NAME] [terrain NAME] [navigation DC] [encounter DC] [modifier N] [feet N] [advantage] [disadvantage] [lost true|false]" => montage {
        days: i64 = count("the number of days"),
        options: Vec<MontageOption> = MontageOption::syntax().many(),
    }
}

choices! {
    /// One of the things that a montage is rolled with.
    MontageOption: "the option" {
        "pace" => Pace(String = word("the pace")),
        "speed" => Speed(String = word("the speed")),
        "terrain" => Terrain(String = word("the terrain")),
        "navigation" => NavigationDc(i32 = integer("the DC")),
        "encounter" => EncounterDc(i32 = integer("the DC")),
        "modifier" => Modifier(i32 = integer("the modifier")),
        "feet" => Feet(u32 = count("the speed")),
"advantage" => Advantage,
        "disadvantage" => Disadvantage,
        "lost" => Lost(bool = switch()),
    }
}

#[derive(Serialize)]
pub(crate) struct MontageRolled {
    lost: bool,
    reasons: Vec<StopReason>,
    days: Vec<Arc<Day>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) turns_left: Option<Turns>,
}

fn montage(RollMontage { days, options }: RollMontage, world: &World, issuer: &Viewer) -> Planned {
    let days_left = days.try_into().unwrap_or(u32::MAX);
    Stretch::new(days_left).map_err(|error| error.to_string())?;
    let (mut orders, mut lost) = (MontageOptions::default(), world.resource::<PaperMontage>().lost);
    for option in options {
        match option {
            MontageOption::Pace(pace) => orders.pace = Some(pace),
            MontageOption::Speed(speed) => orders.speed = Some(speed),
            MontageOption::Terrain(terrain) => orders.terrain = Some(terrain),
            MontageOption::NavigationDc(dc) => orders.navigation_dc = Some(dc),
            MontageOption::EncounterDc(dc) => orders.encounter_dc = Some(dc),
            MontageOption::Modifier(modifier) => orders.navigator.modifier = modifier,
            MontageOption::Feet(feet) => orders.feet = Some(feet),
            MontageOption::Advantage => orders.navigator.advantage = true,
            MontageOption::Disadvantage => orders.navigator.disadvantage = true,
            MontageOption::Lost(is_lost) => lost = is_lost,
        }
    }
    orders.travel(&world.resource::<Rules>().travel).map_err(|error| error.to_string())?;
    ensure_running(world, issuer)?;
    let due = world.resource::<Clock>().now().plus(Turns::DAY);
    change(move |world| {
        let mut montage = world.resource_mut::<PaperMontage>();
        let days = std::mem::take(&mut montage.days);
        // Progress into one kind of land is none into another.
        let progress = if montage.orders.terrain == orders.terrain { montage.progress } else { 0 };
        let before = days.len();
        *montage = PaperMontage { orders, days_left, due, lost, days, progress };
        let end = due.plus(Turns::DAY * (i64::from(days_left) - 1));
        let turns_left =
            advance_while(world, end, |world| world.resource::<PaperMontage>().days_left > 0);
        let montage = world.resource::<PaperMontage>();
        let days: Vec<_> = montage.days.iter().skip(before).cloned().collect();
        let reasons =
            days.last().map(|day| day.reasons_for_stopping(&world.resource::<Rules>().travel));
        MontageRolled { lost: montage.lost, reasons: reasons.unwrap_or_default(), days, turns_left }
    })
}
