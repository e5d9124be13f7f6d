//! What the ladder decides, and why, as it is told to people.

use std::fmt;

use bevy::reflect::Reflect;
use itertools::Itertools;
use serde::Serialize;

/// How well an observer perceives a target. A greater value is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    /// Not at all.
    #[default]
    Unseen,
    /// It knows where something is, but not what.
    Sensed,
    /// Fully.
    Seen,
}

impl fmt::Display for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The step of the ladder that decided. It displays as the word used in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// A token sees itself.
    #[serde(rename = "self")]
    Itself,
    /// The GM has hidden the target.
    GmHidden,
    /// The observer is at 0 hit points.
    Fallen,
    /// The observer's vision is switched off, so only walls stop it.
    VisionOff,
    /// The target is forced visible.
    ForceVisible,
    /// One player owns both.
    SameOwner,
    /// Both are hostile.
    BothHostile,
    /// Neither is hostile, and the scene does not hide such tokens from each other.
    NonHostile,
    /// The observer is blinded, and has no sense that overrides it.
    Blinded,
    /// No sense reaches the target.
    OutOfReach,
    /// A sense reaches the target, which has no condition.
    InView,
    /// A sense reaches the target, and every condition is beaten.
    ConditionsBeaten,
    /// A sense reaches the target, but a condition holds.
    Concealed,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The ladder's answer for one observer and one target.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// How well the target is perceived.
    pub sight: Sight,
    /// Why.
    pub reason: Reason,
    /// How the target looks to this observer, if not as itself.
    pub image: Option<String>,
}

impl Verdict {
    pub(super) fn new(sight: Sight, reason: Reason) -> Self {
        Self { sight, reason, image: None }
    }
}

/// The steps of the ladder, under the numbers that the manual gives them.
#[derive(Clone, Copy)]
pub(super) enum Rung {
    Place = 1,
    GmHidden,
    Shortcuts,
    Blindness,
    Senses,
    Conditions,
    Contest,
}

/// One finding on the way to a verdict.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The step of the ladder, from 1 to 7.
    pub number: u8,
    /// Whether it helps the observer or hinders it; None for a plain fact.
    pub helps: Option<bool>,
    /// A sentence.
    pub text: String,
}

/// Why an observer does or does not perceive a target. It displays as one paragraph.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// What was decided.
    pub verdict: Verdict,
    /// The findings, in order.
    pub steps: Vec<Step>,
    /// The verdict as a sentence.
    pub conclusion: String,
    /// What the rules call it, such as `hidden`, if they have words for that.
    pub grade: Option<String>,
}

impl Explanation {
    /// The findings of the step that decided.
    pub fn gist(&self) -> String {
        let succeeded = self.verdict.sight != Sight::Unseen;
        let telling = self.steps.iter().filter(|step| step.helps == Some(succeeded));
        let decisive = match self.verdict.reason {
            Reason::InView => Some(Rung::Senses as u8),
            _ => telling.clone().map(|step| step.number).max(),
        };
        telling.filter(|step| Some(step.number) == decisive).map(|step| &step.text).join(" ")
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| write!(f, "{} ", step.text))?;
        f.write_str(&self.conclusion)
    }
}
