//! The calendar's events, each at the dawn of its day.

use bevy::prelude::*;

use crate::rules::activity::Interruption;
use crate::rules::calendar::Event;
use crate::rules::journey::Rolled;
use crate::rules::prose;
use crate::rules::wording::News;
use crate::sim::clock::Stride;
use crate::sim::log::tell_gm;
use crate::sim::party::news::{hold_for_gm, insist, note};
use crate::sim::party::{PartyRef, as_party, each_party};
use crate::sim::prelude::*;

pub(super) fn plan(clock: Res<Clock>, rules: Res<Rules>, mut stride: ResMut<Stride>) {
    let tomorrow = clock.day_in(&rules.daylight) + 1;
    if let Some(day) =
        rules.calendar.events.iter().filter_map(|it| rules.calendar.next(&it.on, tomorrow)).min()
    {
        stride.stop_at(clock.start_of_day(day, &rules.daylight));
    }
}

pub(super) fn play_due(world: &mut World) {
    let (clock, rules) = (world.resource::<Clock>(), world.resource::<Rules>());
    let today = clock.day_in(&rules.daylight);
    let events =
        rules.calendar.events.iter().take_while(|_| clock.time_of_day() == rules.daylight.dawn);
    for event in Vec::from_iter(
        events.filter(|it| rules.calendar.next(&it.on, today) == Some(today)).cloned(),
    ) {
        let Some(first) = PartyRef::all(world).next().map(|it| it.id) else {
            tell_gm(
                world,
                format!("{} {}", headline(&event), prose::plain(&event.note)).trim_end().into(),
            );
            continue;
        };
        as_party(world, first, |world| {
            if !hold_for_gm(world, Rolled::Event(event.name.clone())) {
                show(world, &event, "");
                // With no GM to hear first, only the party's question can stop the clock.
                if event.text.is_empty() {
                    let truth = format!("{} {}", headline(&event), prose::plain(&event.note));
                    insist(
                        world,
                        Interruption::new(
                            Cause::Event,
                            News::new(format!("It is day {today}."), truth.trim_end().into()),
                        ),
                    );
                }
            }
        });
    }
}

pub(super) fn headline(event: &Event) -> String {
    format!("{}: {}.", event.on, event.name)
}

/// Tells every party the event's text, or the GM's own `words`, if there are any.
pub(super) fn show(world: &mut World, event: &Event, words: &str) {
    tell_gm(world, format!("{} {}", headline(event), prose::plain(&event.note)).trim_end().into());
    let text = prose::plain(if words.is_empty() { &event.text } else { words });
    if !text.is_empty() {
        each_party(world, |world| {
            note(world, &text);
            insist(world, Interruption::new(Cause::Event, &text));
        });
    }
}
