//! All that one seat is shown, as plain data: the reply of the command `view`, and what a player's
//! device is sent.
//!
//! Positions are columns and rows, and tokens go by the viewer's handles. No id of a token or a map
//! is in it, as those count what is hidden, and no name of a file.

pub(crate) mod map;
mod party;
mod sheet;

use bevy::prelude::*;
use map::MapData;
use party::PartyData;
use serde::Serialize;
use sheet::SheetData;
use xxhash_rust::xxh3::xxh3_64;

use super::common::Audience;
use super::{LogLine, TvView, View, builder, shown_maps};
use crate::format::is_picture;
use crate::game::real_dice::DiceRequest;
use crate::game::{Campaign, JourneyView};
use crate::rules::map::background::Background;
use crate::rules::time::TimeOfDay;
use crate::sim::activity::questions::Question;
use crate::sim::party::parties_of;
use crate::sim::prelude::*;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SeatView {
    /// None on the screen that all the players look at.
    seat: Option<String>,
    /// Whose view that screen has, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    whose: Option<String>,
    title: String,
    turn: Turn,
    day: i64,
    time: TimeOfDay,
    /// Each is empty if the game has no calendar.
    date: String,
    almanac: String,
    daylight: Light,
    /// The party's overland map, and each that one of the seat's tokens is on.
    maps: Vec<MapData>,
    /// Of the seat's own tokens.
    sheets: Vec<SheetData>,
    parties: Vec<PartyData>,
    questions: Vec<QuestionData>,
    /// The dice that the seat is asked for.
    roll: Option<DiceRequest>,
    log: Vec<LineData>,
    #[serde(skip)]
    pub(crate) art: Art,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct QuestionData {
    /// None if it is the party's.
    token: Option<Ident>,
    /// The name of the party that asks it.
    party: Option<Ident>,
    phrase: String,
    reasons: Vec<ReasonData>,
    /// What the answer `ignore` would no longer stop for.
    ignored: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ReasonData {
    cause: Cause,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LineData {
    turn: Turn,
    day: i64,
    time: TimeOfDay,
    text: String,
    /// The dice and the sums behind it.
    figures: Option<String>,
}

/// The name of an icon, or `picture:` and a number that stands for a file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Image(pub(crate) String);

impl Image {
    pub(crate) fn of(img: &str) -> Self {
        let stand_in = || format!("picture:{:012x}", xxh3_64(img.as_bytes()) >> 16);
        Self(if is_picture(img) { stand_in() } else { img.into() })
    }

    /// One that is laid anew is another picture to a device.
    pub(crate) fn of_background(background: &Background) -> Self {
        Self::of(&format!("{background:?}"))
    }
}

/// The files that a view shows whole, which are all that its device may fetch.
#[derive(Default)]
pub(crate) struct Art(pub(crate) Vec<String>);

impl Art {
    fn show(&mut self, img: &Option<String>) -> Option<Image> {
        self.0.extend(img.clone().filter(|img| is_picture(img)));
        img.as_deref().map(Image::of)
    }
}

fn journeys(world: &World, viewer: &Viewer) -> Vec<JourneyView> {
    parties_of(world, viewer).map(|party| JourneyView::of(party, viewer)).collect()
}

impl SeatView {
    pub(crate) fn new(world: &World, viewer: &Viewer) -> Self {
        let views = shown_maps(world, viewer).into_iter().map(|map| View::new(world, viewer, map));
        let (journey, questions) = (journeys(world, viewer), Question::open_for(world, viewer));
        let log = builder::latest(world, viewer);
        let mut view = Self::of(world, views.collect(), journey, questions, log);
        view.sheets =
            viewer.tokens(world).map(|it| SheetData::new(it, viewer, &mut view.art)).collect();
        Self { seat: Some(viewer.word(world)), roll: DiceRequest::of(world, viewer), ..view }
    }

    #[cfg_attr(not(feature = "serve"), allow(dead_code))]
    pub(crate) fn for_tv(world: &World) -> Self {
        let (tv, all) = (world.resource::<TvView>(), Audience::of(world));
        let (journey, questions, log) = match &tv.viewer(world) {
            Some(it) => {
                (journeys(world, it), Question::open_for(world, it), builder::latest(world, it))
            }
            None => (Vec::from_iter(all.journey()), all.questions(), all.log()),
        };
        let views = tv.views(world);
        Self { whose: Some(tv.label(world)), ..Self::of(world, views, journey, questions, log) }
    }

    fn of(
        world: &World,
        views: Vec<View>,
        journeys: Vec<JourneyView>,
        questions: Vec<Question>,
        log: Vec<LogLine>,
    ) -> Self {
        let (clock, daylight) = (world.resource::<Clock>(), &world.resource::<Rules>().daylight);
        let line = |LogLine { turn, text, figures }| {
            let then = clock.at(turn);
            let figures = Some(figures).filter(|it| !it.is_empty());
            LineData { turn, day: then.day_in(daylight), time: then.time_of_day(), text, figures }
        };
        let question = |Question { is_partys, token, phrase, reasons, .. }| {
            let ignored = Cause::in_words(&Vec::from_iter(reasons.iter().map(|it| it.cause)));
            let reasons =
                reasons.into_iter().map(|it| ReasonData { cause: it.cause, text: it.text });
            QuestionData {
                party: is_partys.then(|| token.clone()),
                token: (!is_partys).then_some(token),
                phrase,
                reasons: reasons.collect(),
                ignored,
            }
        };
        let (mut art, calendar) = (Art::default(), &world.resource::<Rules>().calendar);
        Self {
            seat: None,
            whose: None,
            roll: None,
            title: world.resource::<Campaign>().name.clone(),
            turn: clock.now(),
            day: clock.day_in(daylight),
            time: clock.time_of_day(),
            date: calendar.name_of(clock.day_in(daylight)),
            almanac: calendar.almanac(clock.day_in(daylight)),
            daylight: clock.light(world.resource::<Rules>(), Ambient::Daylight, false),
            maps: views.iter().map(|view| MapData::new(world, view, &mut art)).collect(),
            sheets: Vec::new(),
            parties: journeys.into_iter().map(|journey| PartyData::new(world, journey)).collect(),
            questions: questions.into_iter().map(question).collect(),
            log: log.into_iter().map(line).collect(),
            art,
        }
    }
}
