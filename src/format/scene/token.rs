//! A token as a scene has it, read and written.

use std::collections::HashMap;

use super::file::is_for_encounter;
use crate::format::is_picture;
use crate::format::prelude::*;
use crate::format::ruleset::check_effect;
use crate::rules::creature::Mind;
use crate::rules::effect::Meaning;
use crate::rules::inventory::{Inventory, Stack};
use crate::rules::sight::Memory;
use crate::rules::token::SightSwitches;
use crate::sim::prelude::*;
use crate::sim::tokens::{Portrait, Speed, UnknownAs};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::format) struct TokenFile {
    pub(crate) name: Ident,
    pub(crate) at: Cell,
    pub(crate) map: Option<Ident>,
    pub(crate) img: Option<String>,
    #[serde(default)]
    pub(crate) unknown_as: String,
    pub(crate) owner: Option<Ident>,
    pub(crate) vision: Option<bool>,
    #[serde(default)]
    pub(crate) elevation: Feet,
    pub(crate) speed: Option<Speed>,
    /// Gives it whatever it does not state itself.
    pub(crate) creature: Option<Ident>,
    pub(crate) behaviour: Option<Ident>,
    #[serde(default)]
    pub(crate) patrol: Vec<Cell>,
    #[serde(default)]
    pub(crate) disposition: Disposition,
    #[serde(default)]
    pub(crate) gm_hidden: bool,
    #[serde(default)]
    pub(crate) force_visible: bool,
    #[serde(default)]
    pub(crate) use_stealth_passive: bool,
    #[serde(default)]
    pub(crate) stats: Stats,
    /// Names of the ruleset's ready effects.
    #[serde(default)]
    pub(crate) ready: Vec<Ident>,
    #[serde(default)]
    pub(crate) effects: Vec<EffectDef>,
    #[serde(default)]
    pub(crate) inventory: Vec<Stack>,
}

/// What one token's fields refer to, and where their faults go.
struct Context<'a> {
    rules: &'a Ruleset,
    maps: &'a Maps,
    folder: &'a Folder,
    /// The turn on which its effects begin.
    now: Turn,
    spot: FieldPath,
    findings: &'a mut Findings,
}

/// Adds the tokens of a scene or a patch to a game. None if there are too many.
pub(super) fn add_all(
    written: Vec<TokenFile>,
    game: &mut State,
    folder: &Folder,
    findings: &mut Findings,
) -> Option<()> {
    let count = game.tokens.len() + written.len();
    findings.accept(FieldPath::top("tokens"), Limit::TOKENS.check(count))?;
    let mut names: HashMap<_, _> =
        game.tokens.iter().map(|it| it.token.name.key()).zip(0..).collect();
    // A scene that has just been read has not counted its tokens yet.
    let after_last = game.tokens.iter().map(|it| it.token.id.0 + 1).max().unwrap_or(0);
    let ids = (game.next_token.0.max(after_last)..).map(TokenId);
    let (rules, maps, now) = (&*game.rules, &game.maps, game.clock.now());
    for ((at, token), id) in written.into_iter().enumerate().zip(ids) {
        let (spot, name) = (FieldPath::top("tokens").at(at), &token.name);
        if name.is_empty() {
            let why = format!("the name \"{name}\" needs a letter or a digit");
            findings.error(spot.at("name"), why);
        } else if let Some(other) = names.insert(name.key(), game.tokens.len()) {
            let other = &game.tokens[other].token.name;
            let why = format!("duplicate name \"{name}\": there is already a token \"{other}\"");
            findings.error(spot.at("name"), why);
        }
        let mut context = Context { rules, maps, folder, now, spot, findings };
        game.tokens.push(token.build(id, &mut context));
    }
    Some(())
}

/// Spares a crowd on large local maps from saving what they have in view at the start.
pub(super) fn imply_memories(State { tokens, maps, .. }: &mut State) {
    const CROWD: usize = 128;
    const LARGE: u32 = 256 * 256;
    let is_on_large_map = |token: &&mut TokenState| {
        let Grid { width, height, scale, .. } = maps.get(token.position.map).grid;
        !scale.is_overland() && u32::from(width) * u32::from(height) > LARGE
    };
    let crowd = Vec::from_iter(tokens.iter_mut().filter(is_on_large_map));
    if crowd.len() >= CROWD {
        // A party's members have been given its chart.
        let blank = crowd.into_iter().filter(|token| token.memory.is_empty());
        blank.for_each(|token| token.memory = Memory::IMPLIED);
    }
}

/// The place in the list of the token with this name.
pub(super) fn find(tokens: &[TokenState], name: &Ident) -> Result<usize, String> {
    tokens.iter().position(|state| state.token.name == *name).ok_or_else(|| {
        let hint =
            did_you_mean(name.as_str(), tokens.iter().map(|state| state.token.name.as_str()));
        format!("there is no token \"{name}\"{hint}")
    })
}

