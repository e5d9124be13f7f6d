// Made from the Rust types by the test in src/serve/protocol.rs.
export type BadgeData = { name: Ident, image: Image | null, };
export type BlockData = { terrains: Array<Ident>,
/**
 * A place among those terrains (0-9, a-z, A-Z, + and /), or a dot if it is unexplored.
 */
hexes: string,
/**
 * The light on a hex in view (b bright, d dim, k dark, m magical darkness), or else a dot.
 * Dots at the end are left off.
 */
light: string, };
export type Cause = "hurt" | "foe_noticed" | "foe_near" | "alarm" | "weather" | "encounter" | "found" | "discovery" | "signs" | "event" | "supplies" | "obstacle";
export type Cell = [number, number];
export type Colour = string;
export type DayData = { day: number, hexes: number, lost: boolean, weather: Array<WeatherData>, narration: string, };
export type DiceRequest = { purpose: string, about: string,
/**
 * The sides of each die.
 */
dice: Array<number>,
/**
 * The player whose roll it is, unless it is the GM's.
 */
player: Ident | null, };
export type Disposition = "Friendly" | "Neutral" | "Hostile";
export type Feet = number;
export type Forecast = {
/**
 * The length of the route.
 */
hexes: number,
/**
 * How many trips were simulated at each pace.
 */
trips: number,
/**
 * In the ruleset's order.
 */
paces: Array<PaceForecast>, };
export type FoundData = { at: Cell, title: string, text: Array<Paragraph>, };
export type GroundData = { terrains: Array<TerrainData>,
/**
 * Those with a known hex, by their top left position.
 */
blocks: { [key in string]: BlockData },
/**
 * The sides that each leaves a hex by, as digits: clockwise from 0 in the north or north-east.
 */
roads: { [key in string]: string }, rivers: { [key in string]: string }, zones: { [key in string]: Array<Ident> }, };
export type Handle = number;
export type HitPoints = { left: number, most: number, };
export type Ident = string;
export type Image = string;
export type ItemData = { item: Ident, image: Image | null, count: number, unit: string, usable: boolean, };
export type JournalDay = {
/**
 * Empty if the game has no calendar.
 */
date: string,
/**
 * What its card says; empty on a day that was not part of a journey.
 */
summary: string, weather: Array<string>, lines: Array<JournalLine>, };
export type JournalLine = { time: TimeOfDay, text: string, };
export type JournalPages = {
/**
 * The first day that was looked at. Those on which nothing happened are left out.
 */
from: number, days: Array<[number, JournalDay]>, };
export type JourneyTotals = { days: number, hexes: number, days_lost: number, encounters: number, };
export type Light = "Bright" | "Dim" | "Dark" | "MagicalDark";
export type LineData = { turn: Turn, day: number, time: TimeOfDay, text: string,
/**
 * The dice and the sums behind it.
 */
figures: string | null, };
export type MapData = { name: Ident, columns: number, rows: number, pointy: boolean, overland: boolean, timed: boolean,
/**
 * The size of a hex, in words.
 */
scale: string,
/**
 * If its hexes go by numbers such as 0412: that of the top left one, and the digits of each half.
 */
numbers: [Cell, number] | null,
/**
 * It lies under the known hexes, and is fetched by the block.
 */
picture: Image | null, ground: GroundData,
/**
 * Unexplored hexes that show as magical darkness.
 */
murk: Array<Cell>, lights: Array<PlaceData>,
/**
 * Sites, and with no icon labels.
 */
marks: Array<PlaceData>,
/**
 * The entries of the key that have been found, with their texts.
 */
found: Array<FoundData>,
/**
 * The GM's own.
 */
notes: Array<PlaceData>, pins: Array<PinData>, tokens: Array<TokenData>, };
export type MemberView = { name: Ident, is_standing: boolean,
/**
 * Its modifier to navigation checks.
 */
navigation: number,
/**
 * Its activity in each shift of the night.
 */
duties: [Ident | null, Ident | null, Ident | null],
/**
 * These two are only for whoever plays it.
 */
hit_points: HitPoints | null, exhaustion: number | null, };
export type Mode = "halted" | "travelling" | "camping";
export type Mood = "calm" | "investigating" | "chasing" | "searching" | "giving_up" | "fleeing";
export type OfferData = { label: string, image: Image | null, command: string,
/**
 * The activity, if it is one.
 */
activity: Ident | null, takes: string | null,
/**
 * Why the command would be refused now.
 */
refusal: string | null,
/**
 * The token has to walk beside the hex first.
 */
too_far: boolean,
/**
 * The command is complete only with `name SUBJECT`.
 */
needs_subject: boolean, };
export type Options = { offers: Array<OfferData>,
/**
 * For each shift of the night, if the token is in the party.
 */
duties: Array<Array<OfferData>>,
/**
 * To the hex, and to a hex beside it.
 */
way: WayData | null, way_beside: WayData | null, };
export type OrderData = { "kind": "go", to: Cell, } | { "kind": "attack", target: Handle | null, } | { "kind": "leave" };
export type PaceData = { id: string, about: string, };
export type PaceForecast = {
/**
 * The pace's id.
 */
pace: string,
/**
 * Half of all trips take this many days or fewer.
 */
median_days: number,
/**
 * Eight trips in ten take from the first of these to the second.
 */
days_range: [number, number],
/**
 * The share of trips that fail a navigation check at least once.
 */
lost_chance: number,
/**
 * The mean number of encounters, the last day's night included.
 */
encounters: number,
/**
 * The rations that nine trips in ten get by on, with what they forage.
 */
food: number,
/**
 * The share of trips that never arrive, as all die or it is given up. They count as the longest.
 */
endless: number,
/**
 * How many trips took 0 days, 1 day, and so on.
 */
trips_by_days: Array<number>, };
export type Paragraph = {
/**
 * The bullet or number of a list's item.
 */
bullet: string | null, spans: Array<Span>, };
export type PartyData = { name: Ident,
/**
 * What the seat's commands must say after `with` to mean it.
 */
with: Ident | null,
/**
 * The other parties in its hex.
 */
company: Array<Ident>,
/**
 * What it can do about those whom it has met: the word after `parley`, and a label.
 */
parley: Array<[string, string]>,
/**
 * It knows of tracks here.
 */
tracks: boolean, map: Ident, mode: Mode, marching: boolean, believed: Cell, lost: boolean,
/**
 * For the GM, and at the end of the game.
 */
truth?: TruthData, navigator: Ident | null, members: Array<MemberView>, pace: string, paces: Array<PaceData>, speed: string,
/**
 * How far it gets in open country, such as `24 miles a day`.
 */
daily: string,
/**
 * What it carries and what holds it back, in a few sentences.
 */
load: Array<string>,
/**
 * The rules have a check for getting lost, and the navigator's skill counts in it.
 */
navigates: boolean, fire: boolean,
/**
 * When each shift of the night begins.
 */
shifts: [TimeOfDay, TimeOfDay, TimeOfDay],
/**
 * None if they are not counted.
 */
supplies: SuppliesData | null, weather: WeatherData | null, waypoints: Array<Cell>, route: Array<Cell>, trail: Array<Cell>,
/**
 * The local map that it is on.
 */
visit: VisitReport | null,
/**
 * Those here that can be entered.
 */
sites: Array<string>,
/**
 * The settlement that it has stopped in.
 */
town: TownView | null,
/**
 * Oldest first.
 */
rumours: Array<Array<Paragraph>>, quest: QuestView,
/**
 * Only while the end of the game is being read.
 */
totals: JourneyTotals | null, days: Array<DayData>, };
export type PartyWay = { speed: string,
/**
 * Such as `on foot`.
 */
phrase: string, route: Array<Cell>, distance: string, };
export type Pattern = "Plain" | "Flagstones" | "Grass" | "Dirt" | "Water" | "Bushes" | "Tree" | "Stones" | "Boulders" | "Wall" | "CrackedWall" | "Pillar" | "Door" | "LockedDoor" | "OpenDoor" | "Carcass" | "Bones" | "Beach" | "Meadow" | "Forest" | "Jungle" | "Marsh" | "Hills" | "Mountains" | "Peaks" | "Dunes" | "Snow" | "Waves" | "Blank";
export type PinData = { at: Cell, text: string,
/**
 * None for the GM.
 */
by: Ident | null, shared: boolean, };
export type PingData = { by: string, map: Ident, at: Cell, };
export type PlaceData = { at: Cell, name: string, icon: Image | null, };
export type ProposalData = { number: number, by: Ident, text: string,
/**
 * By this seat.
 */
agreed: boolean,
/**
 * If it names nobody, the GM is waited for.
 */
waiting_for: Array<Ident>, route: Array<Cell>,
/**
 * The command that replies with the odds of that route.
 */
forecast: string | null,
/**
 * If it names one.
 */
pace: string | null, };
export type QuestEnding = { is_won: boolean, text: string, turn: Turn,
/**
 * The players have read it, and play on.
 */
is_read: boolean, };
export type QuestView = {
/**
 * A player has those that are met, and the next.
 */
goals: Array<string>, goals_met: number, ending: QuestEnding | null, };
export type QuestionData = {
/**
 * None if it is the party's.
 */
token: Ident | null,
/**
 * The name of the party that asks it.
 */
party: Ident | null, phrase: string, reasons: Array<ReasonData>,
/**
 * What the answer `ignore` would no longer stop for.
 */
ignored: string, };
export type ReasonData = { cause: Cause, text: string, };
export type SeatView = {
/**
 * None on the screen that all the players look at.
 */
seat: string | null,
/**
 * Whose view that screen has, in words.
 */
whose?: string, title: string, turn: Turn, day: number, time: TimeOfDay,
/**
 * Each is empty if the game has no calendar.
 */
date: string, almanac: string, daylight: Light,
/**
 * The party's overland map, and each that one of the seat's tokens is on.
 */
maps: Array<MapData>,
/**
 * Of the seat's own tokens.
 */
sheets: Array<SheetData>, parties: Array<PartyData>, questions: Array<QuestionData>,
/**
 * The dice that the seat is asked for.
 */
roll: DiceRequest | null, log: Array<LineData>, };
export type SeenData = { handle: Handle, name: Ident, disposition: Disposition, elevation: Feet, own: boolean, down: boolean, health: number | null, mood: Mood, badges: Array<BadgeData>, order: OrderData | null, };
export type ServerMessage = { view: SeatView, table: TableView, } | { patch: unknown, } | { id: number, reply: { ok: boolean, error?: string, proposal?: number }, } | { ping: PingData, } | { notice: string, } | { beat: boolean, } | { error: string, };
export type SheetData = { name: Ident, image: Image | null, map: Ident, at: Cell, down: boolean, hit_points: HitPoints | null, armour: number, passive_perception: number, senses: Array<TraitData>, effects: Array<TraitData>, pack: Array<ItemData>, work: WorkData | null,
/**
 * Work that is set aside, oldest first.
 */
backlog: Array<WorkData>, };
export type Span = { text: string, bold: boolean, italic: boolean, };
export type SuppliesData = { food: number, food_days: number, water: number, water_days: number, };
export type TableView = { paused: boolean,
/**
 * The clock is moving by itself.
 */
running: boolean,
/**
 * It would be, but for a question.
 */
held: boolean,
/**
 * The GM is looking at a roll.
 */
with_gm: boolean,
/**
 * Someone is to roll.
 */
rolling: boolean, proposals: Array<ProposalData>, };
export type TerrainData = { name: Ident, colour: Colour, pattern: Pattern, };
export type TimeOfDay = string;
export type TokenData = { at: Cell, image: Image | null,
/**
 * None if it is only sensed.
 */
seen: SeenData | null, };
export type TownView = { name: string, money: Ident | null, wares: Array<WareView>, has_gossiped: boolean, is_settlement: boolean, };
export type TraitData = { name: Ident, image: Image | null, detail: string | null, works: boolean, };
export type TruthData = { at: Cell, trail: Array<Cell>, };
export type Turn = number;
export type VisitReport = { name: string, noticed: boolean | null, was_noticed: boolean | null, why: Array<string>, beset: boolean, };
export type WareView = { item: Ident, price: number,
/**
 * What the settlement pays for one.
 */
offer: number, };
export type WayData = { path: Array<Cell>, distance: string,
/**
 * Where walking takes time.
 */
turns: number | null, };
export type Ways = {
/**
 * The one to suggest comes first: the party's own, unless its map shows a quicker.
 */
ways: Array<PartyWay>, };
export type WeatherData = { label: string, icon: string, };
export type WorkData = { text: string, image: Image | null, percent: number | null, time_left: string | null, stalled: string | null,
/**
 * It is the token's part in the party's travel.
 */
journey: boolean, };
