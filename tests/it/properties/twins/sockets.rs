//! The same twins, each served by a program of its own: a player's device and the TV are sent the
//! same bytes, in the same messages.

use super::*;
use crate::support::{Device, Served, TestDir};

const CASES: u32 = 6;

struct Twin {
    served: Served,
    devices: [Device; 2],
}

struct ServedTwins<'a> {
    stage: &'a Stage,
    seeds: [u64; 2],
    player: &'a str,
    /// What the GM does first in the second game alone, and then in both.
    openings: [&'a str; 2],
}

impl ServedTwins<'_> {
    fn start(&self, which: usize) -> Twin {
        let dir = TestDir::new().with_small_rules();
        dir.write("stage.ron", self.stage.small_text());
        let mut served = Served::start(dir, &format!("stage.ron --seed {}", self.seeds[which]));
        self.openings[1 - which..].iter().for_each(|lines| _ = served.ok(lines));
        Twin { devices: [served.join(self.player), served.watch()], served }
    }

    fn hold_through(&self, steps: &[Step], tally: &Tally) -> Result<(), TestCaseError> {
        let mut twins = [0, 1].map(|which| self.start(which));
        for step in steps {
            match step {
                Step::Play(line) => {
                    // A long wait pauses sooner where much is moving, as docs/seats.md says.
                    let line = line.replace("9000", "90").replace("700", "70");
                    let [_, reply] = twins.each_mut().map(|twin| twin.devices[0].give(&line));
                    tally.count(reply["ok"] == true);
                }
                Step::Secret(lines) => {
                    lines
                        .lines()
                        .for_each(|line| _ = tally.count(twins[1].served.gm(line)["ok"] == true));
                }
            }
        }
        let [first, second] = twins.map(|twin| twin.devices.map(Device::transcript));
        let plain = |text: &String| match self.seeds[0] == self.seeds[1] {
            true => text.clone(),
            false => without_weather_dice(text),
        };
        for (first, second) in first.iter().zip(&second) {
            for (first, second) in first.iter().zip(second) {
                prop_assert_eq!(plain(first), plain(second));
            }
            prop_assert_eq!(first.len(), second.len());
        }
        Ok(())
    }
}

const PINGS: &str = "ping {on vault 1,1|2,1|3,2}";

#[test]
fn on_a_local_map() {
    let inputs = (steps(&["move {Scout|Porter} {cell}", PINGS], IN_THE_HOUSE), any::<u64>());
    for_all(CASES, inputs, |(steps, seed), tally| {
        // Some of the secrets are another player's, which the TV otherwise shows.
        ServedTwins {
            stage: &house(),
            seeds: [seed; 2],
            player: "red",
            openings: ["", "tv common"],
        }
        .hold_through(&steps, tally)
    });
}

#[test]
fn overland() {
    for_all(CASES, (steps(ON_THE_ROAD, OVER_THE_SEA), any::<u64>()), |(steps, seed), tally| {
        let (stage, openings) = (&shore().stage(), ["", AS_SCOUT]);
        ServedTwins { stage, seeds: [seed; 2], player: "red", openings }.hold_through(&steps, tally)
    });
}

#[test]
fn while_lost() {
    let opening = [AS_SCOUT, STEADY, ASTRAY].join("\n");
    for_all(CASES, (steps(ON_THE_ROAD, &[]), any::<[u64; 2]>()), |(steps, seeds), tally| {
        ServedTwins { stage: &endless_plain(), seeds, player: "red", openings: ["", &opening] }
            .hold_through(&steps, tally)
    });
}

#[test]
fn in_an_encounter() {
    let inputs = (steps(&["tick 1", "attack party"], IN_THE_ENCOUNTER), any::<u64>());
    for_all(CASES, inputs, |(steps, seed), tally| {
        let openings = [UNMET, "encounter Lout 2 60"];
        ServedTwins { stage: &plain(), seeds: [seed; 2], player: "party", openings }
            .hold_through(&steps, tally)
    });
}

#[test]
fn before_the_gm_has_shown_a_roll() {
    for_all(CASES, (steps(&[], ON_THE_CARD), any::<u64>()), |(steps, seed), tally| {
        let (stage, opening) = (&shore().stage(), format!("{AS_SCOUT}\nencounter"));
        ServedTwins { stage, seeds: [seed; 2], player: "red", openings: ["", &opening] }
            .hold_through(&steps, tally)
    });
}