impl TokenFile {
    fn build(mut self, id: TokenId, context: &mut Context) -> TokenState {
        let rules = context.rules;
        if let Some(name) = &self.creature
            && let Some(kind) =
                context.accept("creature", names::find(&rules.creatures, "creature", name))
        {
            self.take_after(kind);
        }
        let position = self.position(context).unwrap_or_default();
        let mind = self.mind(context, position);
        let effects = self.effects(context);
        let inventory = self.inventory(context);
        context.check_picture(self.img.as_deref(), context.spot.at("img"));
        let (owner, disposition) = (self.owner.filter(|owner| !owner.is_empty()), self.disposition);
        let vision = self.vision.unwrap_or(true);
        let Self { gm_hidden, force_visible, use_stealth_passive, .. } = self;
        TokenState {
            position,
            side: Side { owner, disposition },
            switches: SightSwitches { vision, gm_hidden, force_visible, use_stealth_passive },
            speed: self.speed.unwrap_or_default(),
            mind,

            portrait: Portrait(self.img),
            unknown_as: UnknownAs(self.unknown_as),
            stats: self.stats,
            effects,
            inventory,
            ..TokenState::new(Token { id, name: self.name })
        }
    }

    fn position(&self, context: &mut Context) -> Option<Position> {
        let (maps, wanted) = (context.maps, self.map.as_ref());
        if let Some(name) = wanted.filter(|_| !maps.0.is_empty()) {
            context.accept("map", names::find(&maps.0, "map", name))?;
        }
        let (id, map) = maps.iter().find(|(_, map)| wanted.is_none_or(|name| *name == map.id))?;
        // A map with no hexes has been reported already.
        let grid = Some(map.grid).filter(|grid| grid.width > 0)?;
        let hex = context.accept("at", grid.locate(self.at))?;
        let terrain = context.rules.terrain_of(map.tiles.get(hex));
        if let Some(wall) = terrain.filter(|terrain| terrain.solid && terrain.blocks_sight) {
            let why = format!("{} is inside a {}", self.at, wall.id);
            context.findings.warn(context.spot.at("at"), why);
        }
        Some(Position { map: id, hex, elevation: self.elevation })
    }

    fn take_after(&mut self, kind: &Creature) {
        self.img = self.img.take().or(kind.img.clone());
        if self.unknown_as.is_empty() {
            self.unknown_as.clone_from(&kind.unknown_as);
        }
        self.behaviour = self.behaviour.take().or(kind.behaviour.clone());
        self.speed = self.speed.or(kind.speed.map(Speed));
        self.elevation = if self.elevation == Feet(0) { kind.elevation } else { self.elevation };
        // A sturdier one of its kind would otherwise be cut down to the usual maximum.
        let max_hp = StatPath::max_hp();
        let hp = self.stats.get(&StatPath::hp()).filter(|_| self.stats.get(&max_hp).is_none());
        if let Some((hp, most)) = hp.zip(kind.stats.get(&max_hp)) {
            self.stats.set(max_hp, hp.max(most));
        }
        for (path, value) in kind.stats.iter() {
            self.stats.set(path.clone(), self.stats.get(path).unwrap_or(value));
        }
        self.ready.extend_from_slice(&kind.ready);
        self.effects.extend_from_slice(&kind.effects);
    }

    fn mind(&self, context: &mut Context, position: Position) -> Option<Mind> {
        let Context { rules, maps, spot, findings, .. } = context;
        if self.behaviour.is_none() && !self.patrol.is_empty() {
            findings.error(spot.at("patrol"), "a patrol needs a behaviour");
        }
        let behaviour = names::find(&rules.behaviours, "behaviour", self.behaviour.as_ref()?);
        let id = findings.accept(spot.at("behaviour"), behaviour)?.id.clone();
        let grid = maps.get(position.map).grid;
        let locate = |(at, &cell)| findings.accept(spot.at("patrol").at(at), grid.locate(cell));
        let patrol = self.patrol.iter().enumerate().filter_map(locate);
        Some(Mind::new(id, position.hex, patrol.collect(), &self.stats))
    }

    fn inventory(&self, Context { rules, spot, findings, .. }: &mut Context) -> Inventory {
        let (mut inventory, spot) = (Inventory::default(), spot.at("inventory"));
        for (at, stack) in self.inventory.iter().enumerate() {
            if let Some(item) = findings.accept(spot.at(at), rules.item(&stack.item)) {
                inventory.add(&item.id, stack.count);
            }
        }
        inventory
    }

