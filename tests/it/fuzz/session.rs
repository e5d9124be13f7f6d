//! Plays any game, whatever its tokens and maps are called, and checks what must hold of it.

use std::fs::File;
use std::io::Write;

use hexwatch::game::check;
use hexwatch::prelude::*;
use hexwatch::{Command, Scene};
use rand::RngExt;

use super::driver::Round;
use crate::support::{Play, file_command, fill_blanks};

/// What a player may give. `{own}` is a token that has an owner.
pub const PLAY: &[&str] = &[
    "tick {1|3|12}",
    "tick {1|3|12|90}",
    "answer {stop|continue|continue|ignore} all",
    "answer {continue|ignore} {all|all|Scout}",
    "move {own} {cell}",
    "move {own} {cell} {cell}",
    "{open|close} {own} {4,1|8,2|3,3}",
    "start {own} {sleep|rest|watch|hide|fletch|fish|forage|explore|wait for 30|wait until dawn}",
    "start {own} {craft recipe torches slot 1 numbers 2|train name bow for 20|read name runes|search at 2,1}",
    "{cancel|stop|resume|forget|show} {own}",
    "hand {own} {wood|ration|torch} 1 {token}",
    "use {own} torch",
    "{route|travel|forecast} {cell}",
    "travel {cell} {cell} for {1|2}",
    "travel for 1",
    "{halt|camp|journey|view|help|enter|leave|epilogue}",
    "party {pace slow|pace fast|speed boat|speed walk|fire true}",
    "duty {own} {1|2|3} {sleep|watch|forage|wait for 90}",
    "{go|fog} {own} {cell}",
    "{attack|attack|hold} party",
    "attack {own} {token}",
    "pin {private|party} {cell} Here be wolves",
    "{unpin|ways} {cell}",
    "options {own} {cell}",
    "journal {1|30}",
    "party split {Scouts|Rear} {own}",
    "party {merge|merge|share} {Scouts|Rear|party}",
    "{travel|route|forecast} with {Scouts|Rear} {cell}",
    "{halt|camp|enter|leave|journey} with Scouts",
    "parley {talk|way|pass|fight}",
    "follow",
    "roll {navigation|encounter|weather|forage|attack|damage|save|table|hazard}{| 1| 3| 4 2| 20}",
];

