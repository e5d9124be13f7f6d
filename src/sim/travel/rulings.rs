//! The GM hears first: a roll waits until the GM shows it, changes it, rolls again or drops it.

use bevy::prelude::*;
use serde::Serialize;

use super::meetings::{self, EncounterStart, Staging};
use super::{days, events, key, navigation, rumours, weather};
use crate::rules::calendar::Event;
use crate::rules::dice::{DiceExpr, Die, FaceSource};
use crate::rules::journey::{Reaction, Rolled, Ruling, Stance};
use crate::rules::map::Site;
use crate::rules::montage::procedure::{ENCOUNTER, NAVIGATION, WEATHER};
use crate::rules::montage::{Meeting, Weather};
use crate::rules::viewer::everyone;
use crate::rules::wording::{News, Reader};
use crate::rules::{names, prose};
use crate::sim::dice::Dice;
use crate::sim::dice::purpose::{REACTION, TABLE};
use crate::sim::log::tell_gm;
use crate::sim::party::finds::{find_sites, news_of_search, with_text};
use crate::sim::party::news::tell;
use crate::sim::party::{PartyRef, as_party, each_party, own_party, party_mut};
use crate::sim::prelude::*;

/// The GM's own dice, so that a second roll shifts none of the journey's.
const STREAM: &str = "ruling";

commands! {
    /// Replies with the roll that waits for the GM; or settles it with show, map, table or drop; or
    /// changes it with reroll, say, creature, number, feet, unknown_as, reaction, speaks or weather.
    Rule: Gm, "ruling [WHAT [VALUE]]" => rule { verdict: Option<Verdict> = Verdict::syntax().optional() }
}

choices! {
    /// What the GM does about a roll.
    Verdict: "what to do" {
        "show" => Show,
        "map" => OnAMap,
        "table" => AtTheTable,
        "drop" => Drop,
        "reroll" => Reroll,
        "say" => Say(String = text()),
        "creature" => Creature(Ident = name("the creature")),
        "number" => Number(usize = ordinal("the number")),
        "feet" => Feet(u32 = count("the distance")),
        "unknown_as" => UnknownAs(String = text()),
        "reaction" => Reaction(Stance = choice("the reaction", Stance::WORDS)),
"speaks" => Speaks(bool = switch()),
        "weather" => Weather(Ident = name("the weather")),
    }
}

impl From<Verdict> for Rule {
    fn from(verdict: Verdict) -> Self {
        Self { verdict: Some(verdict) }
    }
}

/// A ruling in words.
#[derive(Serialize)]
pub(crate) struct RulingCard {
    kind: &'static str,
    pub(crate) text: String,
    /// The GM's own notes on what a search would find.
    pub(crate) notes: Vec<String>,
    /// What the players will read. An encounter on a map tells each what they perceive instead.
    pub(crate) told: String,
}

#[derive(Serialize)]
pub(crate) struct Ruled {
    /// The next to wait.
    ruling: Option<RulingCard>,
    /// The creatures went by, and the party never knew.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) passed: bool,
}

impl Ruled {
    fn new(world: &World, passed: bool) -> Self {
        Self { ruling: PartyRef::ruling(world).and_then(PartyRef::ruling_card), passed }
    }
}

impl<'w> PartyRef<'w> {
    /// The first party for which a roll waits.
    pub(crate) fn ruling(world: &'w World) -> Option<Self> {
        Self::all(world).find(|party| !party.rulings.is_empty())
    }