    fn effects(&self, context: &mut Context) -> ActiveEffects {
        let rules = context.rules;
        let count = self.ready.len() + self.effects.len();
        let longest = self.effects.iter().map(|effect| effect.changes.len()).max().unwrap_or(0);
        let size = Limit::EFFECTS.check(count).and(Limit::CHANGES.check(longest));
        if context.accept("effects", size).is_none() {
            return ActiveEffects::default();
        }
        let ready = self.ready.iter().enumerate().filter_map(|(at, name)| {
            context.findings.accept(context.spot.at("ready").at(at), rules.ready_effect(name))
        });
        let all = ready.chain(&self.effects);
        let effects = ActiveEffects(all.map(|effect| effect.starting(context.now)).collect());
        let stats = rules.live_stats(&self.stats, &effects);
        let health = stats.get(&StatPath::hp()).zip(stats.get(&StatPath::max_hp()));
        if let Some((hp, most)) = health.filter(|(hp, most)| hp > most) {
            let why = format!("hp is {hp}, and starts at its max_hp of {most}");
            context.findings.warn(context.spot.at("stats"), why);
        }
        for (at, effect) in self.effects.iter().enumerate() {
            let spot = context.spot.at("effects").at(at);
            check_effect(effect, rules, Some(&stats), &spot, context.findings);
            context.check_picture(effect.img.as_deref(), spot.at("img"));
            for (at, change) in effect.changes.iter().enumerate() {
                if let Meaning::TargetImage(img) | Meaning::SourceImage(img) = change.meaning() {
                    context.check_picture(Some(img), spot.at("changes").at(at));
                }
            }
        }
        effects
    }

    /// Its work, its fog and what it believes belong to a save, and are left out. So is a creature
    /// that has come with an encounter.
    pub(super) fn of(token: &TokenState, state: &State) -> Option<Self> {
        // With no `..`, a new component does not compile until it is written or left out here.
        let TokenState {
            token: _,
            position: _,
            side,
            switches,
            speed,
            portrait,
            stats,
            effects,
            inventory,
            mind,
            unknown_as,
            activity: _,
            backlog: _,
            chart: _,
            discoveries: _,
            order: _,
            memory: _,
        } = token;
        let position = starting_position(token, state)?;
        let map = state.maps.get(position.map);
        let definition = |effect: &ActiveEffect| EffectDef {
            name: effect.name.clone(),
            changes: effect.changes.clone(),
            disabled: effect.disabled,
            duration: effect.ends.map(|end| end.since(state.clock.now()).max(Turns(1))),
            light: effect.light,
            img: effect.img.clone(),
        };
        let lasting = effects.0.iter().filter(|effect| !effect.held);
        let mut ready: Vec<EffectDef> = lasting.map(definition).collect();
        let effects =
            ready.split_off(ready.iter().take_while(|it| state.rules.effects.contains(it)).count());
        // An encounter gives even a creature with no behaviour a way to pass by.
        let mind = mind.as_ref().filter(|mind| !mind.behaviour.is_empty());
        let patrol = mind.iter().flat_map(|mind| &mind.patrol).copied();
        let patrol = patrol.filter(|hex| map.grid.contains(*hex));

        Some(Self {
            name: token.token.name.clone(),
            at: map.grid.cell(position.hex),
            map: (position.map != MapId(0)).then(|| map.id.clone()),
            img: portrait.0.clone(),
            unknown_as: unknown_as.0.clone(),
            owner: side.owner.clone(),
            vision: (!switches.vision).then_some(false),
            elevation: position.elevation,
            speed: Some(*speed).filter(|speed| *speed != Speed::default()),
            creature: None,
            behaviour: mind.map(|mind| mind.behaviour.clone()),
            patrol: patrol.map(|hex| map.grid.cell(hex)).collect(),
            disposition: side.disposition,
            gm_hidden: switches.gm_hidden,
            force_visible: switches.force_visible,
            use_stealth_passive: switches.use_stealth_passive,
            stats: stats.clone(),
            ready: ready.into_iter().map(|effect| effect.name).collect(),
            effects,
            inventory: inventory.iter().map(|(_, stack)| stack.clone()).collect(),
        })
    }
}

impl Context<'_> {
    fn accept<T>(&mut self, field: &str, result: Result<T, String>) -> Option<T> {
        self.findings.accept(self.spot.at(field), result)
    }

    /// A missing picture is only a warning: an initial is drawn in its place.
    fn check_picture(&mut self, img: Option<&str>, spot: FieldPath) {
        let picture = img.filter(|img| is_picture(img));
        if let Some(Err(why)) = picture.map(|name| self.folder.find_picture(name)) {
            self.findings.warn(spot, why);
        }
    }
}

/// A party starts on its overland map, and so does any player's token in an encounter.
fn starting_position(token: &TokenState, state: &State) -> Option<Position> {
    let is_its_own = |party: &&Party| {
        party.has(token.token.id) || party.is_in_encounter() && party.is_on(token.position.map)
    };
    let party = state.all_parties().find(is_its_own).unwrap_or(&state.party);
    let home = Position { map: party.map, hex: party.hex, ..token.position };
    let is_member = |it: &TokenState| party.members.contains(&it.token.id);
    if is_for_encounter(token.position.map, state) {
        return (is_member(token) || token.side.owner.is_some()).then_some(home);
    }
    let is_home = |it: &TokenState| is_member(it) && it.position.map == party.map;
    let is_away = is_member(token) && !state.tokens.iter().any(is_home);
    Some(if is_away { home } else { token.position })
}
