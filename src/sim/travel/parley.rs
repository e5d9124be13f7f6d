//! What a party can do about creatures that are not hostile.

use bevy::prelude::*;

use super::meetings::{Staging, meet};
use super::{navigation, rumours};
use crate::rules::activity::Interruption;
use crate::rules::journey::{Parley, Reaction, ReactionRules, Rolled, Stance};
use crate::rules::montage::Meeting;
use crate::sim::dice::purpose::SKILL;
use crate::sim::party::news::{hold_for_gm, insist, note};
use crate::sim::party::{PartyRef, own_party, party_mut};
use crate::sim::prelude::*;
use crate::sim::tokens::handle::{Call, roll_check};

commands! {
    /// Talks with creatures that are not hostile, asks them the way, passes by, or attacks them.
    Treat: Anyone, "parley [with PARTY] talk|way|pass|fight" => treat(with) {
        approach: Approach = choice("what to do", Approach::WORDS),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Approach {
    Talk,
    Way,
    Pass,
    Fight,
}

impl Approach {
    pub(crate) const WORDS: [(&str, Self); 4] =
        [("talk", Self::Talk), ("way", Self::Way), ("pass", Self::Pass), ("fight", Self::Fight)];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Talk => "Talk",
            Self::Way => "Ask the way",
            Self::Pass => "Pass by",
            Self::Fight => "Attack",
        }
    }
}

impl Parley {
    pub(crate) fn check(&self, approach: Approach) -> Result<(), Refusal> {
        match approach {
            Approach::Pass | Approach::Fight => Ok(()),
            _ if !self.meeting.reaction.is_some_and(|it| it.speaks) => not_now("they do not speak"),
            Approach::Talk if self.has_talked => not_now("they have no more to say"),
            Approach::Way if self.has_asked_the_way => not_now("they have told you the way"),
            Approach::Way if !self.is_helpful() => not_now("they are too wary to help"),
            _ => Ok(()),
        }
    }
}

fn treat(
    Treat { approach }: Treat,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let party = own_party(world, issuer, with)?;
    let is_there = party.witnesses().any(|member| issuer.plays(member));
    let Some(parley) = party.parley.clone().filter(|_| is_there) else {
        return not_now("the party has met nobody to talk with");
    };
    parley.check(approach)?;
    if !party.rulings.is_empty() {
        return not_now("a roll waits for the GM");
    }
    party.change(move |world| match approach {
        Approach::Talk => talk(world, parley),
        Approach::Way => {
            party_mut(world).parley = Some(Parley { has_asked_the_way: true, ..parley });
            navigation::find(world, "They tell the party where it is.", "");
        }
        Approach::Pass => {
            end(world);
            note(world, "The party passes by.");
        }
        Approach::Fight => fight(world, parley.meeting),
    })
}

/// Ends the meeting, with all that it has added to the party's question.
fn end(world: &mut World) {
    let party = &mut *party_mut(world);
    party.asking.retain(|reason| !matches!(reason.cause, Cause::Encounter | Cause::Found));
    party.parley = None;
}

fn fight(world: &mut World, meeting: Meeting) {
    end(world);
    let reaction = meeting.reaction.map(|it| Reaction { stance: Stance::Hostile, ..it });
    meet(world, &Meeting { reaction, ..meeting }, None, Staging::Usual, "");
}

/// How many steps friendlier a talker makes them.
fn persuade(world: &mut World, talker: TokenHandle, rules: &ReactionRules) -> isize {
    let (total, dc) = (
        roll_check(world, talker, &rules.persuasion, Call(SKILL, "to win them over")),
        rules.talk_dc,
    );
    talker.log_roll(world, "speaks for the party", format!("{total} against DC {dc}"));
    isize::from(total >= dc) - isize::from(total <= dc.saturating_sub(rules.blunder))
}

/// The best talker tries, unless they are friendly already. Those who are friendly after it pass on a rumour.
fn talk(world: &mut World, mut parley: Parley) {
    let party = PartyRef::of(world);
    let rules = party.rules.journey.reactions.clone();
    let talker =
        party.witnesses().max_by_key(|it| (it.stat(&rules.persuasion), std::cmp::Reverse(it.id)));
    let (Some(talker), Some(reaction)) =
        (talker.map(TokenRef::handle), &mut parley.meeting.reaction)
    else {
        return;
    };
    let steps =
        if reaction.stance == Stance::Friendly { 0 } else { persuade(world, talker, &rules) };
    let (before, stance) = (reaction.stance, reaction.stance.shifted(steps));
    reaction.stance = stance;
    let text = format!(
        "After some talk, they are {} {stance}.",
        if stance == before { "still" } else { "now" }
    );
    note(world, &text);
    if stance == Stance::Hostile {
        return fight(world, parley.meeting);
    }
    party_mut(world).parley = Some(Parley { has_talked: true, ..parley });
    insist(world, Interruption::new(Cause::Encounter, text));
    if let Some(name) = (stance == Stance::Friendly).then(|| rumours::draw(world, None)).flatten()
        && !hold_for_gm(world, Rolled::Rumour(name.clone()))
    {
        rumours::hear(world, &name, "");
    }
}

/// Any answer to the party's question is the end of the meeting.
pub(super) fn end_if_answered(world: &mut World) {
    let party = PartyRef::of(world);
    if party.parley.is_some()
        && (party.visit.is_some() || party.asking.iter().all(|it| it.cause != Cause::Encounter))
    {
        party_mut(world).parley = None;
    }
}