    fn event(self, name: &Ident) -> Option<&'w Event> {
        self.rules.calendar.events.iter().find(|event| event.name == *name)
    }

    /// That of the first roll that waits.
    pub(crate) fn ruling_card(self) -> Option<RulingCard> {
        let (Ruling { rolled, words }, mut notes) = (self.state.rulings.first()?, Vec::new());
        let (kind, news): (_, News) = match rolled {
            Rolled::Encounter(meeting, _) => {
                notes.extend(
                    meeting
                        .band
                        .as_ref()
                        .and_then(|name| self.overland().band(name))
                        .map(|band| band.note.clone()),
                );
                ("encounter", meetings::announcement(self, meeting))
            }
            Rolled::Weather(check) => {
                let before = self.weather().map(|it| it.name.as_str());
                let text = |it: &Weather| {
                    notes.push(it.effects.clone());
                    weather::news_of(it, before)
                };
                ("weather", self.weather_of(check).map(text).unwrap_or_default().into())
            }
            Rolled::Search(searcher, hex) => {
                let sites = self.overland().findable_at(*hex);
                notes.extend(self.overland().notes_at(*hex).map(str::to_owned));
                let text = self.member_or_other(*searcher).map(|it| news_of_search(it, &sites));
                let line = text.unwrap_or_default();
                (
                    "search",
                    News::new(
                        sites
                            .iter()
                            .filter(|it| !self.has_found(it))
                            .fold(line.clone(), |all, site| with_text(&all, &site.text)),
                        line,
                    ),
                )
            }
            Rolled::Find(name) => {
                let site = self.overland().site(name);
                notes.extend(site.map(|site| site.note.clone()));
                let news = |site: &Site| {
                    let line = key::news_of(self, site);
                    News::new(with_text(&line, &site.text), line)
                };
                (
                    "find",
                    site.map_or_else(
                        || News::new(String::new(), format!("{name} is no longer on the map.")),
                        news,
                    ),
                )
            }
            Rolled::Rumour(name) => {
                let rumour = self.overland().rumour(name);
                notes.extend(rumour.map(|it| it.note.clone()));
                let gone =
                    || News::new(String::new(), format!("There is no longer a rumour \"{name}\"."));
                ("rumour", rumour.map_or_else(gone, |it| rumours::news_of(it, self.overland(), "")))
            }
            Rolled::Event(name) => {
                let event = self.event(name);
                notes.extend(event.map(|it| it.note.clone()));
                let news = |it: &Event| News::new(prose::plain(&it.text), events::headline(it));
                (
                    "event",
                    event.map_or_else(
                        || {
                            News::new(
                                String::new(),
                                format!("There is no longer an event \"{name}\"."),
                            )
                        },
                        news,
                    ),
                )
            }
            Rolled::Navigation(check) => (
                "navigation",
                match &check.direction {
                    Some(way) => {
                        News::new(String::new(), format!("The party stays lost, heading {way}."))
                    }
                    None => navigation::news_of_finding(self, navigation::BY_CHECK).into(),
                },
            ),
        };
        notes.retain(|note| !note.is_empty());
        let told =
            if words.is_empty() { news.read(Reader::Player(Some(everyone()))) } else { words };
        Some(RulingCard {
            kind,
            text: news.clone().headed(&self.name).read(Reader::Gm).into(),
            notes,
            told: told.into(),
        })
    }

    /// Whoever stands in for a member who has left.
    fn member_or_other(self, member: TokenId) -> Option<TokenRef<'w>> {
        self.members().find(|it| it.id == member).or_else(|| self.members().next())
    }

    /// Refuses a roll on the table of the party's hex, if there could be none.
    fn check_can_meet(self) -> Result<(), Refusal> {
        if self.standing().next().is_none() {
            return not_now("nobody in the party is standing");
        }
        self.table().map_or_else(|| not_now("the party's hex has no encounter table"), |_| Ok(()))
    }
}

/// Plans a roll on the table of the party's hex, which waits for the GM whoever is at the table.
pub(crate) fn roll_encounter(party: PartyRef) -> Planned {
    party.check_can_meet()?;
    party.change(|world| {
        let rolled = roll_meeting(world).map(|meeting| Rolled::Encounter(meeting, None));
        party_mut(world)
            .rulings
            .extend(rolled.map(|rolled| Ruling { rolled, words: String::new() }));
        Ruled::new(world, false)
    })
}

fn roll_meeting(world: &mut World) -> Option<Meeting> {
    let face = world.resource_mut::<Dice>().stream(STREAM).face(Die::D100);
    meetings::look_up(world, face, STREAM)
}

