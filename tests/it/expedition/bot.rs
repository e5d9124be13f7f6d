//! A simple player of the expedition. It knows what the scene's hints say, and what it is shown.

use std::collections::{HashMap, VecDeque};

use hexwatch::game::apply;
use hexwatch::prelude::*;
use hexwatch::{Command, Scene};
use serde_json::Value;

const LANDING: &str = "The Landing";
const RAPIDS: &str = "The Last Rapids";
const TEMPLE: &str = "Temple of the Heron";
/// The careful player runs from these, and fights the rest only when they give chase.
const FEARSOME: [&str; 4] = ["Troll", "Giant Crocodile", "Giant Constrictor Snake", "Lizardfolk"];
/// Of food, for the walk to the temple and for bad luck.
const DAYS_IN_HAND: i64 = 3;
/// A game that takes more decisions than this is going nowhere.
const MAX_DECISIONS: usize = 2_000;

/// Each recorded script, with how it is played and whether it wins.
pub const SCRIPTS: [(&str, Style, bool); 2] =
    [("won.txt", Style::Careful, true), ("lost.txt", Style::Reckless, false)];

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
    #[allow(dead_code, reason = "`tests/tools/record.rs` reads it")]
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

pub fn play(scene: &Scene, style: Style, seed: u64) -> Outcome {
    let outcome = Bot::new(Game::new(scene, seed), style).play();
    outcome.unwrap_or_else(|dead_end| panic!("{style:?}, seed {seed}: {dead_end}"))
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
        for _ in 0..MAX_DECISIONS {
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

/// Commands that only ask, and so are left out of a script.
const QUESTIONS: [&str; 2] = ["journey", "show"];

pub struct Seat {
    game: Game,
    player: Viewer,
    /// The commands that changed the game.
    pub script: Vec<String>,
}

impl Seat {
    pub fn new(game: Game) -> Self {
        Self { game, player: Viewer::Player("party".into()), script: Vec::new() }
    }

    /// The reply, or None if the command is refused.
    pub fn attempt(&mut self, line: &str) -> Option<Value> {
        let command = Command::parse(line).unwrap().unwrap();
        let reply = apply(self.game.app_mut().world_mut(), &command, &self.player).ok()?;
        if !QUESTIONS.iter().any(|question| line.starts_with(question)) {
            self.script.push(line.to_owned());
        }
        Some(serde_json::to_value(reply).unwrap())
    }

    pub fn can(&mut self, line: &str) -> bool {
        self.attempt(line).is_some()
    }

    /// The view of the map that the player's tokens are on.
    pub fn view(&self) -> View {
        let world = self.game.world();
        let tokens = world.resource::<Roster>().iter().map(|(_, token)| world.entity(token));
        let mut own = tokens.filter(|token| token.get::<Side>().unwrap().owner.is_some());
        self.game.view(&self.player, own.next().unwrap().get::<Position>().unwrap().map)
    }

    /// The name of the terrain that the player takes a hex for.
    pub fn terrain(&self, view: &View, hex: Hex) -> Option<&str> {
        view.terrain(hex, self.game.world().resource::<Rules>()).map(|name| name.as_str())
    }
}

/// The hint says 15 feet, which is three hexes.
const GOLEMS_REACH: i32 = 3;
/// Hexes of open ground in a turn, at a slow pace.
const STRIDE: u32 = 4;
const BARRIERS: [&str; 4] = ["wall", "pillar", "tree", "locked door"];
const HARD_GOING: [&str; 4] = ["shallows", "stones", "thicket", "door"];

#[derive(Default)]
pub struct Thief {
    entrance: Option<Hex>,
    /// Where the golem was last seen.
    golem: Option<Hex>,
}

impl Thief {
    /// Orders one turn's move towards the altar, or with none, towards the way out.
    pub fn creep(&mut self, seat: &mut Seat, view: &View, altar: Option<Hex>) -> bool {
        let (thief, who) = view.seen().find(|(_, it)| it.is_own && !it.is_down).unwrap();
        let (here, entrance) = (thief.hex, *self.entrance.get_or_insert(thief.hex));
        if altar.is_none() && here.distance_to(entrance) <= STRIDE as i32 {
            return seat.can("leave");
        }
        let golem = view.seen().find(|(_, it)| it.name.as_str() == "Golem" && !it.is_down);
        self.golem = golem.map(|(token, _)| token.hex).or(self.golem.take().filter(|hex| {
            view.fog(*hex) != FogState::InView && here.distance_to(*hex) > GOLEMS_REACH + 2
        }));
        // Whatever is only sensed may be the golem too.
        let sensed = view.tokens.iter().filter(|it| it.identity.is_none()).map(|it| it.hex);
        let dangers: Vec<Hex> = sensed.chain(self.golem).collect();
        let to_goal = costs(seat, view, altar.unwrap_or(entrance));
        let is_free = |hex: &Hex| *hex == here || view.tokens.iter().all(|it| it.hex != *hex);
        let from_here = costs(seat, view, here);
        let in_reach = from_here.iter().filter(|(hex, cost)| **cost <= STRIDE && is_free(hex));
        let best = in_reach.map(|(hex, _)| *hex).min_by_key(|hex| {
            let nearest = dangers.iter().map(|it| it.distance_to(*hex)).min().unwrap_or(i32::MAX);
            let risk = (GOLEMS_REACH + 1 - nearest).max(0);
            (risk, to_goal.get(hex).copied().unwrap_or(u32::MAX), hex.x, hex.y)
        });
        seat.can(&format!("go {} {}", who.name, view.grid.cell(best.unwrap_or(here))))
    }
}

/// What walking from one hex to each other costs, if what has not been seen is open.
fn costs(seat: &Seat, view: &View, from: Hex) -> HashMap<Hex, u32> {
    let (mut costs, mut frontier) = (HashMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(hex) = frontier.pop_front() {
        for next in hex.all_neighbors().into_iter().filter(|next| view.grid.contains(*next)) {
            let terrain = seat.terrain(view, next).unwrap_or_default();
            let cost = costs[&hex] + 1 + u32::from(HARD_GOING.contains(&terrain));
            if !BARRIERS.contains(&terrain) && costs.get(&next).is_none_or(|known| cost < *known) {
                costs.insert(next, cost);
                frontier.push_back(next);
            }
        }
    }
    costs
}
