//! A simple player of the expedition. It knows what the scene's hints say, and what it is shown.

use hexwatch::prelude::*;
use serde_json::Value;

use super::{seat::Seat, thief::Thief};

const LANDING: &str = "The Landing";
const RAPIDS: &str = "The Last Rapids";
const TEMPLE: &str = "Temple of the Heron";
/// The careful player runs from these, and fights the rest only when they give chase.
const FEARSOME: [&str; 4] = ["Troll", "Giant Crocodile", "Giant Constrictor Snake", "Lizardfolk"];
/// Of food, for the walk to the temple and for bad luck.
const DAYS_IN_HAND: i64 = 3;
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
    /// Where it last set out for.
    goal: Option<Hex>,
    /// The day of the last short rest.
    rested_on: usize,
}

fn day(journey: &Value) -> usize {
    journey["days"].as_array().unwrap().len()
}

impl Bot {
    pub fn new(game: Game, style: Style) -> Self {
        Self { seat: Seat::new(game), style, thief: Thief::default(), goal: None, rested_on: 0 }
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
        self.seat.can("leave") && (self.journey()["locale"].is_null() || self.pass_turn())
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
            self.set("pace", if is_careful { "slow" } else { "fast" });
            self.thief = Thief::default();
            return self.seat.can("enter");
        }
        let here = view.seen().find(|(_, it)| it.is_own).unwrap().0.hex;
        let [landing, rapids] = [LANDING, RAPIDS].map(|name| view.site(name).unwrap());
        let goal = if is_homing { landing } else { view.site(TEMPLE).unwrap_or(rapids) };
        if is_careful {
            let hexes_left = match is_homing {
                true => here.distance_to(landing),
                false => here.distance_to(rapids) + rapids.distance_to(landing),
            };
            self.choose_pace(journey, hexes_left);
        }
        let is_under_way = journey["route"].as_array().is_some_and(|route| !route.is_empty());
        if self.goal.replace(goal) == Some(goal) && is_under_way && self.seat.can("travel") {
            return true;
        }
        self.seat.attempt("route");
        if is_careful && self.paddle(&view, goal) {
            return true;
        }
        self.set("speed", "walk");
        self.set("pace", if is_careful { "normal" } else { "fast" });
        let way = match self.style {
            Style::Reckless => here.line_to(goal).collect(),
            Style::Careful if is_homing && (1..=2).contains(&here.distance_to(rapids)) => {
                vec![rapids]
            }
            Style::Careful => vec![goal],
        };
        // A party that thinks it has arrived, and has not, must move to find its bearings.
        let others = [goal].into_iter().chain(here.all_neighbors()).map(|hex| vec![hex]);
        [way].into_iter().chain(others).any(|way| {
            let cells: Vec<_> = way.iter().map(|hex| view.grid.cell(*hex).to_string()).collect();
            self.seat.can(&format!("travel {}", cells.join(" ")))
        }) || self.seat.can("camp")
    }

    /// A slow canoe makes three hexes in two days, which pays while there is food to spare.
    fn choose_pace(&mut self, journey: &Value, hexes_left: i32) {
        let mouths = journey["members"].as_array().unwrap().len() as i64;
        let days_of_food = journey["food"].as_i64().unwrap() / mouths;
        let pays = days_of_food > i64::from(hexes_left) * 2 / 3 + DAYS_IN_HAND;
        self.set("pace", if pays && journey["speed"] == "boat" { "slow" } else { "normal" });
    }

    /// Goes by boat if the party's map shows water all the way.
    fn paddle(&mut self, view: &View, goal: Hex) -> bool {
        self.set("speed", "boat");
        let route =
            self.seat.attempt(&format!("route {}", view.grid.cell(goal))).unwrap_or_default();
        let is_charted = |cell: &Value| {
            let [col, row] = [0, 1].map(|at| cell[at].as_i64().unwrap() as i32);
            view.fog(view.grid.hex(Cell { col, row }).unwrap()) != FogState::Unexplored
        };
        route["route"].as_array().is_some_and(|route| route.iter().all(is_charted))
            && self.seat.can("travel")
    }

    fn set(&mut self, field: &str, value: &str) {
        if self.journey()[field] != value {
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
