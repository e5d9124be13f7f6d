//! Why an observer does or does not perceive a target, as it is told to people.

use std::fmt;

use super::{Reason, Sight, Verdict};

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
        let texts: Vec<&str> = telling
            .filter(|step| Some(step.number) == decisive)
            .map(|step| step.text.as_str())
            .collect();
        texts.join(" ")
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| write!(f, "{} ", step.text))?;
        f.write_str(&self.conclusion)
    }
}
