//! A simple player of the expedition. It knows what the scene's hints say, and what it is shown.

use hexwatch::prelude::*;
use serde_json::Value;

use super::{seat::Seat, thief::Thief};

const LANDING: &str = "The Landing";
const RAPIDS: &str = "The Last Rapids";
const TEMPLE: &str = "Temple of the Heron";
/// The careful player runs from these, and fights the rest only when they give chase.
const FEARSOME: [&str; 4] = ["Troll", "Giant Crocodile", "Giant Constrictor Snake", "Lizardfolk"];
/// A game that takes more decisions than this is going nowhere.
const MOST_DECISIONS: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Keeps to the river, slows down if the food allows, avoids fights, rests, and sneaks.
    Careful,
    /// Walks a straight line at a fast pace, and attacks whatever it perceives.
    Reckless,
}

#[derive(Debug)]
pub struct Outcome {
    pub is_won: bool,
    pub ending: String,
    pub days: usize,
    /// Those that the party came to know of.
    pub encounters: usize,
    pub script: Vec<String>,
}

pub struct Bot {
    pub seat: Seat,
    style: Style,
    thief: Thief,
    /// The day of the last short rest.
    rested_on: usize,
}

fn day(journey: &Value) -> usize {
    journey["days"].as_array().unwrap().len()
}

impl Bot {
    pub fn new(game: Game, style: Style) -> Self {
        Self { seat: Seat::new(game), style, thief: Thief::default(), rested_on: 0 }
    }

    /// Plays to the end. The error is a dead end: nothing to do, or no end to the doing.
    pub fn play(mut self) -> Result<Outcome, String> {
        let (mut encounters, mut was_meeting) = (0, false);
        for _ in 0..MOST_DECISIONS {
            let journey = self.journey();
            let is_meeting = journey["locale"]["noticed"].is_boolean();
            encounters += usize::from(is_meeting && !was_meeting);
            was_meeting = is_meeting;
            if let Some(is_won) = journey["ending"]["won"].as_bool() {
                let ending = journey["ending"]["text"].as_str().unwrap().to_owned();
                let (days, script) = (day(&journey), self.seat.script);
                return Ok(Outcome { is_won, ending, days, encounters, script });
            }
            if !self.decide(&journey) {
                return Err(self.report("nothing can be done"));
            }
        }
        Err(self.report("the game does not end"))
    }

    pub fn journey(&mut self) -> Value {
        self.seat.attempt("journey").expect("the player has a party")
    }

    fn report(&self, what: &str) -> String {
        let script = &self.seat.script;
        format!("{what}, after:\n{}", script[script.len().saturating_sub(12)..].join("\n"))
    }

    /// Whether it found anything to do.
    pub fn decide(&mut self, journey: &Value) -> bool {
        let locale = &journey["locale"];
        match locale["noticed"] {
            _ if locale.is_null() => self.answer() || self.travel(journey) || self.answer(),
            Value::Null => self.raid(journey),
            _ => self.meet(locale["beset"] == true),
        }
    }

    fn answer(&mut self) -> bool {
        self.seat.can("answer continue all") || self.seat.can("answer stop all")
    }

    fn pass_turn(&mut self) -> bool {
        self.seat.can("tick 1") || self.answer()
    }

    fn meet(&mut self, is_beset: bool) -> bool {
        let is_fearsome = |name: &str| FEARSOME.iter().any(|it| name.starts_with(it));
        let fights = self.style == Style::Reckless
            || is_beset && !self.seat.view().seen().any(|(_, it)| is_fearsome(it.name.as_str()));
        if fights && self.seat.can("attack party") {
            return self.pass_turn();
        }
        self.seat.can("leave") && (!is_beset || self.pass_turn())
    }

    fn raid(&mut self, journey: &Value) -> bool {
        let (view, has_lamp) = (self.seat.view(), journey["goals_met"].as_u64() >= Some(2));
        let far_side = view.grid.hex(Cell { col: i32::from(view.grid.width) - 2, row: 7 });
        let altar = view.site("The Altar").or(far_side).unwrap();
        let cell = view.grid.cell(altar);
        let is_ordered = match self.style {
            Style::Reckless if self.seat.can("attack party") => true,
            Style::Reckless if has_lamp => self.seat.can("leave"),
            Style::Reckless => self.seat.can(&format!("go party {cell}")),
            Style::Careful if journey["locale"]["beset"] == true => self.seat.can("leave"),
            Style::Careful => self.thief.creep(&mut self.seat, &view, (!has_lamp).then_some(altar)),
        };
        is_ordered && self.pass_turn()
    }

