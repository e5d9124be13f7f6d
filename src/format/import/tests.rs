//! Feeds the readers damaged bytes, far more of them than a process for each would allow.

use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

const SOUND: [&str; 19] = [
    include_str!("../../../scenes/import/vale.txt"),
    include_str!("../../../scenes/import/wilds.csv"),
    include_str!("../../../scenes/import/monsters.json"),
    "option horizontal\n-01.02.01 hill name=\"a|b\" 9 “c” x=\"d\"\n01.02-03.04 road \"é\"\n",
    "# Woods\n| 2d6 | Met |\n|-|-|\n| 2–7 | [[a\\|Wolves]] (1d4) |\n\nd66\n11-36. 2-5 ogres\n41+ none",
    r#"<map orientation="hexagonal" staggeraxis="x" tilewidth="8" tileheight="8" hexsidelength="4">
    <tileset firstgid="1"><tile id="0" class="fen"/><wangsets><wangset><wangcolor name="Sand"/>
    <wangtile tileid="1" wangid="0,1,0,1"/></wangset></wangsets></tileset>
    <layer name="a"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk></data></layer>
    <layer width="1" height="1"><data encoding="base64">AQAAAA==</data></layer><objectgroup>
    <object name="road" x="1" y="2"><polyline points="0,0 9,9"/></object></objectgroup></map>"#,
    r#"{"orientation": "hexagonal", "tilewidth": 8, "layers": [{"type": "tilelayer", "width": 2,
    "height": 1, "data": [1, 2]}], "tilesets": [{"firstgid": 1, "tileproperties": {"0": {"a": "bog"}}}]}"#,
    r#"{"name": "Imp", "system": {"attributes": {"hp": {"max": 7}, "senses": {"darkvision": 18, "units": "m"}},
    "details": {"cr": 2}}, "effects": [{"name": "Veil", "duration": {"seconds": 60}, "changes":
    [{"key": "ATCV.invisible", "value": "1"}]}], "items": [{"type": "weapon", "system": {"damage": {"parts": [["1d6 + @mod"]]}}}]}"#,
    r#"{"name": "Road", "formula": "1d6", "results": [{"text": "[[/r 1d4]] orcs", "range": [1, 6]}, {"name": "Elk", "weight": 2}]}"#,
    r#"<map hexOrientation="ROWS"><terrainmap>Blank	0	Water Sea	1	Hills	2</terrainmap><tiles tilesWide="1" tilesHigh="2">
    <tilerow>1	0	1	0
    2</tilerow></tiles><features><feature type="Fort"><location x="300" y="375"/><label>A</label></feature></features>
    <shapes><shape type="Path" tags="road"><p x="1" y="1"/><p x="300" y="375"/></shape></shapes>
    <notes><note x="9" y="9" title="B"><notetext>&lt;p&gt;é</notetext></note></notes></map>"#,
    r#"{"monster": [{"name": "A", "ac": [12], "hp": {"average": 9}, "action": [{"name": "Multiattack", "entries":
    ["It makes 2 Jab attacks, only one of which can be a jab."]}, {"name": "Jab", "entries": ["{@hit 4} to hit {@h}{@damage 1d6 + 2}"]}]},
    {"name": "B", "_copy": {"name": "A", "_mod": {"action": {"mode": "removeArr", "names": "Jab"}}}}]}"#,
    r#"{"results": [{"name": "A", "slug": "a", "hit_points": 4, "speed": {"fly": 9}, "senses": "truesight 9 m",
    "actions": [{"name": "Jab", "attack_bonus": 2, "damage_dice": "1d4+2d6"}]}]}"#,
    r#"{"name": "A", "system": {"saves": {"fortitude": {"value": 3}}, "perception": {"senses": [{"type": "darkvision"}]}},
    "items": [{"type": "melee", "system": {"bonus": {"value": 8}, "damageRolls": {"a": {"damage": "2d8+1"}}}}]}"#,
    r#"{"name": "A", "type": "character", "system": {"currency": {"gp": 5}, "attributes": {"ac": {"calc": "custom",
    "formula": "floor(@prof / 2) * max(1, 9)"}}}, "effects": [{"changes": [{"key": "system.abilities.con.value", "mode": 1, "value": "2"}]}],
    "items": [{"type": "class", "system": {"levels": 2, "hitDice": "d8", "advancement": [{"type": "HitPoints"}]}}]}"#,
    "{{monster\n## É\n*Tiny fey, evil*\n**Armor Class** :: 12\n**Hit Points** :: 7\n**Speed** :: fly 9 ft.\n\
    |STR|DEX|CON|INT|WIS|CHA|\n|8 (−1)|14|\n### Actions\n***Jab.*** +4 to hit. *Hit:* 4 (1d4 + 2) damage.\n}}",
    "```statblock\nname: A\nhp: 7\nstats: [1, 2, 3]\nsaves:\n  - con: 3\nactions:\n  - name: Jab\n    desc: \"+2 to hit. Hit: 1d4\"\n```",
    "É: AC 6 [13], HD 3+1, Att 2 × claw (1d3) or 1 × bite (2-8), THAC0 16, MV 90′ (30′) / 60′ flying",
    ";a\n2,[1d4] [b] [x|y]\n1,[b]\n;b\n1,[a]\n3,*orcs* or a wolf\n",
    "## Forest\n- 2W4 spiders, giant\n  - asleep\n- Roll on Hills\n## Hills and Swamp\n- Monk and 2 wolves\n- Roll again\n",
];