/// The GM's other commands, but for those that name a file.
pub const RUN: &[&str] = &[
    "place {token} {cell}",
    "place {token} on {map} 1,0",
    "add {Imp|Ogre} {cell}",
    "remove {token}",
    "hurt {token} {1|9}",
    "stat {token} {hp|max_hp|ac|exhaustion|speed_percent|skills.sur.mod|skills.ste.mod|skills.prc.passive} {2|5|none}",
    "stat {token} {attack.dice|attack.sides|attack.bonus|attack.damage|attack.range|attributes.movement.walk} 5",
    "set {token} {elevation 10|speed 70|name Imp|owner blue|disposition hostile|vision false|gm_hidden true}",
    "effect {token} A {ATCV.hidden=12|ATCV.darkvision=1 ATCV.conditionDistance=25|speed+=60|hp+=2} for 9",
    "rewrite {token} @1 B skills.prc.passive+=5 light 5 10",
    "grant {token} {Torch|Invisibility|Tremorsense} for 5",
    "{uneffect|disable|enable} {token} @1",
    "item {token} {wood|rag|torch|ration|water|canoe} {0|9}",
    "terrain {cell} radius {0|1} {wall|floor|door|forest|sea}",
    "zone {cell} radius 1 fog {true|false}",
    "light A {cell} 5 10 for 20",
    "{unlight A|ambient dark|ambient daylight|background map.png 40,35 60,69.3|digest|title Tale}",
    "{reveal|conceal} {token} {cell} radius 2",
    "newmap pit 3 2 {floor feet 10|forest miles 3 pointy}",
    "map {map} {name pit|feet 20|miles 12|timed true}",
    "resize on {map} {0|2|-2} {0|2} {0|1|-1} {0|1|-1}",
    "{unmap pit|generate 3 sea 30|unsite Well|dismiss}",
    "fill {cell} {swamp|thicket}",
    "{road|river} {cell} {cell}",
    "erase {road|river} {cell} radius 1",
    "{label|note} {cell} Oak",
    "site Well at {cell}",
    "site Well {seen_from 2|known true|inside pit 1,1|loot torch 2}",
    "site Well {text Deep.¶Cold.|found landmark|found hidden|found secret|state dry|table forest 1|links 1,1}",
    "{key|improvise} {cell}",
    "{disclose Well|lookup deep}",
    "site Well {settlement true|settlement false|price torch 3|price ration none}",
    "rumour Tale {text Gold.|text Tin.|mark 1,1|about Well|heard_in Well|note Lies.|tell|name Yarn}",
    "unrumour Tale",
    "{buy|sell} {own} {torch|ration} {1|3}",
    "gossip {own}",
    "party {join|leave|navigator} {token}",
    "party {supplies|exhaustion|tell_lost|play_encounters} {true|false}",
    "montage 3 {pace fast|terrain jungle navigation 15|encounter 18 modifier 2|lost true}",
    "encounter {Goblin|Wolf} 2 {30|90}",
    "{encounter|party gm_first true|party gm_first true|party heed|weather torrent|tv common}",
    "ruling {show|drop|drop|map|table|reroll|say Hm|creature Wolf|number 3|feet 20|unknown_as a shape|weather light}",
    "party at {cell}",
    "set {token} unknown_as a shape",
    "identify {token}",
    "spawn {Bandit|Goblin} {cell} {hostile|friendly}",
    "behave {token} {guard|hunter|shy} {cell}",
    "control {token} {true|false}",
    "{undo|undo|redo} {1|2}",
    "setting auto_passive_perception true",
    "register sense sonar Sonar ATCV.conditionDistance=25",
    "unregister {sonar|darkvision|obscured}",
    r#"define "(creatures: [(id: ""Goblin"", speed: 90, behaviour: ""shy"", stats: <""hp"": 4>)])""#,
    r#"define "(terrain: [(id: ""floor"", cost: 2)], activities: [(id: ""rest"", moves: 300, on_turn: [Every(2, [Add(""hp"", 1)])])])""#,
    "undefine {creature Bandit|activity watch|effect Torch|behaviour shy}",
    "sight {token} {token}",
    "band Reavers at {cell}",
    "band Reavers {creature Wolf|number 3|route 1,1 4,2|range 2|rests 1|by_night true|fire true|name Rovers}",
    "band Reavers {on_sight chase|on_sight flee|stance friendly|speaks true|speed boat|home 2,2}",
    "{unband Reavers|bands|hints []|party reactions true|party name Van|map valley climate arid}",
    "ruling {reaction wary|reaction friendly|speaks true}",
    "party with Scouts {at 2,1|join Scout|leave Scout|gm_first true}",
    r#"define "(calendar: (months: [(""Thaw"", 2)], moons: [(name: ""Moon"", period: 2, full_on: 1, bright: 1)], events: [(name: ""Fair"", on: ""2 Thaw"", text: ""{Bells|}"")]))""#,
    r#"define "(weather_chains: [(id: ""wet"", after: <""none"": <""light"": 1>>)])""#,
    "undefine {weather wet|item rag|check hazard}",
    "ask {all|all|navigation|encounter|attack|forage} {true|true|false}",
    "party load {true|false}",
    r#"define "(items: [(id: ""rag"", weight: 30.5, carrier: (kind: {Beast|Cart|Boat}, carries: 9, riders: 1, feet: 20, eats: 1, shuns: [""forest""]))])""#,
    r#"define "(travel: (checks: [(id: ""hazard"", dice: ""d4"", when: {EachWatch|Dawn}, rows: [(range: (1, 1), brings: Encounter), (range: (2, 4), brings: {Weather|Fatigue(1)|Lose(""ration"", ""d4"")})])]))""#,
    r#"define "(travel: (checks: [(id: ""{navigation|encounter}"", dice: ""d6"", on: AtMost, when: {Dawn|Never})]))""#,
];

/// A game, and `commands.txt` with every line that it has been given.
pub struct Session<'a, 'r> {
    pub round: &'a mut Round<'r>,
    game: Game,
    opening: String,
    is_from_save: bool,
    script: File,
}

impl<'a, 'r> Session<'a, 'r> {
    pub fn new(round: &'a mut Round<'r>, scene: &Scene) -> Self {
        let (game, script) = (Game::new(scene, 0), File::create(round.dir.path("commands.txt")));
        let (opening, is_from_save) = (game.digest(), scene.is_save());
        Self { round, game, opening, is_from_save, script: script.unwrap() }
    }

    /// Each token's name and owner.
    fn tokens(&self) -> Vec<(String, Option<String>)> {
        let world = self.game.world();
        let tokens = world.resource::<Roster>().iter().map(|(_, entity)| {
            let (token, side) = world.entity(entity).components::<(&Token, &Side)>();
            (token.name.to_string(), side.owner.as_ref().map(ToString::to_string))
        });
        tokens.collect()
    }

