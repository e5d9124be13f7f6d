//! Watches the party for the goals that it meets and the perils that end its game.

use bevy::prelude::*;

use super::activity::Halting;
use super::clock::{Halt, React, Stride, Tick, is_settled, planner};
use super::party::news::note;
use super::party::{PartyRef, as_party, each_party, party_mut};
use super::prelude::*;
use crate::rules::quest::{Clause, Quest, QuestCondition, QuestEnding};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Quest>().register_type::<Quest>();
    app.add_systems(Tick, planner(plan));
    app.add_systems(React, (judge.run_if(is_settled), halt_clock).chain().after(Halting));
    Verbs::add(app, VERBS);
}

impl QuestCondition {
    fn holds(&self, party: PartyRef, quest: &Quest) -> bool {
        let site = |name: &Ident| party.overland().sites.iter().find(|site| site.name == *name);
        match self {
            Self::Finds(name) => site(name).is_some_and(|site| party.has_charted(site)),
            Self::At(name) => {
                party.visit.is_none() && site(name).is_some_and(|it| it.hex == party.hex)
            }
            Self::Carries(item) => party.stock(item) > 0,
            Self::Loses(item) => {
                let mut met = quest.goals.iter().take(quest.goals_met);
                PartyRef::all(party.world).all(|it| it.stock(item) == 0)
                    && met.any(|goal| goal.when == Self::Carries(item.clone()))
            }
            Self::AllFallen => PartyRef::all(party.world).all(|it| it.standing().next().is_none()),
            Self::Starving => party.is_starving,
            Self::Day(day) => party.clock().day_in(&party.rules.daylight) >= *day,
        }
    }
}

/// A day is the one condition that comes about with nothing else happening.
fn plan(quest: Res<Quest>, (clock, rules): (Res<Clock>, Res<Rules>), mut stride: ResMut<Stride>) {
    let Some(goal) = quest.goals.get(quest.goals_met).filter(|_| quest.ending.is_none()) else {
        return;
    };
    for aim in quest.perils.iter().chain([goal]) {
        if let QuestCondition::Day(day) = aim.when
            && day > clock.day_in(&rules.daylight)
        {
            stride.stop_at(clock.start_of_day(day, &rules.daylight));
        }
    }
}

fn judge(world: &mut World) {
    loop {
        let quest = world.resource::<Quest>();
        let is_open = quest.ending.is_none() && !quest.goals.is_empty();
        let holder = |clause: &Clause| {
            PartyRef::all(world).find(|it| clause.when.holds(*it, quest)).map(|it| it.id)
        };
        let (is_won, text) = match quest.goals.get(quest.goals_met) {
            _ if !is_open || PartyRef::all(world).next().is_none() => return,
            None => (true, quest.victory.clone()),
            Some(goal) if let Some(party) = holder(goal) => {
                let text = format!("Done: {}.", goal.text.trim_end_matches('.'));
                as_party(world, party, |world| note(world, text));
                world.resource_mut::<Quest>().goals_met += 1;
                continue;
            }
            Some(_) => match quest.perils.iter().find(|peril| holder(peril).is_some()) {
                Some(peril) => (false, peril.text.clone()),
                None => return,
            },
        };
        let turn = world.resource::<Clock>().now();
        each_party(world, |world| {
            note(world, &text);
            party_mut(world).asking.clear();
        });
        world.resource_mut::<Quest>().ending =
            Some(QuestEnding { is_won, text, turn, is_read: false });
    }
}

fn halt_clock(quest: Res<Quest>, mut halt: ResMut<Halt>) {
    if quest.ending.as_ref().is_some_and(|ending| !ending.is_read) {
        *halt =
            Halt::new(Some("the game is over; the command epilogue plays on".into()), |_, _| true);
    }
}

commands! {
    /// Plays on after the game has been won or lost.
    Epilogue: Anyone, "epilogue" => epilogue {}
}

fn epilogue(_: Epilogue, world: &World, _: &Viewer) -> Planned {
    if world.resource::<Quest>().ending.as_ref().is_none_or(|ending| ending.is_read) {
        return not_now("the game is still being played");
    }
    change(|world| world.resource_mut::<Quest>().ending.iter_mut().for_each(|it| it.is_read = true))
}
