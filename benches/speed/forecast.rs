//! Holds the forecast against trips that are played. It prints a table of its own.

use std::thread;

use hexwatch::Scene;
use hexwatch::prelude::*;
use hexwatch::rules::journey::Outlook;
use serde_json::Value;

use crate::worlds::World;

const TRIPS: usize = 500;
const TOLERANCE: f64 = 0.1;

/// Enough for any trip, so that what is eaten can be counted.
const PLENTY: i64 = 5_000;

struct Trial {
    name: String,
    scene: Scene,
    goal: Cell,
    member: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Packs {
    AsInTheScene,
    Full,
}

struct Trip {
    /// None if the party never arrives.
    days: Option<u32>,
    /// The most that the packs were ever down by.
    rations: u32,
}

pub fn run() {
    let built_in = |name: &str, col, row| Trial {
        name: format!("`{name}`"),
        scene: Scene::open(name).expect("it is built in"),
        goal: Cell { col, row },
        member: "Ranger",
    };
    let generated = |seed: u32, col, row| Trial {
        name: format!("wilderness {seed}"),
        scene: Scene::open(&World::of_kind("wilderness", &format!("--seed {seed}")).file)
            .expect("it is sound"),
        goal: Cell { col, row },
        member: "Traveller",
    };
    println!(
        "\n| scene | to | pace | packs | median days | played | rations | played | within 10% |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let trials = [
        built_in("expedition", 9, 3),
        built_in("overland", 18, 4),
        generated(1, 24, 8),
        generated(2, 6, 16),
        generated(3, 17, 11),
    ];
    for trial in trials {
        trial.compare("normal", Packs::AsInTheScene);
        for pace in ["slow", "normal", "fast"] {
            trial.compare(pace, Packs::Full);
        }
    }
}

fn reply(game: &mut Game, line: &str) -> Option<Value> {
    serde_json::to_value(game.run(line).ok()?).ok()
}

impl Trial {
    fn start(&self, seed: u64, pace: &str, packs: Packs) -> Game {
        let mut game = Game::new(&self.scene, seed);
        let mut lines =
            vec!["party play_encounters false".to_owned(), format!("party pace {pace}")];
        if packs == Packs::Full {
            lines.push("party supplies true".into());
            lines.extend(
                ["ration", "water"].map(|item| format!("item {} {item} {PLENTY}", self.member)),
            );
        }
        for line in lines {
            game.run(&line).expect("the party can be prepared");
        }
        game
    }

    fn compare(&self, pace: &str, packs: Packs) {
        let game = self.start(0, pace, packs);
        let outlook =
            Outlook::new(game.world(), &Viewer::Gm, &[self.goal]).expect("there is a way");
        let forecast = outlook.forecast().paces.into_iter().find(|it| it.pace == pace);
        let forecast = forecast.expect("the pace is built in");
        let play = |first: u64| {
            let seeds = (first..TRIPS as u64).step_by(2);
            Vec::from_iter(seeds.map(|seed| self.play(self.start(seed, pace, packs))))
        };
        let trips = thread::scope(|scope| {
            let odd = scope.spawn(|| play(1));
            Vec::from_iter(play(0).into_iter().chain(odd.join().expect("no trip panics")))
        });
        let tenth = |tenths: usize, figure: fn(&Trip) -> u32| {
            let mut figures = Vec::from_iter(trips.iter().map(figure));
            figures.sort_unstable();
            figures[(TRIPS - 1) * tenths / 10]
        };
        let (days, rations) =
            (tenth(5, |it| it.days.unwrap_or(u32::MAX)), tenth(9, |it| it.rations));
        let is_near = |told: u32, played: u32| {
            f64::from(told.abs_diff(played)) <= TOLERANCE * f64::from(played)
        };
        let [median, ..] = forecast.days_in_words();
        let (days, mut holds) = match days {
            u32::MAX => ("never".to_owned(), median == "never"),
            _ => (days.to_string(), is_near(forecast.median_days, days)),
        };
        let (packs, food) = match packs {
            Packs::AsInTheScene => ("the scene's", "|".to_owned()),
            Packs::Full => {
                holds &= is_near(forecast.food, rations);
                ("full", format!("{} | {rations}", forecast.food))
            }
        };
        let (Self { name, goal, .. }, verdict) = (self, if holds { "yes" } else { "**no**" });
        println!("| {name} | {goal} | {pace} | {packs} | {median} | {days} | {food} | {verdict} |");
    }

    fn around_the_goal(&self) -> impl Iterator<Item = String> {
        let Cell { col, row } = self.goal;
        [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .map(move |(x, y)| format!("{},{}", col + x, row + y))
    }

    /// The party presses on through every question, and casts about the day after its map has led
    /// it to the wrong hex or to a dead end.
    fn play(&self, mut game: Game) -> Trip {
        let journey = |game: &mut Game| reply(game, "journey").expect("there is a party");
        let (stock, goal) = (journey(&mut game)["food"].as_i64(), [self.goal.col, self.goal.row]);
        let (mut trip, mut detour) = (Trip { days: None, rations: 0 }, String::new());
        for _ in 0..1_000 {
            // These are refused when there is nothing to answer, or no ending to play on after.
            drop((game.run("epilogue"), game.run("answer continue all")));
            let ways = [String::new(), format!("{detour} {}", self.goal), detour.clone()];
            // The hex that it came from may be drawn as sea, and then any other will do.
            let around = self.around_the_goal().filter(|_| !detour.is_empty());
            let went = ways
                .into_iter()
                .chain(around)
                .find_map(|way| reply(&mut game, &format!("travel {way} for 1")));
            detour.clear();
            let mut now = journey(&mut game);
            let eaten = stock.zip(now["food"].as_i64()).map_or(0, |(stock, left)| stock - left);
            trip.rations = trip.rations.max(eaten.try_into().unwrap_or(0));
            if now["at"] == serde_json::json!(goal) && now["believed"] == now["at"] {
                trip.days = now["days"].take().as_array().map(|days| days.len() as u32);
                break;
            } else if went.is_none() {
                let Some(camp) = reply(&mut game, "camp") else { break };
                let mut trail = now["trail"].as_array().into_iter().flatten().rev();
                if let Some(last) =
                    trail.find(|at| **at != now["believed"]).filter(|_| camp["asking"] == false)
                {
                    detour = format!("{},{}", last[0], last[1]);
                }
            }
        }
        trip
    }
}
