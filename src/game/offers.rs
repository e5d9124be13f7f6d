//! What one of a player's tokens could do now. The window's menus and the players' page list the same.

use bevy::prelude::*;
use serde::Serialize;

use super::view::plain_data::Image;
use super::{View, plan};
use crate::rules::activity::{ActivityDef, Need, Span};
use crate::rules::journey::SHIFTS;
use crate::rules::map::search::{Path, SearchBudget};
use crate::sim::activity::Job;
use crate::sim::activity::commands::{Parameter, Start};
use crate::sim::movement::{CloseDoor, OpenDoor};
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::travel::night::AssignDuty;

/// One way of taking up an activity.
pub(crate) struct Offer<'r> {
    pub(crate) def: &'r ActivityDef,
    pub(crate) label: String,
    parameters: Vec<Parameter>,
}

impl<'r> Offer<'r> {
    fn plain(def: &'r ActivityDef) -> Self {
        Self { def, label: def.label().into(), parameters: Vec::new() }
    }

    pub(crate) fn with(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }

    fn variant(def: &'r ActivityDef, words: &str, parameter: Parameter) -> Self {
        Self { label: format!("{} {words}", def.label()), ..Self::plain(def).with(parameter) }
    }

    /// The activity itself, or for a craft each recipe.
    fn each(def: &'r ActivityDef, rules: &Ruleset) -> Vec<Self> {
        let recipes =
            rules.recipes.iter().map(|it| (it.id.as_str(), Parameter::Recipe(it.id.clone())));
        match def.crafts() {
            true => recipes.map(|(name, recipe)| Self::variant(def, name, recipe)).collect(),
            false => vec![Self::plain(def)],
        }
    }

    pub(crate) fn start(&self, worker: TokenRef) -> Start {
        let (activity, parameters) = (self.def.id.clone(), self.parameters.clone());
        Start { token: worker.name.clone(), activity, parameters }
    }

    /// Shifts count from 0 here.
    pub(crate) fn as_duty(&self, member: &Ident, shift: usize) -> AssignDuty {
        let (activity, parameters) = (self.def.id.clone(), self.parameters.clone());
        AssignDuty { token: member.clone(), shift: shift + 1, activity, parameters }
    }

    pub(crate) fn takes(&self, worker: TokenRef) -> Option<Turns> {
        let work = Activity::meant_by(worker, &self.def.id, &self.parameters).ok()?;
        Job::new(worker, &work).ok()?.time_left()
    }

    /// Whether a hex, as it is known, is one for this work.
    pub(crate) fn fits(&self, tile: Tile, rules: &Ruleset) -> bool {
        self.def.needs.iter().all(|need| match need {
            Need::HexTo(deed) => rules.terrain_after(tile, deed).is_some(),
            _ => tile.is_known(),
        })
    }
}

fn suited_to_map<'w>(worker: TokenRef<'w>) -> impl Iterator<Item = &'w ActivityDef> {
    let is_overland = worker.map().is_overland();
    let unsuited = if is_overland { Need::Local } else { Need::Overland };
    worker.rules().activities.iter().filter(move |def| {
        let is_elsewhere = def.needs.contains(&unsuited) || is_overland && def.is_placed();
        !(is_elsewhere || def.needs.contains(&Need::Route))
    })
}

/// Work that is done wherever the token stands. That which needs a subject comes last, without one.
pub(crate) fn work_in_place(worker: TokenRef) -> Vec<Offer> {
    let mut offers = Vec::new();
    for def in suited_to_map(worker).filter(|def| !def.is_placed()) {
        offers.extend(Offer::each(def, worker.rules()));
        if matches!(def.lasts, Some(Span::For(turns)) if turns < Turns::HOUR) && !def.needs_name() {
            offers.push(Offer::variant(def, "an hour", Parameter::For(Turns::HOUR)));
            offers.push(Offer::variant(def, "until dawn", Parameter::Until(Span::UntilDawn)));
        }
    }
    offers.sort_by_key(|offer| offer.def.needs_name());
    offers
}

/// Work that is done to a hex, whether or not it [fits](Offer::fits) this one.
pub(crate) fn work_at(worker: TokenRef, cell: Cell) -> Vec<Offer> {
    let placed = suited_to_map(worker).filter(|def| def.is_placed());
    placed.map(|def| Offer::plain(def).with(Parameter::At(cell))).collect()
}

/// What a member can do in a shift of the night.
pub(crate) fn duties(rules: &Ruleset) -> Vec<Offer<'_>> {
    let is_elsewhere = |need: &Need| matches!(need, Need::Local | Need::Route | Need::Light);
    let suits_camp = |def: &&ActivityDef| {
        !def.is_placed() && !def.needs_name() && !def.needs.iter().any(is_elsewhere)
    };
    rules.activities.iter().filter(suits_camp).flat_map(|def| Offer::each(def, rules)).collect()
}

