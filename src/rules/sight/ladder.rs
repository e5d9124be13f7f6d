//! The ladder: the first step that decides wins.
//!
//! The code that decides also explains. It reports each thing it finds to a [`Trace`], which is
//! `()` when nobody is asking and so costs nothing.
//!
//! Unlike in Conditional Visibility, blindness is tested before passive Perception, step 3 needs a
//! clear line, and a negative level on a condition defeats every sense.

use smallvec::SmallVec;

use super::{
    Condition, Conditions, Level, Optics, Reason, Sense, Senses, Settings, Sight, SightRules,
    Sightlines, Tie, Verdict,
};
use crate::rules::hex::PageId;
use crate::rules::map::ZoneSet;
use crate::rules::prelude::*;
use crate::rules::token::SightSwitches;

/// A token, as an observer or as a target.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) id: TokenId,
    pub(crate) name: &'a Ident,
    pub(crate) position: &'a Position,
    pub(crate) side: &'a Side,
    pub(crate) switches: &'a SightSwitches,
    pub(crate) senses: &'a Senses,
    pub(crate) conditions: &'a Conditions,
}

/// An observer, a target, and the world between them.
pub(crate) struct Pair<'a> {
    pub(crate) observer: Subject<'a>,
    pub(crate) target: Subject<'a>,
    /// The observer's or the target's, if they have been scanned. Otherwise each line is walked.
    pub(crate) lines: Option<&'a Sightlines>,
    /// Of the observer's map.
    pub(crate) optics: &'a Optics,
    pub(crate) rules: &'a SightRules,
    pub(crate) settings: &'a Settings,
}

/// How far a sense gets towards the target.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SenseReach {
    OutOfRange(Feet),
    OtherElevation,
    Aloft,
    LineBlocked,
    /// Usable, but not in the target's light.
    TooDark,
    Reaches,
}

/// What became of one condition.
#[derive(Clone, Copy)]
pub(super) enum Contest<'a> {
    Unbeatable,
    TooFar(Feet),
    OtherElevation,
    BeatenPassively,
    BeatenBy(&'a Sense),
    Holds,
}

/// Something that the ladder found on its way down.
pub(super) enum Note<'a> {
    Decided(Reason),
    OtherMap,
    ShortcutBlocked(Reason),
    Blinded,
    TryingImprecise,
    LiesStill,
    Sense(&'a Sense, SenseReach),
    Conditions,
    /// With the penalty on passive Perception, and the senses that were usable.
    Condition(&'a Condition, Contest<'a>, i64, &'a [&'a Sense]),
}

pub(super) trait Trace {
    fn note(&mut self, pair: &Pair, note: Note);
}

impl Trace for () {
    #[inline]
    fn note(&mut self, _: &Pair, _: Note) {}
}

impl<'a> Pair<'a> {
    pub(crate) fn judge(&self) -> Verdict {
        self.descend(&mut ())
    }

    pub(super) fn descend(&self, trace: &mut impl Trace) -> Verdict {
        let Self { observer, target, .. } = self;
        let mut decided = |sight, reason| {
            trace.note(self, Note::Decided(reason));
            Verdict::new(sight, reason)
        };
        if observer.id == target.id {
            return decided(Sight::Seen, Reason::Itself);
        }
        if observer.position.map != target.position.map {
            trace.note(self, Note::OtherMap);
            return Verdict::new(Sight::Unseen, Reason::OutOfReach);
        }
        if target.switches.gm_hidden {
            return decided(Sight::Unseen, Reason::GmHidden);
        }
        if observer.senses.is_down {
            return decided(Sight::Unseen, Reason::Fallen);
        }
        let has_line = self.has_line(ZoneSet::NONE);
        match self.shortcut() {
            Some(reason) if has_line => return decided(Sight::Seen, reason),
            Some(reason) => trace.note(self, Note::ShortcutBlocked(reason)),
            None => {}
        }
        if observer.senses.is_blinded() {
            trace.note(self, Note::Blinded);
            if observer.senses.working().next().is_none() {
                return Verdict::new(Sight::Unseen, Reason::Blinded);
            }
        }
        let senses = observer.senses.working();
        let precisely = self.attempt(observer.senses.precise(), Sight::Seen, has_line, trace);
        if precisely.sight == Sight::Seen || !senses.clone().any(|sense| sense.imprecise) {
            return precisely;
        }
        if target.senses.is_down {
            trace.note(self, Note::LiesStill);
            return precisely;
        }
        trace.note(self, Note::TryingImprecise);
        self.attempt(senses, Sight::Sensed, has_line, trace)
    }

