//! Commands that take the party onto a local map and off it again.

use bevy::prelude::*;
use serde::Serialize;

use super::leaving::{Departure, leave};
use super::stage::{arrive, calm_down};
use super::{approach, leaving, stage};
use crate::rules::dice::DiceExpr;
use crate::rules::journey::Visit;
use crate::rules::map::Site;
use crate::rules::montage::Meeting;
use crate::rules::names;
use crate::sim::activity::lifecycle;
use crate::sim::clock::{ensure_running, is_striding, settle};
use crate::sim::conflict::{give_away, give_order};
use crate::sim::party::news::{note, withdraw_encounter_question};
use crate::sim::party::{PartyRef, own_party, party_mut};
use crate::sim::prelude::*;
use crate::sim::travel::rulings::roll_encounter;
use crate::sim::travel::{EncounterStart, apply_pace, road};

commands! {
    /// Takes the party onto the map of a site that it has found in its hex.
    Enter: Anyone, "enter [with PARTY] [SITE]" => enter(with) { site: Option<Ident> = name("the site").optional() }
    /// Slips away from an encounter if nothing is giving chase, or else makes for the edge of the map.
    Leave: Anyone, "leave [with PARTY]" => withdraw(with) {}
    /// Ends the encounter or the visit at once and at no cost, as settled at the table.
    Dismiss: Gm, "dismiss [with PARTY]" => dismiss(with) {}
    /// Has the party meet these creatures now. With none, rolls on its hex's table, for a ruling.
    Meet: Gm, "encounter [with PARTY] [CREATURE NUMBER FEET]" => meet(with) {
        creatures: Option<(Ident, (usize, u32))> =
            name("the creature").and(ordinal("the number").and(count("the distance"))).optional(),
    }
}

#[derive(Serialize)]
pub(crate) struct Withdrawn {
    left: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) waiting_for: Vec<Ident>,
}

#[derive(Serialize)]
struct Met {
    opened: bool,
}

impl<'w> PartyRef<'w> {
    /// The sites in its hex that it knows of and that have a map.
    pub(crate) fn doorways(self) -> impl Iterator<Item = (&'w Site, MapId)> {
        let here = self.overland().sites_at(self.hex).filter(move |site| self.has_charted(site));
        here.filter_map(move |site| {
            let (name, _) = site.inside.as_ref()?;
            Some((site, self.world.resource::<Maps>().id_of(name)?))
        })
    }
}

fn enter(
    Enter { site: wanted }: Enter,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let party = own_party(world, issuer, with)?;

    ensure_running(world, issuer)?;
    party.check_present()?;
    party.check_others_free(issuer)?;
    party.standing().try_for_each(|member| lifecycle::check_free(member, None))?;
    let found =
        party.doorways().find(|(site, _)| wanted.as_ref().is_none_or(|name| *name == site.name));
    let (site, map) =
        found.ok_or_else(|| Refusal::NotNow("the party knows of no such way in here".into()))?;
    let entrance = site.inside.as_ref().map(|(_, cell)| *cell).unwrap_or_default();
    let entrance = world.resource::<Maps>().get(map).grid.locate(entrance)?;
    let visit = Visit { map, name: site.name.to_string(), encounter: None };
    party.change(move |world| {
        road::halt_and_wake(world, &Viewer::Gm);
        note(world, format!("The party enters {}.", visit.name));
        calm_down(world, visit.map);
        arrive(world, visit, entrance);
        apply_pace(world);
    })
}

fn local_party<'w>(
    world: &'w World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Result<PartyRef<'w>, Refusal> {
    let party = Some(own_party(world, issuer, with)?).filter(|party| party.visit.is_some());
    party.ok_or_else(|| Refusal::NotNow("the party is on its overland map".into()))
}