    fn travel(&mut self, journey: &Value) -> bool {
        let view = self.seat.view();
        let is_careful = self.style == Style::Careful;
        if is_careful && self.rest(&view, day(journey)) {
            return true;
        }
        let is_homing = journey["goals_met"].as_u64() >= Some(2);
        if !is_homing && journey["sites"][0] == TEMPLE {
            self.set(journey, "pace", if is_careful { "slow" } else { "fast" });
            self.thief = Thief::default();
            return self.seat.can("enter");
        }
        let here = view.seen().find(|(_, it)| it.is_own).unwrap().0.hex;
        let [landing, rapids] = [LANDING, RAPIDS].map(|name| view.site(name).unwrap());
        let goal = if is_homing { landing } else { view.site(TEMPLE).unwrap_or(rapids) };
        let go = |seat: &mut Seat, hexes: &[Hex]| {
            let cells: Vec<_> = hexes.iter().map(|hex| view.grid.cell(*hex).to_string()).collect();
            seat.can(&format!("travel {}", cells.join(" ")))
        };
        if is_careful {
            let hexes_left = match is_homing {
                true => here.distance_to(landing),
                false => here.distance_to(rapids) + rapids.distance_to(landing),
            };
            let mouths = journey["members"].as_array().unwrap().len() as i64;
            let days_of_food = journey["food"].as_i64().unwrap() / mouths;
            // A slow canoe makes three hexes in two days, and the temple takes three days on foot.
            let days_needed = i64::from(hexes_left) * 2 / 3 + if is_homing { 2 } else { 5 };
            self.set(journey, "pace", if days_of_food > days_needed { "slow" } else { "normal" });
            if self.paddle(journey, view.grid.cell(goal)) {
                return true;
            }
            let journey = &self.journey();
            self.set(journey, "speed", "walk");
            self.set(journey, "pace", "normal");
            let is_above_rapids = is_homing && here != rapids && here.distance_to(rapids) <= 2;
            if is_above_rapids && go(&mut self.seat, &[rapids]) {
                return true;
            }
        } else {
            self.set(journey, "speed", "walk");
            self.set(journey, "pace", "fast");
            if go(&mut self.seat, &here.line_to(goal).collect::<Vec<_>>()) {
                return true;
            }
        }
        // A party that thinks it has arrived, and has not, must move to find its bearings.
        let mut goals = [goal].into_iter().chain(here.all_neighbors());
        goals.any(|hex| go(&mut self.seat, &[hex])) || self.seat.can("camp")
    }

    /// Goes by boat if the party's map shows a river all the way.
    fn paddle(&mut self, journey: &Value, goal: Cell) -> bool {
        self.set(journey, "speed", "boat");
        let view = self.seat.view();
        let route = self.seat.attempt(&format!("route {goal}")).unwrap_or_default();
        let is_charted = |cell: &Value| {
            let [col, row] = [0, 1].map(|at| cell[at].as_i64().unwrap() as i32);
            view.fog(view.grid.hex(Cell { col, row }).unwrap()) != FogState::Unexplored
        };
        route["route"].as_array().is_some_and(|route| route.iter().all(is_charted))
            && self.seat.can("travel")
    }

    fn set(&mut self, journey: &Value, field: &str, value: &str) {
        if journey[field] != value {
            self.seat.attempt(&format!("party {field} {value}"));
        }
    }

    /// Once a day, the badly hurt get an hour's rest.
    fn rest(&mut self, view: &View, day: usize) -> bool {
        let hurt = view.seen().filter(|(_, it)| it.is_own && it.health < Some(40));
        let hurt: Vec<_> = hurt.map(|(_, it)| &it.name).filter(|_| self.rested_on < day).collect();
        let resting =
            hurt.iter().filter(|name| self.seat.can(&format!("start {name} rest"))).count();
        if resting > 0 {
            self.rested_on = day;
        }
        resting > 0 && self.seat.can("tick 600")
    }
}
