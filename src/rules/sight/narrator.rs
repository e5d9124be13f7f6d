//! Puts the ladder's findings into words, with their numbers.

use super::ladder::{Contest, Note, SenseReach, Trace};
use super::verdict::Rung;
use super::{Condition, Explanation, Level, Origin, Pair, Reason, Sense, Sight, Step, Tie};
use crate::rules::map::{Zone, ZoneSet};
use crate::rules::names::listed;

impl Pair<'_> {
    pub(crate) fn explain(&self, zones: &[Zone]) -> Explanation {
        let mut narrator = Narrator { steps: Vec::new(), zones };
        let verdict = self.descend(&mut narrator);
        let (observer, target) = (self.observer.name, self.target.name);
        let [precise, imprecise, vague, none] =
            self.rules.grades.as_ref().map_or([None; 4], |it| {
                [&it.precise, &it.imprecise, &it.vague, &it.none].map(Some)
            });
        let (mut conclusion, grade) = match (verdict.sight, self.vague_sense()) {
            (Sight::Seen, _) => (format!("{observer} sees {target}."), precise),
            (Sight::Sensed, _) => {
                (format!("{observer} senses {target}: where it is, but not what."), imprecise)
            }
            (Sight::Unseen, Some(Sense { name, .. })) => {
                (format!("{name} tells {observer} that something is near, but not where."), vague)
            }
            (Sight::Unseen, None) => (format!("{observer} does not perceive {target}."), none),
        };
        conclusion.extend(grade.map(|grade| format!(" {target} is {grade}.")));
        Explanation { verdict, steps: narrator.steps, conclusion, grade: grade.cloned() }
    }
}

struct Narrator<'a> {
    steps: Vec<Step>,
    zones: &'a [Zone],
}

impl Trace for Narrator<'_> {
    fn note(&mut self, pair: &Pair, note: Note) {
        let (observer, target) = (pair.observer.name, pair.target.name);
        let senses = pair.observer.senses;
        let (rung, helps, text) = match note {
            Note::Decided(Reason::Itself) => (Rung::Place, true, "A token sees itself.".into()),
            Note::OtherMap => (Rung::Place, false, format!("{target} is on another map.")),
            Note::Decided(Reason::GmHidden) => {
                (Rung::GmHidden, false, format!("The GM has hidden {target}."))
            }
            Note::Decided(Reason::Fallen) => {
                (Rung::GmHidden, false, format!("{observer} is at 0 hp, and perceives nothing."))
            }
            Note::LiesStill => {
                let text =
                    format!("{target} is at 0 hp, and lies too still for an imprecise sense.");
                (Rung::Senses, false, text)
            }
            Note::Decided(Reason::OutOfReach) if senses.working().any(|it| it.imprecise) => return,
            Note::Decided(Reason::OutOfReach) => {
                (Rung::Senses, false, format!("No sense reaches {target}."))
            }
            Note::Decided(reason) => {
                let rest = "and the line is clear, so light, blindness and conditions do not count";
                (Rung::Shortcuts, true, format!("{} {rest}.", shortcut(pair, reason)))
            }
            Note::ShortcutBlocked(reason) => {
                let cause = shortcut(pair, reason);
                (Rung::Shortcuts, false, format!("{cause}, but that needs a clear line."))
            }
            Note::Blinded => {
                let cause = senses.blinded_by.clone().unwrap_or_default();
                let left = names(senses.working().map(|sense| &sense.name));
                let rest =
                    left.map_or("no sense overrides that".into(), |it| format!("keeps only {it}"));
                (Rung::Blindness, false, format!("{observer} is blinded ({cause}), and {rest}."))
            }
            Note::TryingImprecise => {
                return self.say(Rung::Senses, None, "That leaves the imprecise senses.".into());
            }
            Note::Sense(sense, reach) => {
                let place = format!("{target} is {} away, in {}.", pair.distance(), pair.light());
                self.say(Rung::Senses, None, place);
                (Rung::Senses, reach == SenseReach::Reaches, self.reach(pair, sense, reach))
            }
            Note::Conditions => return self.conditions(pair),
            Note::Condition(condition, outcome, penalty, usable) => {
                let is_beaten = matches!(outcome, Contest::BeatenPassively | Contest::BeatenBy(_));
                (Rung::Contest, is_beaten, contest(pair, condition, outcome, penalty, usable))
            }
        };
        self.say(rung, Some(helps), text);
    }
}