fn withdraw(_: Leave, world: &World, issuer: &Viewer, with: Option<&Ident>) -> Planned {
    let party = local_party(world, issuer, with)?;
    if party.standing().next().is_none() {
        return not_now("nobody in the party is standing");
    }
    let is_busy = |it: &TokenRef| {
        it.try_get::<Activity>().is_some()
            || it.get::<ActiveEffects>().0.iter().any(|effect| effect.needs_cover)
            || it.try_get().is_some_and(|order: &Order| *order != Order::Leave)
    };
    let here = party.standing().filter(|member| member.map_id() != party.map);
    let (staying, leavers): (Vec<_>, Vec<_>) =
        here.partition(|it| issuer.must_leave_alone(*it) && is_busy(it));
    leavers.iter().try_for_each(|member| lifecycle::check_free(*member, None))?;
    let is_flight = party.is_beset();
    let is_reachable = |it: TokenRef| leavers.iter().any(|by| by.knows_way_to(it.hex()));
    let must_fetch = party.fallen().any(|it| !leaving::is_at_hand(party, it) && is_reachable(it));
    if party.is_in_encounter() && !is_flight && !must_fetch && staying.is_empty() {
        return party.change(|world| {
            leave(world, Departure::Calm);
            Withdrawn { left: true, waiting_for: Vec::new() }
        });
    }
    let is_stranded = |fallen: &TokenRef| {
        let can_fetch =
            |it: &TokenRef| it.map_id() == fallen.map_id() && it.knows_way_to(fallen.hex());
        fallen.map_id() != party.map
            && !party.is_in_encounter()
            && (is_flight || !leavers.iter().any(can_fetch))
    };
    let mut others = party.fallen().filter(|it| issuer.must_leave_alone(*it));
    if let Some(TokenRef { name, .. }) = others.find(is_stranded) {
        return not_now(format!(
            "that would leave {name} behind, which is for its player or the GM to decide"
        ));
    }
    let waiting_for = Vec::from_iter(staying.iter().map(|it| it.name.clone()));
    let given_up =
        Vec::from_iter(party.fallen().filter(|it| !issuer.must_leave_alone(*it)).map(|it| it.id));
    let members = handles(leavers);
    party.change(move |world| {
        party_mut(world).given_up.extend(given_up);
        withdraw_encounter_question(world, &members);
        give_order(world, &members, Order::Leave);
        // Nobody runs at a creep.
        members.iter().filter(|_| is_flight).for_each(|member| give_away(world, *member));
        if !is_striding(world) {
            settle(world);
        }
        Withdrawn { left: PartyRef::of(world).state.visit.is_none(), waiting_for }
    })
}

fn dismiss(_: Dismiss, world: &World, issuer: &Viewer, with: Option<&Ident>) -> Planned {
    let party = local_party(world, issuer, with)?;
    party.change(|world| leave(world, Departure::Dismissed))
}

fn meet(Meet { creatures }: Meet, world: &World, issuer: &Viewer, with: Option<&Ident>) -> Planned {
    let party = own_party(world, issuer, with)?;
    let Some((creature, (number, feet))) = creatures else {
        ensure_running(world, issuer)?;
        return roll_encounter(party);
    };
    let kind = names::find(&party.rules.creatures, "creature", &creature)?;

    let most = party.rules.conflict.most_creatures.max(1);
    let Some(number) = u32::try_from(number).ok().filter(|number| *number <= most) else {
        return invalid(format!("an encounter can have {most} creatures at most, not {number}"));
    };

    if feet > DiceExpr::MAX_NUMBER {
        return invalid(format!("an encounter can be {} feet away at most", DiceExpr::MAX_NUMBER));
    }
    ensure_running(world, issuer)?;
    party.check_present()?;
    stage::scenery(party).ok_or("the rules have no scenery for this terrain")?;
    stage::check_room(world, number as usize)?;
    let meeting = Meeting::new(kind.id.as_str(), number, feet).covered(party.rules);
    party.change(move |world| Met {
        opened: approach::open(world, &meeting, "") == EncounterStart::Opened,
    })
}