/// Opening or closing the door on a hex, as it is known, each with its label.
pub(crate) fn door_deeds(token: TokenRef, at: Cell, tile: Tile) -> Vec<(&'static str, AnyCommand)> {
    let name = || token.name.clone();
    let deeds = [
        ("open", "Open the door", OpenDoor { token: name(), at }.into()),
        ("close", "Close the door", CloseDoor { token: name(), at }.into()),
    ];
    let fits = |deed: &str| token.rules().terrain_after(tile, &deed.into()).is_some();
    deeds.into_iter().filter(|it| fits(it.0)).map(|(_, label, command)| (label, command)).collect()
}

commands! {
    /// Replies with the work and the duties that the token could take up; or, for a hex, with the
    /// way there and what can be done to it.
    AskOptions: Owner(token), "options TOKEN [COL,ROW]" => options {
        token: Ident = token(),
        at: Option<Cell> = cell().optional(),
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Options {
    offers: Vec<OfferData>,
    /// For each shift of the night, if the token is in the party.
    duties: Vec<Vec<OfferData>>,
    /// To the hex, and to a hex beside it.
    way: Option<WayData>,
    way_beside: Option<WayData>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OfferData {
    label: String,
    image: Option<Image>,
    command: String,
    /// The activity, if it is one.
    activity: Option<Ident>,
    takes: Option<String>,
    /// Why the command would be refused now.
    refusal: Option<String>,
    /// The token has to walk beside the hex first.
    too_far: bool,
    /// The command is complete only with `name SUBJECT`.
    needs_subject: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WayData {
    path: Vec<Cell>,
    distance: String,
    /// Where walking takes time.
    turns: Option<u32>,
}

impl OfferData {
    fn new(label: &str, img: Option<&str>, command: AnyCommand) -> Self {
        let (label, image, command) =
            (label.into(), img.map(Image::of), command.words().to_string());
        let (activity, takes, refusal) = default();
        Self {
            label,
            image,
            command,
            activity,
            takes,
            refusal,
            too_far: false,
            needs_subject: false,
        }
    }

    fn of(offer: &Offer, command: AnyCommand) -> Self {
        let data = Self::new(&offer.label, offer.def.img.as_deref(), command);
        Self { activity: Some(offer.def.id.clone()), needs_subject: offer.def.needs_name(), ..data }
    }
}

fn options(AskOptions { token, at }: AskOptions, world: &World, issuer: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let refusal =
        |command: AnyCommand| plan(world, &command, issuer).err().map(|it| it.to_string());
    let work = |offer: &Offer, too_far: bool| {
        let start = || AnyCommand::from(offer.start(token));
        let is_whole = !too_far && !offer.def.needs_name();
        let (takes, refusal) = (offer.takes(token), is_whole.then(start).and_then(refusal));
        OfferData {
            takes: takes.map(|it| it.to_string()),
            refusal,
            too_far,
            ..OfferData::of(offer, start())
        }
    };
    let Some(at) = at else {
        let is_member = PartyRef::with(token).is_some();
        let duty =
            |offer: &Offer, shift| OfferData::of(offer, offer.as_duty(token.name, shift).into());
        let in_shift = |shift| duties(token.rules()).iter().map(|it| duty(it, shift)).collect();
        return answer(Options {
            offers: work_in_place(token).iter().map(|offer| work(offer, false)).collect(),
            duties: (0..SHIFTS).filter(|_| is_member).map(in_shift).collect(),
            ..default()
        });
    };
    token.check_local()?;
    token.check_standing()?;
    let (hex, view) = (token.map().grid.locate(at)?, View::new(world, issuer, token.map_id()));
    let (tile, distance) = (view.tiles.get(hex), token.hex().unsigned_distance_to(hex));
    let mut offers =
        Vec::from_iter(door_deeds(token, at, tile).into_iter().map(|(label, command)| {
            let (too_far, refusal) =
                (distance > 1, refusal(command.clone()).filter(|_| distance <= 1));
            OfferData { too_far, refusal, ..OfferData::new(label, Some("door-open"), command) }
        }));
    let fitting = work_at(token, at).into_iter().filter(|it| it.fits(tile, token.rules()));
    offers.extend(fitting.map(|offer| work(&offer, distance > offer.def.reach)));

    let budget = SearchBudget::default();
    let way_to = |ends: Vec<Hex>| {
        let Path { steps, cost } = view.way(token, ends, || !budget.spend())?;
        let turns = view.is_timed.then(|| cost.div_ceil(token.hexes_a_turn().max(1)));
        let distance = view.grid.scale.length(cost).to_string();
        Some(WayData { path: view.grid.cells(&steps), distance, turns })
    };
    let is_free = |side: &Hex| view.tokens_at(*side).next().is_none();
    let sides =
        view.known_beside(hex).filter(is_free).filter(|_| offers.iter().any(|it| it.too_far));
    answer(Options {
        way: way_to(vec![hex]),
        way_beside: way_to(sides.collect()),
        offers,
        ..default()
    })
}
