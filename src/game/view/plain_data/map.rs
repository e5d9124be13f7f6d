//! One map as plain data. Its ground is cut into blocks, so that a step changes little of it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use itertools::Itertools;
use serde::Serialize;

use super::{Art, Image};
use crate::game::{Badge, Identity, TokenView, View};
use crate::rules::acquaintance::Handle;
use crate::rules::creature::Mood;
use crate::rules::journey::compass;
use crate::rules::map::{Colour, Links, Pattern, Pin};
use crate::rules::prose::{Paragraph, paragraphs};
use crate::sim::prelude::*;

/// The columns, and the rows, of a block.
pub(crate) const BLOCK_SIDE: i32 = 8;
const BLOCK_AREA: usize = (BLOCK_SIDE * BLOCK_SIDE) as usize;
const DIGITS: &[u8; BLOCK_AREA] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/";
const NOTHING: u8 = b'.';

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MapData {
    name: Ident,
    columns: u16,
    rows: u16,
    pointy: bool,
    overland: bool,
    timed: bool,
    /// The size of a hex, in words.
    scale: String,
    /// If its hexes go by numbers such as 0412: that of the top left one, and the digits of each half.
    numbers: Option<(Cell, usize)>,
    /// It lies under the known hexes, and is fetched by the block.
    picture: Option<Image>,
    ground: GroundData,
    /// Unexplored hexes that show as magical darkness.
    murk: Vec<Cell>,
    lights: Vec<PlaceData>,
    /// Sites, and with no icon labels.
    marks: Vec<PlaceData>,
    /// The entries of the key that have been found, with their texts.
    found: Vec<FoundData>,
    /// The GM's own.
    notes: Vec<PlaceData>,
    pins: Vec<PinData>,
    tokens: Vec<TokenData>,
}

/// Its keys are `COL,ROW`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GroundData {
    terrains: Vec<TerrainData>,
    /// Those with a known hex, by their top left position.
    blocks: BTreeMap<String, BlockData>,
    /// The sides that each leaves a hex by, as digits: clockwise from 0 in the north or north-east.
    roads: BTreeMap<String, String>,
    rivers: BTreeMap<String, String>,
    zones: BTreeMap<String, Vec<Ident>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TerrainData {
    name: Ident,
    colour: Colour,
    pattern: Pattern,
}

