//! A kind of work, as a ruleset or a scene defines it, with the steps that it runs.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Span;
use crate::rules::dice::DiceExpr;
use crate::rules::prelude::*;
use crate::rules::ruleset::read_built_in;

/// A kind of work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ActivityDef {
    /// What `start` calls it.
    pub id: Ident,
    /// Its line in a menu, such as "Pick the lock". The id will do.
    pub name: String,
    /// What a token that does it is: "picking a lock".
    pub verb: String,
    /// The question when it is interrupted. "Stop VERB?" will do.
    pub stop_phrase: String,
    /// The name of its icon.
    pub img: Option<String>,
    /// How much work it is.
    pub moves: Moves,
    /// What each turn takes off the moves that are left.
    pub based_on: Basis,
    /// Whether cancelling keeps its progress in the backlog.
    pub suspendable: bool,
    /// Whether the player may cancel it.
    pub abortable: bool,
    /// Run on each turn of the work, all or none.
    pub on_turn: Vec<Step>,
    /// Run once as it finishes, all or none.
    pub on_finish: Vec<Step>,
    /// How long it lasts unless `start` says otherwise. Only work that has one can be told.
    pub(crate) lasts: Option<Span>,
    pub(crate) ends: Option<Ending>,
    pub(crate) needs: Vec<Need>,
    /// In hexes: how far off its placement may be, and what counts as nearby.
    pub(crate) reach: u32,
    /// Effects that last exactly while it runs.
    pub(crate) holds: Vec<EffectDef>,
    /// What interrupts it also interrupts the sleepers within this distance.
    pub(crate) alarm: Option<Feet>,
    pub(crate) asleep: bool,
    /// Starting it finishes it for any companion who is doing it.
    pub(crate) relieves: bool,
}

impl Default for ActivityDef {
    fn default() -> Self {
        Self {
            id: Ident::default(),
            name: String::new(),
            verb: String::new(),
            stop_phrase: String::new(),
            img: None,
            moves: Moves(0),
            based_on: Basis::Speed,
            suspendable: true,
            abortable: true,
            on_turn: Vec::new(),
            on_finish: Vec::new(),
            lasts: None,
            ends: None,
            needs: Vec::new(),
            reach: 1,
            holds: Vec::new(),
            alarm: None,
            asleep: false,
            relieves: false,
        }
    }
}

impl ActivityDef {
    /// Work that can be cancelled and resumed, and has no steps yet.
    pub fn new(id: &str, verb: &str, moves: Moves, based_on: Basis) -> Self {
        Self { id: id.into(), verb: verb.to_owned(), moves, based_on, ..Self::default() }
    }

    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn label(&self) -> &str {
        if self.name.is_empty() { self.id.as_str() } else { &self.name }
    }

    pub(crate) fn doing(&self) -> String {
        if self.verb.is_empty() { format!("working on {}", self.id) } else { self.verb.clone() }
    }

    pub(crate) fn question(&self) -> String {
        let phrase = &self.stop_phrase;
        if phrase.is_empty() { format!("Stop {}?", self.doing()) } else { phrase.clone() }
    }

    /// Every step, those inside [`Step::Every`] included.
    pub(crate) fn steps(&self) -> Vec<&Step> {
        Step::flatten(self.on_turn.iter().chain(&self.on_finish))
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.needs.iter().any(|need| matches!(need, Need::Hex | Need::HexTo(_)))
    }

    pub(crate) fn crafts(&self) -> bool {
        self.steps().contains(&&Step::Craft)
    }

    pub(crate) fn needs_name(&self) -> bool {
        self.steps().iter().any(|step| matches!(step, Step::Learn(_)))
    }
}

/// What a turn of work is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Basis {
    /// The token's speed.
    Speed,
    /// The same for everyone.
    Time,
    /// Nothing: the work says itself when it ends.
    Neither,
}

/// What must hold for work to start, to be resumed and to go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Need {
    /// Dim light at the least.
    Light,
    /// Cover, or poor light.
    Cover,
    Item(Ident),
    /// A placement within reach.
    Hex,
    /// A placement within reach, whose terrain takes this deed.
    HexTo(Ident),
    /// A map of feet, not of miles.
    Local,
    Overland,
    /// To be with the party, and the party to have a route.
    Route,
}

/// When work that counts no moves is over, and whether it then has a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Finish(Until),
    Stop(Until),
}

impl Ending {
    pub(crate) fn until(&self) -> &Until {
        let (Self::Finish(until) | Self::Stop(until)) = self;
        until
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Until {
    /// No hex nearby takes this deed.
    NoneNearby(Ident),
    Reaches(StatPath, i64),
    RunsOut(Ident),
    /// The party reaches the end of its route.
    Arrival,
}

/// The figures that all work shares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WorkRules {
    /// A foe interrupts again when it first comes within this many hexes.
    pub(crate) near: u32,
    /// The most entries in a backlog.
    pub(crate) backlog: usize,
    /// While this stat is above 0, checks are rolled with disadvantage.
    pub(crate) check_disadvantage: StatPath,
}

/// A ruleset that says nothing of work has the figures of the built-in one.
impl Default for WorkRules {
    fn default() -> Self {
        #[derive(Deserialize)]
        struct File {
            work: WorkRules,
        }
        static STANDARD: LazyLock<File> = LazyLock::new(|| {
            read_built_in(include_str!("../../../assets/rulesets/dnd5e/activities.ron"))
        });
        STANDARD.work.clone()
    }
}

/// One thing that work does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Step {
    /// Changes a stat, but never to below 0.
    Add(StatPath, i64),
    /// Puts items in the inventory.
    Give(Ident, u32),
    /// Uses items up.
    Take(Ident, u32),
    /// Adds 1 to the stat that is this path followed by the work's name.
    Learn(StatPath),
    /// Makes the recipe of the work's index from the stock at its inventory position, as many
    /// times as its first number says.
    Craft,
    /// Restores this percentage of `max_hp`.
    Heal(u8),
    /// Gives a ready effect, in place of any of that name.
    Grant(Ident),
    /// Does a deed to the hex of the placement, if its terrain takes that deed.
    Do(Ident),
    /// Does a deed to the nearest hex that takes it.
    DoNearby(Ident),
    /// Rolls a check with this modifier, and takes this condition at the level of the result.
    RollInto(StatPath, Ident),
    /// Rolls a check with this modifier, against whoever is hiding at the placement.
    Spot(StatPath),
    /// Rolls a check with this modifier against the land's foraging DC, and finds these dice plus
    /// the modifier in food, and again in water.
    Forage(StatPath, DiceExpr),
    /// Shows the sites of the overland hex.
    Explore,
    /// Runs these steps each time that so many turns have been worked.
    Every(Turns, Vec<Step>),
    /// Starts other work, with the same parameters, once this has finished.
    Start(Ident),
    /// Finishes the work now.
    Finish,
    /// Ends the work now, with no result.
    Stop,
}

impl Step {
    pub(crate) fn flatten<'a>(steps: impl IntoIterator<Item = &'a Self>) -> Vec<&'a Self> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            if let Self::Every(_, inner) = step {
                all.extend(Self::flatten(inner.as_slice()));
            }
        }
        all
    }
}