/// Bytes are cut, repeated, swapped for others, or brought in from another kind of file.
fn damaged(sound: &str, rng: &mut StdRng) -> Vec<u8> {
    let mut bytes = sound.as_bytes().to_vec();
    for _ in 0..rng.random_range(1..4) {
        let start = rng.random_range(0..=bytes.len());
        let span = start..bytes.len().min(start + rng.random_range(0..6));
        let other = SOUND[rng.random_range(0..SOUND.len())].as_bytes();
        let scrap = match rng.random_range(0..5) {
            0 => Vec::new(),
            1 => bytes[span.clone()].repeat(rng.random_range(2..9)),
            2 => vec![rng.random()],
            3 => rng.random_range(-99..999).to_string().into_bytes(),
            _ => other[rng.random_range(0..other.len())..].iter().take(9).copied().collect(),
        };
        bytes.splice(span, scrap);
    }
    bytes
}

/// In each tenth round, what is read must also make a game.
#[test]
fn fuzz_damaged_bytes() {
    let asked = |name| std::env::var(name).ok().map(|number| number.parse().unwrap());
    let end = asked("HEXWATCH_FUZZ_SECONDS").map(|it| Instant::now() + Duration::from_secs(it));
    let rounds = (0..).take_while(|round| end.map_or(*round < 40, |end| Instant::now() < end));
    let mut rng = StdRng::seed_from_u64(asked("HEXWATCH_FUZZ_SEED").unwrap_or(1));
    let (base, mut tried, mut accepted) = (Base::usual(), 0, 0);
    let rules = &*base.game().rules;
    let options = ImportOptions { file: Path::new("input"), rules, meanings: &[], terrain: None };
    for (round, sound) in rounds.flat_map(|round| SOUND.map(|sound| (round, sound))) {
        let bytes = if round == 0 { sound.into() } else { damaged(sound, &mut rng) };
        let (read, text) = (Import::read(&bytes, &options), String::from_utf8_lossy(&bytes));
        assert!(round > 0 || read.is_ok(), "{text}");
        (tried, accepted) = (tried + 1, accepted + u64::from(read.is_ok()));
        if read.is_ok() && round % 10 == 0 {
            let batch = Batch { files: vec![read], rules: rules.clone() };
            assert_eq!(batch.scene(&base, Staging::default()).err(), None, "{text}");
        }
    }
    println!("damaged bytes: {tried} tried, {accepted} accepted");
    assert!(accepted * 10 >= tried, "under a tenth was accepted");
}