fn rule(Rule { verdict }: Rule, world: &World, issuer: &Viewer) -> Planned {
    let party = PartyRef::ruling(world).map_or_else(|| own_party(world, issuer, None), Ok)?;
    let Some(verdict) = verdict else { return answer(Ruled::new(world, false)) };
    let Some(mut ruling) = party.rulings.first().cloned() else {
        return not_now("no roll waits for you");
    };
    match (verdict, &mut ruling.rolled) {
        (Verdict::Show, _) => return settle(party, Some(Staging::Usual)),
        (Verdict::OnAMap, Rolled::Encounter(..)) => return settle(party, Some(Staging::OnAMap)),
        (Verdict::AtTheTable, Rolled::Encounter(..)) => {
            return settle(party, Some(Staging::AtTheTable));
        }
        (Verdict::Drop, _) => return settle(party, None),
        (Verdict::Reroll, Rolled::Search(..) | Rolled::Find(_)) => {
            return not_now("a find has no dice");
        }
        (Verdict::Reroll, Rolled::Event(_)) => return not_now("an event has no dice"),
        (Verdict::Reroll, Rolled::Encounter(..)) => {
            return party.check_can_meet().and_then(|()| party.change(reroll));
        }
        (Verdict::Reroll, _) => return party.change(reroll),
        (Verdict::Say(words), _) => ruling.words = words,
        (Verdict::Creature(name), Rolled::Encounter(meeting, _)) => {
            let kind = names::get(&party.rules.creatures, &name);
            // A cover that is not simply the last creature's own was written for this meeting.
            let last = names::get(&party.rules.creatures, &meeting.creature.as_str().into());
            let is_stock = meeting.unknown_as.is_empty()
                || last.is_some_and(|it| it.unknown_as == meeting.unknown_as);
            let stock = kind.map(|it| it.unknown_as.clone()).unwrap_or_default();
            let unknown_as = if is_stock { stock } else { meeting.unknown_as.clone() };
            let new = Meeting::new(
                kind.map_or(&name, |it| &it.id).as_str(),
                meeting.number,
                meeting.feet,
            );
            let reaction = meeting
                .reaction
                .map(|it| Reaction { speaks: kind.map_or(it.speaks, |kind| kind.speaks), ..it });
            *meeting = Meeting { unknown_as, reaction, ..new };
        }
        (Verdict::Reaction(stance), Rolled::Encounter(meeting, _))
            if meeting.happening.is_none() =>
        {
            let of_kind = || {
                names::get(&party.rules.creatures, &meeting.creature.as_str().into())
                    .is_some_and(|it| it.speaks)
            };
            meeting.reaction = Some(Reaction {
                stance,
                speaks: meeting.reaction.map_or_else(of_kind, |it| it.speaks),
            });
        }
        (Verdict::Speaks(speaks), Rolled::Encounter(meeting, _)) => {
            meeting.reaction.as_mut().ok_or("give them a reaction first")?.speaks = speaks;
        }
        (Verdict::Number(number), Rolled::Encounter(meeting, _)) => {
            meeting.number = within_reason(number)?
        }
        (Verdict::Feet(feet), Rolled::Encounter(meeting, _)) => {
            meeting.feet = within_reason(feet as usize)?
        }
        (Verdict::UnknownAs(text), Rolled::Encounter(meeting, _)) => {
            Limit::NAME.check(text.len())?;
            meeting.unknown_as = text;
        }
        (Verdict::Weather(name), Rolled::Weather(check)) => *check = party.weather_named(&name)?,
        (Verdict::Weather(_), _) => return not_now("the roll that waits is not for the weather"),
        _ => return not_now("the roll that waits is not for an encounter"),
    }
    party.change(move |world| {
        party_mut(world).rulings[0] = ruling;
        Ruled::new(world, false)
    })
}

fn within_reason(number: usize) -> Result<u32, String> {
    let most = DiceExpr::MAX_NUMBER;
    number.try_into().ok().filter(|it| *it <= most).ok_or(format!("it can be {most} at most"))
}

fn reroll(world: &mut World) -> Ruled {
    let party = PartyRef::of(world);
    let (rules, is_lost) = (party.rules.clone(), party.astray.is_some());
    let (old, travel) = (party.rulings[0].rolled.clone(), navigation::way_of_travel(party, &rules));
    let new = match old {
        Rolled::Encounter(_, check) => roll_meeting(world).map(|it| Rolled::Encounter(it, check)),
        Rolled::Weather(_) => {
            weather::roll(world, STREAM).map(|it| Rolled::Weather(weather::as_typed(world, it)))
        }
        Rolled::Navigation(_) => travel.map(|it| {
            let check = it.navigation_check(is_lost, world.resource_mut::<Dice>().stream(STREAM));
            Rolled::Navigation(navigation::as_typed(world, &it, check))
        }),
        Rolled::Rumour(last) => rumours::draw(world, Some(&last)).map(Rolled::Rumour),
        Rolled::Search(..) | Rolled::Find(_) | Rolled::Event(_) => None,
    };
    if let Some(rolled) = new {
        party_mut(world).rulings[0] = Ruling { rolled, words: String::new() };
    }
    Ruled::new(world, false)
}