impl Narrator<'_> {
    /// The second attempt finds much of what the first did; each thing is said once.
    fn say(&mut self, rung: Rung, helps: Option<bool>, text: String) {
        if self.steps.iter().all(|step| step.text != text) {
            self.steps.push(Step { number: rung as u8, helps, text });
        }
    }

    fn reach(&self, pair: &Pair, sense: &Sense, reach: SenseReach) -> String {
        let name = &sense.name;
        match reach {
            SenseReach::OutOfRange(range) => format!("{name} ends at {range}."),
            SenseReach::OtherElevation => {
                format!("{name} needs equal elevation, {}.", elevations(pair))
            }
            SenseReach::Aloft => format!("{name} goes through the ground, which both are above."),
            SenseReach::LineBlocked if pair.has_line(ZoneSet::NONE) => {
                let cutting = sense.cut_by.of(self.zones);
                let alone = cutting.clone().filter(|zone| {
                    !pair.has_line(ZoneSet::select(self.zones, |other| other == *zone))
                });
                let zones =
                    names(alone.map(|it| &it.id)).or_else(|| names(cutting.map(|it| &it.id)));
                format!("{name} is cut off by {}.", zones.unwrap_or_default())
            }
            SenseReach::LineBlocked => {
                format!("{name} is stopped by a wall or another obstacle, at any height.")
            }
            SenseReach::TooDark => format!("{name} does not work in {}.", pair.light()),
            SenseReach::Reaches if sense.through_walls && !pair.has_line(ZoneSet::NONE) => {
                format!("{name} reaches through walls.")
            }
            SenseReach::Reaches => format!("{name} reaches."),
        }
    }

    fn conditions(&mut self, pair: &Pair) {
        let (target, conditions) = (pair.target.name, pair.target.conditions);
        if conditions.all.is_empty() {
            self.say(Rung::Conditions, Some(true), format!("{target} has no condition."));
        }
        let mut state = |fact| self.say(Rung::Conditions, None, fact);
        for void in &conditions.void {
            state(format!("{} is void beside {target}'s other conditions.", void.name));
        }
        for condition in &conditions.all {
            let Condition { name, level, origin, raised_from, passive_perception, .. } = condition;
            let source = match (origin, raised_from) {
                (Origin::PassiveStealth, _) => {
                    ", since passive stealth is on and it has no other condition".into()
                }
                (_, Some(rolled)) => format!(", raised from {rolled} to its passive Stealth"),
                (Origin::Zone(zone), _) => format!(", from the {zone} that it stands in"),
                (Origin::Stat(path), _) => format!(", from its stat {path}"),
                (Origin::Effect(effect), _) if effect != name => {
                    format!(", from the effect {effect}")
                }
                _ => String::new(),
            };
            let needs_no_cover = passive_perception.is_some() && *origin != Origin::PassiveStealth;
            let remark = if needs_no_cover { "; that holds even in plain view" } else { "" };
            state(format!("{target} is {name} {level}{source}{remark}."));
        }
        let uses_stealth = |condition: &Condition| condition.passive_perception.is_some();
        if conditions.passive_stealth_is_on && !conditions.all.iter().any(uses_stealth) {
            state("Passive stealth does not stack on other conditions.".into());
        }
    }
}

fn shortcut(pair: &Pair, reason: Reason) -> String {
    match reason {
        Reason::VisionOff => format!("{}'s vision is switched off", pair.observer.name),
        Reason::ForceVisible => format!("{} is forced visible", pair.target.name),
        Reason::SameOwner => "Both have the same owner".into(),
        Reason::BothHostile => "Both are hostile".into(),
        _ => "Neither is hostile".into(),
    }
}

fn contest(
    pair: &Pair,
    condition: &Condition,
    outcome: Contest,
    penalty: i64,
    usable: &[&Sense],
) -> String {
    let it = format!("{} {}", condition.name, condition.level);
    let score = pair.observer.senses.passive_perception;
    let poor_light =
        if penalty == 0 { String::new() } else { format!(" − {penalty} for {}", pair.light()) };
    let strength = |sense: &Sense| {
        sense.level.map_or(sense.name.to_string(), |level| format!("{} {level}", sense.name))
    };
    let is_defenceless = condition.sources.is_empty() && condition.index.is_none();
    match outcome {
        Contest::Unbeatable => format!("Nothing beats {it}."),
        Contest::TooFar(limit) => format!("{it} can be beaten only from within {limit}."),
        Contest::OtherElevation => {
            format!("{it} can be beaten only at equal elevation, {}.", elevations(pair))
        }
        Contest::BeatenPassively => format!("Passive Perception {score}{poor_light} beats {it}."),
        Contest::BeatenBy(sense) if sense.targets.is_empty() && is_defenceless => {
            let sense = strength(sense);
            format!("{sense} beats {it}, which names no sources and so falls to any sense.")
        }
        Contest::BeatenBy(sense) => format!("{} beats {it}.", strength(sense)),
        Contest::Holds => {
            let is_tie = Level::Rank(score.saturating_sub(penalty)) == condition.level;
            let passive = condition.passive_perception.map(|tie| {
                let tie =
                    if is_tie && tie == Tie::BearerWins { " (a tie is not enough)" } else { "" };
                format!("passive Perception {score}{poor_light}{tie}")
            });
            let too_weak =
                usable.iter().filter(|sense| sense.level.is_some() && sense.applies_to(condition));
            let tried = passive.into_iter().chain(too_weak.map(|sense| strength(sense)));
            match (names(tried), names(condition.sources.iter())) {
                (Some(tried), _) => format!("{it} beats {tried}."),
                (None, Some(sources)) => format!("{it} holds: only {sources} could beat it."),
                (None, None) => format!("{it} holds: no usable sense applies to it."),
            }
        }
    }
}

fn elevations(pair: &Pair) -> String {
    let (ours, theirs) = (pair.observer.position.elevation, pair.target.position.elevation);
    format!("and they are at {ours} and {theirs}")
}

/// "a, b and c", or nothing for no names.
fn names(names: impl Iterator<Item = impl ToString>) -> Option<String> {
    let names: Vec<String> = names.map(|name| name.to_string()).collect();
    (!names.is_empty()).then(|| listed(&names))
}