    /// Any player, as a word of a command.
    pub fn player(&mut self) -> String {
        self.any(self.tokens().into_iter().filter_map(|(_, owner)| owner).collect())
    }

    fn any(&mut self, names: Vec<String>) -> String {
        let name = if names.is_empty() { "GM" } else { self.round.pick(&names) };
        format!("\"{}\"", name.replace('"', "\"\""))
    }

    /// A line that this seat could give now, if a few tries find one.
    pub fn line_from(&mut self, templates: &[&str], seat: &str) -> String {
        for _ in 0..6 {
            let line = self.filled(templates);
            let command = Command::parse(&format!("as {seat} {line}")).unwrap().unwrap();
            if check(self.game.world(), &command, &Viewer::Gm).is_ok() {
                return line;
            }
        }
        self.filled(templates)
    }

    pub fn filled(&mut self, templates: &[&str]) -> String {
        let template = *self.round.pick(templates);
        let line = fill_blanks(template, |blank| match blank {
            "token" | "own" => {
                let tokens = self.tokens().into_iter();
                let fit = tokens.filter(|(_, owner)| blank == "token" || owner.is_some());
                self.any(fit.map(|(name, _)| name).collect())
            }
            "map" => self.round.pick(&["yard", "cellar", "valley", "barrow", "pit"]).to_string(),
            "cell" => {
                let rng = &mut self.round.rng;
                format!("{},{}", rng.random_range(0..7), rng.random_range(0..4))
            }
            choices => self.round.pick(&Vec::from_iter(choices.split('|'))).to_string(),
        });
        line.replace('<', "{").replace('>', "}")
    }

    /// Gives whether the line was accepted. If not, it must have changed nothing.
    pub fn run(&mut self, line: &str) -> bool {
        // A mutation could put these together, and they would reach outside the round's folder.
        let letters = line.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        if ["save", "write", "load"].iter().any(|verb| letters.contains(verb)) {
            return false;
        }
        writeln!(self.script, "{line}").unwrap();
        let before = self.game.snapshot();
        let is_accepted = self.game.run(line).is_ok();
        assert!(is_accepted || self.game.snapshot() == before, "a refusal changed the game");
        is_accepted
    }

    /// Plays a little, as the GM and as a player.
    pub fn play(&mut self) -> &mut Self {
        for _ in 0..12 {
            let (templates, seat) = match self.round.rng.random_range(0..4) {
                0 => (RUN, "GM".into()),
                1 => (PLAY, "GM".into()),
                _ => (PLAY, self.player()),
            };
            let line = self.line_from(templates, &seat);
            self.run(&format!("as {seat} {line}"));
        }
        self
    }

    /// Looks at the game from each side, takes it back and forth, saves it and writes it as a scene.
    pub fn check(&mut self) {
        let player = self.player();
        assert!(self.run("view"));
        self.run(&format!("as {player} view"));
        let (digest, game, dir) = (self.game.digest(), &mut self.game, &self.round.dir);

        let steps = (0..).take_while(|_| game.run("undo").is_ok()).count();
        assert_eq!(game.digest(), self.opening, "undo does not lead back to the start");
        assert!(steps == 0 || game.run(&format!("redo {steps}")).is_ok());
        assert_eq!(game.digest(), digest, "redo does not lead to the end");

        let (save, scene) = (dir.path("saved.ron"), dir.path("written.ron"));
        game.run(&file_command("save", &save)).expect("it cannot be saved");
        let mut loaded = Game::new(&Scene::open(save).expect("its save does not open"), 0);
        assert_eq!(loaded.digest(), digest, "its save is another game");
        assert!(loaded.view_as("GM") == game.view_as("GM"), "its save looks different");

        // An edited save may name what its rules lack, which a scene may not.
        match game.run(&file_command("write", &scene)) {
            Ok(_) => drop(Game::new(&Scene::open(scene).expect("its scene does not open"), 0)),
            Err(why) => assert!(self.is_from_save, "it cannot be written as a scene: {why}"),
        }

        for line in ["answer continue all", "tick 2"] {
            assert_eq!(loaded.run(line), game.run(line), "its save answers differently");
        }
        assert_eq!(loaded.digest(), game.digest(), "its save goes on differently");

        if self.round.rng.random_ratio(1, 4) {
            let ran = dir.hexwatch("replay saved.ron");
            assert!(ran.code <= i32::from(self.is_from_save), "it does not replay: {}", ran.err);
            let ran = dir.hexwatch("journal saved.ron --as GM -o journal.html");
            assert_eq!(ran.code, 0, "it has no journal: {}", ran.err);
        }
    }
}