/// Lays the faces that the GM has just given over a roll that has yet to take effect, if there is one.
pub(crate) fn overrule(world: &mut World, purpose: &str) {
    let waiting = PartyRef::ruling(world).map(|party| (party.id, party.rulings[0].rolled.clone()));
    let Some((party, rolled)) = waiting else {
        let parties = PartyRef::all(world).filter(|_| purpose == NAVIGATION).map(|it| it.id);
        Vec::from_iter(parties).into_iter().any(|id| as_party(world, id, navigation::overrule));
        return;
    };
    as_party(world, party, |world| match (purpose, rolled) {
        (NAVIGATION, Rolled::Navigation(_))
        | (WEATHER, Rolled::Weather(_))
        | (TABLE, Rolled::Encounter(..)) => _ = reroll(world),
        (REACTION, Rolled::Encounter(meeting, check)) if meeting.happening.is_none() => {
            let reaction =
                meeting.roll_reaction(world, meeting.reaction.is_some_and(|it| it.speaks), STREAM);
            party_mut(world).rulings[0].rolled =
                Rolled::Encounter(Meeting { reaction: Some(reaction), ..meeting }, check);
        }
        (ENCOUNTER, Rolled::Encounter(_, Some(check))) => {
            meetings::judge(world, check);
            let made =
                PartyRef::of(world).state.today.as_ref().and_then(|day| day.encounters.get(check));
            if made.is_some_and(|(_, it)| it.encounter.is_none()) {
                party_mut(world).rulings.remove(0);
                each_party(world, days::play_due);
            }
        }
        _ => {}
    });
}

/// Plans to show the first roll, or with None, to drop it.
fn settle(party: PartyRef, staging: Option<Staging>) -> Planned {
    party.change(move |world| {
        let text = PartyRef::of(world).ruling_card().map(|card| card.text).unwrap_or_default();
        let ruling = party_mut(world).rulings.remove(0);
        let passed = match staging {
            Some(staging) => show(world, ruling, staging),
            None => {
                tell_gm(world, format!("Dropped: {text}"));
                drop_roll(world, ruling.rolled);
                false
            }
        };
        // The rest of what fell due on this turn has waited too.
        each_party(world, days::play_due);
        Ruled::new(world, passed)
    })
}

/// Says whether it was creatures that passed unnoticed.
fn show(world: &mut World, Ruling { rolled, words }: Ruling, staging: Staging) -> bool {
    match rolled {
        Rolled::Encounter(meeting, check) => {
            return meetings::meet(world, &meeting, check, staging, &words)
                == EncounterStart::Passed;
        }
        Rolled::Weather(check) => weather::begin_watch(world, check, &words),
        Rolled::Search(searcher, hex) => {
            let party = PartyRef::of(world);
            if let Some(searcher) = party.member_or_other(searcher).map(TokenRef::handle) {
                find_sites(world, searcher, (party.map, hex), &words);
            }
        }
        Rolled::Find(name) => {
            if let Some(site) = PartyRef::of(world).overland().site(&name).cloned() {
                key::come_upon(world, &site, if words.is_empty() { &site.text } else { &words });
            }
        }
        Rolled::Rumour(name) => rumours::hear(world, &name, &words),
        Rolled::Event(name) => PartyRef::of(world)
            .event(&name)
            .cloned()
            .into_iter()
            .for_each(|it| events::show(world, &it, &words)),
        Rolled::Navigation(check) => navigation::abide_by(world, check, &words),
    }
    false
}

/// The players are given what they would have had from dice that brought nothing.
fn drop_roll(world: &mut World, rolled: Rolled) {
    let party = PartyRef::of(world);
    match rolled {
        Rolled::Encounter(..) | Rolled::Event(_) => {}
        Rolled::Weather(check) => {
            let last = party.days().rev().find_map(|day| party.weather_of(day.current_weather()?));
            let mild =
                last.into_iter().chain(&party.rules.travel.weather).find(|it| !it.stops_montage);
            weather::begin_watch(world, mild.map_or(check, Weather::as_check), "");
        }
        Rolled::Search(searcher, _) => {
            let text = party.member_or_other(searcher).map(|it| news_of_search(it, &[]));
            tell(world, text.unwrap_or_default());
        }
        Rolled::Find(name) => party_mut(world).missed.push(name),
        Rolled::Rumour(_) => rumours::hear_nothing(world),
        Rolled::Navigation(check) => navigation::stay_lost(world, &check),
    }
}
