//! How large a game can be. Files and commands are held to the same numbers, so that whatever can
//! be played can be saved and loaded.

/// The most that there can be of something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub(crate) max: usize,
    of: &'static str,
}

impl Limit {
    pub(crate) const MAPS: Self = Self { max: 1_000, of: "maps in a game" };
    pub(crate) const MAP_SIDE: Self = Self { max: 4_000, of: "hexes along a map's side" };
    pub(crate) const LIGHTS: Self = Self { max: 10_000, of: "lights on a map" };
    pub(crate) const SITES: Self = Self { max: 10_000, of: "sites on a map" };
    pub(crate) const RUMOURS: Self = Self { max: 2_000, of: "rumours on a map" };
    pub(crate) const BANDS: Self = Self { max: 2_000, of: "bands on a map" };
    pub(crate) const PARTIES: Self = Self { max: 200, of: "parties in a game" };
    pub(crate) const CALENDAR: Self = Self { max: 100, of: "months, weekdays, seasons or moons" };
    pub(crate) const KEY_FILES: Self = Self { max: 50_000, of: "files in a key's folder" };
    pub(crate) const ZONE_HEXES: Self = Self { max: 16_000_000, of: "hexes in a map's zones" };
    pub(crate) const WAY_HEXES: Self =
        Self { max: 1_000_000, of: "hexes in a map's roads, or its rivers" };
    pub(crate) const TOKENS: Self = Self { max: 20_000, of: "tokens in a game" };
    pub(crate) const EFFECTS: Self = Self { max: 1_000, of: "effects on a token" };
    pub(crate) const CHANGES: Self = Self { max: 100, of: "changes in an effect" };
    pub(crate) const ENTRIES: Self = Self { max: 2_000, of: "entries in one list of the rules" };
    pub(crate) const CREATURES: Self = Self { max: 50_000, of: "creatures in the rules" };
    pub(crate) const WAYPOINTS: Self = Self { max: 50, of: "waypoints in a route" };
    pub(crate) const ROUTE: Self = Self { max: 5_000, of: "hexes in a route" };
    pub(crate) const WALK: Self = Self { max: 1_000, of: "hexes in one move" };
    pub(crate) const PINS: Self = Self { max: 200, of: "notes of one player on a map" };
    pub(crate) const PIN_TEXT: Self = Self { max: 500, of: "characters in a player's note" };
    pub(crate) const NAME: Self = Self { max: 1_000, of: "bytes in a name" };
    pub(crate) const JOURNEY_DAYS: Self = Self { max: 10_000, of: "days in one travel command" };
    pub(crate) const BRUSHED_HEXES: Self = Self { max: 1_000_000, of: "hexes under a brush" };
    pub(crate) const WILDERNESS: Self = Self { max: 1_000_000, of: "hexes in a generated map" };
    pub(crate) const COMMAND: Self = Self { max: 100_000, of: "bytes in a command" };
    pub(crate) const DEFINITION: Self = Self { max: 32_000_000, of: "bytes in a definition" };

    pub(crate) fn check(self, count: usize) -> Result<(), String> {
        if count <= self.max {
            return Ok(());
        }
        Err(format!("there can be {} {} at most, not {count}", self.max, self.of))
    }
}