    /// The vague sense that tells the observer of the target, if one does. It shows nothing on a
    /// map, so it is no step of the ladder.
    pub(crate) fn vague_sense(&self) -> Option<&'a Sense> {
        let Self { observer, target, .. } = self;
        let is_there = observer.position.map == target.position.map
            && !target.switches.gm_hidden
            && !target.senses.is_down;
        observer.senses.vague().filter(|_| is_there).find(|sense| {
            let verdict = self.attempt(
                [*sense].into_iter(),
                Sight::Sensed,
                self.has_line(ZoneSet::NONE),
                &mut (),
            );
            verdict.sight == Sight::Sensed
        })
    }

    /// Whether a precise sense reaches the target's hex.
    pub(crate) fn is_reached_precisely(&self) -> bool {
        let (light, has_line) = (self.light(), self.has_line(ZoneSet::NONE));
        let (optics, from, to) =
            (self.optics, self.observer.position.hex, self.target.position.hex);
        self.observer.senses.precise().any(|sense| {
            let shaded = optics.shaded_walls(PageId::of(to), sense.works_in);
            let in_line = |side| optics.line_is_clear(from, side, sense.cut_by);
            let light = match shaded.is_some_and(|walls| !sense.through_walls && walls.has(to)) {
                true if optics.is_face_lit(to, sense.works_in, in_line) => sense.works_in,
                true => Light::Dark,
                false => light,
            };
            self.reach(sense, light, has_line) == SenseReach::Reaches
        })
    }

    /// Step 3: who is seen whatever their conditions, given a clear line.
    fn shortcut(&self) -> Option<Reason> {
        let (ours, theirs) = (self.observer.side, self.target.side);
        let neither_is_hostile = !ours.is_hostile() && !theirs.is_hostile();
        let shortcuts = [
            (!self.observer.switches.vision, Reason::VisionOff),
            (self.target.switches.force_visible, Reason::ForceVisible),
            (ours.owner.is_some() && ours.owner == theirs.owner, Reason::SameOwner),
            (ours.is_hostile() && theirs.is_hostile(), Reason::BothHostile),
            (self.settings.disable_for_non_hostile && neither_is_hostile, Reason::NonHostile),
        ];
        shortcuts.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// Steps 5 to 7, with some of the observer's senses.
    fn attempt(
        &self,
        senses: impl Iterator<Item = &'a Sense>,
        success: Sight,
        has_line: bool,
        trace: &mut impl Trace,
    ) -> Verdict {
        let light = self.light();
        let mut usable = SmallVec::<[_; 8]>::new();
        for sense in senses {
            let reach = self.reach(sense, light, has_line);
            trace.note(self, Note::Sense(sense, reach));
            if matches!(reach, SenseReach::Reaches | SenseReach::TooDark) {
                usable.push(sense);
            }
        }
        let reaching = usable.iter().filter(|sense| light <= sense.works_in);
        if reaching.clone().next().is_none() {
            trace.note(self, Note::Decided(Reason::OutOfReach));
            return Verdict::new(Sight::Unseen, Reason::OutOfReach);
        }
        trace.note(self, Note::Conditions);
        let is_clear = reaching.clone().any(|sense| light <= sense.clear_in);
        let penalty = if is_clear { 0 } else { self.rules.poor_light_penalty };
        let conditions = &self.target.conditions.all;
        let mut all_beaten = true;
        for condition in conditions {
            let contest = self.contest(condition, &usable, penalty);
            trace.note(self, Note::Condition(condition, contest, penalty, &usable));
            all_beaten &= matches!(contest, Contest::BeatenPassively | Contest::BeatenBy(_));
        }
        if !all_beaten {
            return Verdict::new(Sight::Unseen, Reason::Concealed);
        }
        let reason = if conditions.is_empty() { Reason::InView } else { Reason::ConditionsBeaten };
        Verdict { sight: success, reason, image: self.image(&usable, light) }
    }

    /// Step 5, for one sense.
    fn reach(&self, sense: &Sense, light: Light, has_line: bool) -> SenseReach {
        let cut_by = sense.cut_by & self.optics.zones();
        let is_clear = || has_line && (cut_by == ZoneSet::NONE || self.has_line(cut_by));
        match self.optics.range(sense, self.observer.position.hex, self.target.position.hex) {
            Some(range) if self.distance() > range => SenseReach::OutOfRange(range),
            _ if sense.same_elevation && !self.is_level() => SenseReach::OtherElevation,
            _ if sense.goes_by_ground() && self.observer.position.elevation > Feet(0) => {
                SenseReach::Aloft
            }
            _ if !sense.through_walls && !is_clear() => SenseReach::LineBlocked,
            _ if light > sense.works_in => SenseReach::TooDark,
            _ => SenseReach::Reaches,
        }
    }

    /// Step 7, for one condition.
    fn contest(&self, condition: &Condition, usable: &[&'a Sense], penalty: i64) -> Contest<'a> {
        let Level::Rank(level) = condition.level else { return Contest::Unbeatable };
        let passive = self.observer.senses.passive_perception.saturating_sub(penalty);
        match (condition.within, condition.passive_perception) {
            (Some(limit), _) if self.distance() > limit => Contest::TooFar(limit),
            _ if condition.same_elevation && !self.is_level() => Contest::OtherElevation,
            (_, Some(Tie::ObserverWins)) if passive >= level => Contest::BeatenPassively,
            (_, Some(Tie::BearerWins)) if passive > level => Contest::BeatenPassively,
            _ if let Some(sense) = usable.iter().find(|sense| sense.beats(condition)) => {
                Contest::BeatenBy(sense)
            }
            _ => Contest::Holds,
        }
    }

    /// How a detected target looks. A sense lends its image when it beat a condition, or reached
    /// where plain sight did not; otherwise See Invisible would turn everyone into a ghost.
    fn image(&self, usable: &[&Sense], light: Light) -> Option<String> {
        let conditions = &self.target.conditions.all;
        let plainly_seen =
            usable.iter().any(|sense| sense.level.is_none() && light <= sense.works_in);
        let detects = |sense: &Sense| {
            conditions.iter().any(|condition| sense.beats(condition))
                || (!plainly_seen && light <= sense.works_in)
        };
        let own = conditions.iter().find_map(|condition| condition.source_image.as_ref());
        let lent = || usable.iter().find_map(|it| it.target_image.as_ref().filter(|_| detects(it)));
        own.or_else(lent).cloned()
    }

    pub(super) fn has_line(&self, cut_by: ZoneSet) -> bool {
        let (from, to) = (self.observer.position.hex, self.target.position.hex);
        let scanned = self.lines.and_then(|lines| lines.join([from, to], cut_by));
        scanned.unwrap_or_else(|| self.optics.line_is_clear(from, to, cut_by))
    }

    pub(super) fn light(&self) -> Light {
        self.optics.light(self.target.position.hex)
    }

    pub(super) fn distance(&self) -> Feet {
        let (from, to) = (self.observer.position, self.target.position);
        let across = self.optics.grid().scale.length(from.hex.unsigned_distance_to(to.hex));
        across.max(Feet(from.elevation.0.saturating_sub(to.elevation.0).saturating_abs()))
    }

    fn is_level(&self) -> bool {
        self.observer.position.elevation == self.target.position.elevation
    }
}