/// Its texts have a character for each hex, row by row.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BlockData {
    terrains: Vec<Ident>,
    /// A place among those terrains (0-9, a-z, A-Z, + and /), or a dot if it is unexplored.
    hexes: String,
    /// The light on a hex in view (b bright, d dim, k dark, m magical darkness), or else a dot.
    /// Dots at the end are left off.
    light: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlaceData {
    at: Cell,
    name: String,
    icon: Option<Image>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FoundData {
    at: Cell,
    title: String,
    text: Vec<Paragraph>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PinData {
    at: Cell,
    text: String,
    /// None for the GM.
    by: Option<Ident>,
    shared: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TokenData {
    at: Cell,
    image: Option<Image>,
    /// None if it is only sensed.
    seen: Option<SeenData>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeenData {
    handle: Handle,
    name: Ident,
    disposition: Disposition,
    elevation: Feet,
    own: bool,
    down: bool,
    health: Option<u8>,
    mood: Mood,
    badges: Vec<BadgeData>,
    order: Option<OrderData>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(skip))]
    gm_hidden: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BadgeData {
    name: Ident,
    image: Option<Image>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind")]
enum OrderData {
    Go {
        to: Cell,
    },
    /// With its target, if that is seen.
    Attack {
        target: Option<Handle>,
    },
    Leave,
}

impl MapData {
    pub(super) fn new(world: &World, view: &View, art: &mut Art) -> Self {
        let (grid, cell) = (view.grid, |hex| view.grid.cell(hex));
        let place = |hex, name: &str, icon| PlaceData { at: cell(hex), name: name.into(), icon };
        let pin = |Pin { hex, text, author, is_shared }| PinData {
            at: cell(hex),
            text,
            by: author,
            shared: is_shared,
        };
        let mut tokens = Vec::from_iter(view.tokens.iter().map(|it| TokenData::new(it, view, art)));
        tokens.sort_by_key(|token| (token.seen.is_none(), token.seen.as_ref().map(|it| it.handle)));
        Self {
            name: world.resource::<Maps>().get(view.map).id.clone(),
            columns: grid.width,
            rows: grid.height,
            pointy: grid.orientation == Orientation::Pointy,
            overland: grid.scale.is_overland(),
            timed: view.is_timed,
            scale: grid.scale.length(1).to_string(),
            numbers: view.numbers.are_in_use.then_some((view.numbers.first, view.numbers.digits)),
            picture: view.background.as_ref().map(Image::of_background),
            ground: GroundData::new(view, world.resource::<Rules>()),
            murk: view.murk.iter().map(cell).collect(),
            lights: view.lamps.iter().map(|(hex, name)| place(*hex, name.as_str(), None)).collect(),
            marks: view
                .marks
                .iter()
                .map(|it| place(it.hex, &it.name, art.show(&it.icon)))
                .collect(),
            found: view
                .found
                .iter()
                .map(|it| FoundData {
                    at: cell(it.hex),
                    title: it.title.clone(),
                    text: paragraphs(&it.text),
                })
                .collect(),
            notes: view.all_notes().map(|(hex, text)| place(hex, text, None)).collect(),
            pins: view.pins.iter().cloned().map(pin).collect(),
            tokens,
        }
    }
}

impl GroundData {
    fn new(view: &View, rules: &Ruleset) -> Self {
        let known = view.tiles.iter().filter(|(_, tile)| tile.is_known());
        let corner = |Cell { col, row }| (col - col % BLOCK_SIDE, row - row % BLOCK_SIDE);
        let cells = known.map(|(hex, _)| view.grid.cell(hex)).filter(|it| view.grid.holds(*it, 0));
        let mut ground = Self::default();
        for corner in cells.map(corner).dedup().sorted_unstable().dedup() {
            ground.add_block(corner.into(), view, rules);
        }
        ground.terrains.sort_by(|a, b| a.name.as_str().cmp(b.name.as_str()));
        ground
    }

    fn add_block(&mut self, corner: Cell, view: &View, rules: &Ruleset) {
        let (mut terrains, mut hexes) = (Vec::<Ident>::new(), [NOTHING; BLOCK_AREA]);
        let mut light = hexes;
        for (slot, (down, across)) in (0..BLOCK_SIDE).cartesian_product(0..BLOCK_SIDE).enumerate() {
            let cell = Cell { col: corner.col + across, row: corner.row + down };
            let Some(hex) = view.grid.hex(cell) else { continue };
            let tile = view.tiles.get(hex);
            let Some(terrain) = rules.terrain_of(tile) else { continue };
            let (name, colour, pattern) = (&terrain.id, terrain.colour, terrain.pattern);
            hexes[slot] = DIGITS[terrains.iter().position(|it| it == name).unwrap_or_else(|| {
                if self.terrains.iter().all(|it| it.name != *name) {
                    self.terrains.push(TerrainData { name: name.clone(), colour, pattern });
                }
                terrains.push(name.clone());
                terrains.len() - 1
            })];
            if view.fog(hex) == FogState::InView {
                light[slot] = match view.light(hex, rules) {
                    Light::Bright => b'b',
                    Light::Dim => b'd',
                    Light::Dark => b'k',
                    Light::MagicalDark => b'm',
                };
            }
            add_way(&mut self.roads, cell, tile.road, view.grid);
            add_way(&mut self.rivers, cell, tile.river, view.grid);
            let zones =
                Vec::from_iter(rules.zones_of(tile).of(&rules.zones).map(|it| it.id.clone()));
            self.zones.extend((!zones.is_empty()).then(|| (cell.to_string(), zones)));
        }
        let text = |bytes: [u8; BLOCK_AREA]| String::from_iter(bytes.map(char::from));
        let light = text(light).trim_end_matches(char::from(NOTHING)).to_owned();
        self.blocks.insert(corner.to_string(), BlockData { terrains, hexes: text(hexes), light });
    }
}

fn add_way(ways: &mut BTreeMap<String, String>, cell: Cell, links: Links, grid: Grid) {
    if !links.is_empty() {
        let mut sides = compass(grid.orientation).into_iter().positions(|step| links.runs(step));
        ways.insert(cell.to_string(), sides.join(""));
    }
}

impl TokenData {
    fn new(token: &TokenView, view: &View, art: &mut Art) -> Self {
        let order = |order| match order {
            Order::Go(hex) => OrderData::Go { to: view.grid.cell(hex) },
            Order::Attack(target) => OrderData::Attack {
                target: target.and_then(|id| view.token(id)).map(|(_, it)| it.handle),
            },
            Order::Leave => OrderData::Leave,
        };
        let (at, image) = (view.grid.cell(token.hex), art.show(&token.image));
        let mut badge = |it: &Badge| BadgeData { name: it.name.clone(), image: art.show(&it.img) };
        let seen = |it: &Identity| SeenData {
            handle: it.handle,
            name: it.name.clone(),
            disposition: it.disposition,
            elevation: it.elevation,
            own: it.is_own,
            down: it.is_down,
            health: it.health,
            mood: it.mood,
            badges: it.badges.iter().map(&mut badge).collect(),
            order: it.order.map(order),
            gm_hidden: it.is_gm_hidden,
        };
        Self { at, image, seen: token.identity.as_ref().map(seen) }
    }
}
