//! A readout in the fewest words.

use super::{Day, Pace, Readout, Speed, StopReason, TravelRules};

impl Readout {
    /// The readout as prose, such as "Days 31–33: 3 hexes on foot at a slow pace. Stopped by an
    /// encounter (85). Lost." A pace or speed that is not given is not mentioned.
    pub fn narrate(&self, pace: Option<&Pace>, speed: Option<&Speed>) -> String {
        let mut text = format!("{}: {}", self.dates(), self.ground_covered());
        let phrases = [speed.map(|speed| &speed.phrase), pace.map(|pace| &pace.phrase)];
        for phrase in phrases.into_iter().flatten().filter(|phrase| !phrase.is_empty()) {
            text.push(' ');
            text.push_str(phrase);
        }
        text.push('.');

        let stopped_by = |reason| self.reasons_for_stopping.contains(&reason);
        let mut causes = Vec::new();
        if stopped_by(StopReason::Encounters) {
            causes.push(self.what_was_met());
        }
        if stopped_by(StopReason::Weather) {
            causes.push("the weather".to_owned());
        }
        if !causes.is_empty() {
            text.push_str(&format!(" Stopped by {}.", causes.join(" and ")));
        }

        if self.lost {
            text.push_str(" Lost.");
        } else if stopped_by(StopReason::BecameFound) {
            text.push_str(" Found the way again.");
        }
        text
    }

    fn dates(&self) -> String {
        let last = self.day_num;
        match self.days {
            0 | 1 => format!("Day {last}"),
            days => format!("Days {}–{last}", last.saturating_sub(days - 1)),
        }
    }

    fn ground_covered(&self) -> String {
        match self.distance {
            1 => "1 hex".to_owned(),
            hexes => format!("{hexes} hexes"),
        }
    }

    fn what_was_met(&self) -> String {
        let details: Vec<String> = if self.meetings.len() == self.encounters.len() {
            let pairs = self.encounters.iter().zip(&self.meetings);
            pairs.map(|(face, meeting)| format!("{face}: {meeting}")).collect()
        } else {
            self.encounters.iter().map(u32::to_string).collect()
        };
        match details.as_slice() {
            [] => "an encounter".to_owned(),
            [only] => format!("an encounter ({only})"),
            several => format!("encounters ({})", several.join(", ")),
        }
    }
}

impl Day {
    /// This day alone as prose, with the pace and speed that it was rolled at.
    pub fn narrate(&self, rules: &TravelRules) -> String {
        let pace = rules.pace(&self.navigation.pace).ok();
        let speed = rules.speed(&self.navigation.speed).ok();
        self.readout(rules).narrate(pace, speed)
    }
}
