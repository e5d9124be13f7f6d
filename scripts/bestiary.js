// Writes the built-in bestiary from the 5e-database's list of the monsters of the SRD 5.1:
//
//     node scripts/bestiary.js MONSTERS.json > assets/rulesets/dnd5e/bestiary.ron

import { readFileSync } from "node:fs";
import { argv, exit } from "node:process";

/**
 * @typedef {object} Monster What is read of one in the data.
 * @property {string} name
 * @property {string} type
 * @property {string} alignment
 * @property {string} languages
 * @property {number} challenge_rating
 * @property {number} hit_points
 * @property {number} dexterity
 * @property {{type: string, value: number}[]} armor_class
 * @property {{walk?: string, fly?: string, swim?: string}} speed
 * @property {{passive_perception: number} & Record<string, string>} senses
 * @property {{value: number, proficiency: {index: string}}[]} proficiencies
 * @property {{name: string}[]} [special_abilities]
 * @property {Action[]} [actions]
 *
 * @typedef {object} Action A Multiattack has `actions`, or a choice of `action_options`.
 * @property {string} name
 * @property {string} desc
 * @property {number} [attack_bonus]
 * @property {Use[]} [actions]
 * @property {{from: {options: (Use | {items: Use[]})[]}}} [action_options]
 *
 * @typedef {{action_name: string, count: number | string}} Use
 * @typedef {{dice: number, sides: number, plus: number}} Roll
 * @typedef {{bonus: number, range: number, damage: Roll[]}} Attack
 */

const HEADER = `// Written by scripts/bestiary.js: change that, or put the creature in creatures.ron.
// Names and figures are those of the SRD 5.1 (CC BY 4.0; the README has the attribution).`;

/** What the rules take a stat to be when it is left out, if not 0. @type {Record<string, number>} */
const USUAL = {
  ac: 10,
  "attack.dice": 1,
  "attack.sides": 4,
  "attack.range": 5,
  "attributes.movement.walk": 30,
  "skills.prc.passive": 10,
  "skills.ste.passive": 10,
};
const USUAL_SPEED = 100;
const SENSES = ["darkvision", "blindsight", "tremorsense", "truesight"];

/** From this challenge rating, a new party must be able to see a creature and keep out of its way. */
const DEADLY = 3;

/** Counts of attacks that the data gives in words, or against its own text. @type {Record<string, number>} */
const COUNTS = {
  "Hydra: Bite": 5,
  "Violet Fungus: Rotting Touch": 2.5,
  "Veteran: Shortsword": 1,
  "Half-Red Dragon Veteran: Shortsword": 1,
};

/** Each Phosphor icon, and the words of a name or a type that call for it. The first that fits is taken. */
const ICONS = {
  ghost: "ghost|specter|wraith|shadow|wisp|mist",
  skull: "undead",
  "moon-stars": "were\\w+|hag",
  fish: "shark|quippers?|whale|sea horse|merfolk|merrow|sahuagin|plesiosaurus",
  shrimp: "crab|chuul",
  "bug-beetle": "spiders?|beetles?|scorpion|ankheg|ettercap|drider|rust",
  bug: "insects|wasps?|centipedes?",
  spiral: "snakes?|naga|worm|couatl|octopus|kraken|remorhaz",
  bird: "bats?|eagle|hawk|owl|ravens?|vulture|roc|beak|cockatrice|griffon|hippogriff|harpy",
  horse: "\\w*horse|pony|mule|camel|centaur|pegasus|unicorn|nightmare",
  cow: "elk|deer|goat|minotaur|gorgon|rhinoceros",
  cat: "cat|lion|tiger|\\w+sphinx|manticore",
  dog: "wolf|worg|dog|hound|mastiff|jackal|hyena",
  rabbit: "rats?|weasel|badger",
  "piggy-bank": "boar",
  footprints: "elephant|mammoth|triceratops|tarrasque",
  tooth: "hydra|basilisk|behir|bulette|mimic",
  tree: "treant|tree|dryad",
  "magic-wand": "mage|archmage|druid",
  "hands-praying": "acolyte|priest|cultist|fanatic",
  shield: "guard|knight|veteran|gladiator|hobgoblin",
  knife: "kobold|assassin|spy|thug",
  binoculars: "scout",
  person: "commoner|noble",
  drop: "ooze|water",
  snowflake: "ice",
  mountains: "earth|gargoyle|xorn",
  fire: "dragon|fire elemental|magma|magmin|salamander|azer|efreeti",
  flame: "fiend",
  tornado: "elemental",
  eye: "aberration",
  sun: "celestial",
  robot: "construct",
  butterfly: "fey",
  plant: "plant",
  sword: "humanoid",
  "hand-fist": "giant$|ape|baboon",
};

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, it) => total + it, 0);

/** @param {Roll[]} rolls */
const average = (rolls) => sum(rolls.map(({ dice, sides, plus }) => (dice * (sides + 1)) / 2 + plus));

/** @param {Attack[]} round */
const damageOf = (round) => round.flatMap((attack) => attack.damage);

/** @param {Attack[]} round */
const rangeOf = (round) => Math.min(...round.map((attack) => attack.range));

/** @param {string} [text] Such as "30 ft." */
const feet = (text = "0") => parseInt(text);

/**
 * The text is read because the data's own `damage` lacks most poison, and some fire.
 * A saving throw counts as failed, and a weapon is held in one hand and not thrown.
 * @param {Action} action
 * @returns {Attack}
 */
function readAttack({ desc, attack_bonus = 0 }) {
  const amount =
    /(plus |taking |or take )?(\d+)(?: \((\d+)d(\d+)(?: ?([+-]) ?(\d+))?\))? (?:\w+ or )?\w+ damage/g;
  const damage = [...desc.matchAll(amount)]
    .filter(([, isExtra], index) => index === 0 || isExtra)
    .map(([, , flat, dice, sides, sign = "+", plus = "0"]) =>
      dice ? { dice: +dice, sides: +sides, plus: +(sign + plus) } : { dice: 0, sides: 0, plus: +flat },
    );
  return { bonus: attack_bonus, range: feet(desc.match(/(?:reach|ranged?) (\d+)/)?.[1]), damage };
}

/**
 * Every way to spend a round on attacks. Breath, spells and legendary actions are not among them.
 * @param {Monster} monster
 * @returns {Attack[][]}
 */
function rounds({ name, actions = [] }) {
  const attacks = actions.filter((action) => action.attack_bonus !== undefined);
  // A Multiattack says "Claws" for "Claw", and "Claw" for "Claw (Oni Form Only)".
  const stem = (/** @type {string} */ title) => title.replace(/s?( \(.*)?$/, "");

  /** @param {Use} use */
  function repeat({ action_name, count }) {
    const action = attacks.find((it) => stem(it.name) === stem(action_name));
    if (!action) return [];
    const times = COUNTS[`${name}: ${action_name}`] ?? Number(count);
    if (Number.isNaN(times)) throw new Error(`COUNTS needs "${name}: ${action_name}", which is "${count}"`);
    const attack = readAttack(action);
    const damage = attack.damage.map((it) => ({ ...it, dice: it.dice * times, plus: it.plus * times }));
    return [{ ...attack, damage }];
  }

  const multiattack = actions.find((action) => action.name === "Multiattack");
  const choices = multiattack?.action_options?.from.options ?? [{ items: multiattack?.actions ?? [] }];
  const several = choices.map((choice) => ("items" in choice ? choice.items : [choice]).flatMap(repeat));
  return [...several, ...attacks.map((action) => [readAttack(action)])]
    .map((round) => round.filter((attack) => attack.damage.length > 0))
    .filter((round) => round.length > 0);
}

/**
 * One roll with the average of several, in the kind of die that does most of their damage.
 * @param {Roll[]} rolls
 * @returns {Roll}
 */
function asOneRoll(rolls) {
  const total = Math.round(average(rolls) * 2) / 2;
  const rolled = rolls.filter((it) => it.dice > 0).map((it) => ({ ...it, plus: 0 }));
  if (rolled.length === 0) return { dice: 0, sides: USUAL["attack.sides"], plus: total };

  const share = (/** @type {Roll} */ die) => average(rolled.filter((it) => it.sides === die.sides));
  const [{ sides }] = rolled.toSorted((a, b) => share(b) - share(a));
  const each = (sides + 1) / 2;
  const fitting = Math.floor(average(rolled) / each);
  // A die averages a half, so only every other count leaves a whole bonus.
  const dice = Number.isInteger(total - fitting * each) ? fitting : fitting + 1;
  return { dice, sides, plus: total - dice * each };
}

/**
 * The round that does most damage, or of equals the one that reaches furthest, as a single blow.
 * @param {Monster} monster
 * @returns {Record<string, number>}
 */
function attackStats(monster) {
  const harm = (/** @type {Attack[]} */ round) => average(damageOf(round));
  const [round] = rounds(monster).toSorted((a, b) => harm(b) - harm(a) || rangeOf(b) - rangeOf(a));
  if (!round) return { "attack.dice": 0 };
  const { dice, sides, plus } = asOneRoll(damageOf(round));
  return {
    "attack.bonus": Math.round(sum(round.map((it) => it.bonus * average(it.damage))) / harm(round)),
    "attack.dice": dice,
    "attack.sides": sides,
    "attack.damage": plus,
    "attack.range": Math.max(rangeOf(round), USUAL["attack.range"]),
  };
}

/** Armour that is worn counts, and that which takes a spell or lying prone does not. @param {Monster} monster */
function armour({ armor_class: [usual, ...others] }) {
  return (others.find((it) => it.type === "armor") ?? usual).value;
}

/** @param {Monster} monster */
function flies({ speed }) {
  return feet(speed.fly) > 0 && feet(speed.fly) >= feet(speed.walk);
}

/** Only a poor walker goes at its swimming speed, as most maps are dry. @param {Monster} monster */
function movement({ speed }) {
  const walk = feet(speed.walk);
  return Math.max(walk, feet(speed.fly), walk <= 20 ? feet(speed.swim) : 0);
}

/** @param {Monster} monster */
function passiveStealth({ proficiencies }) {
  return 10 + (proficiencies.find((it) => it.proficiency.index === "skill-stealth")?.value ?? 0);
}

/** @param {Monster} monster */
function speaks({ name, languages }) {
  const isMute = languages.includes("can't speak in")
    ? /Boar Form/.test(name)
    : /can't speak/.test(languages);
  return languages !== "" && !isMute;
}

/** @param {Monster} monster */
function isMalicious({ alignment }) {
  return /^(\w+ evil|any (evil|chaotic|non-))/.test(alignment);
}

/** @param {Monster} monster */
function isMindless(monster) {
  return ["undead", "construct", "ooze"].includes(monster.type) && !speaks(monster);
}

/** A beast that does not go after people: it is small fry, or has no bite or sting. @param {Monster} monster */
function isPlacid({ type, challenge_rating, actions = [] }) {
  const isArmed = actions.some((it) => /Bite|Beak|Sting|Talons|Tentacles/.test(it.name));
  const isFeeble = challenge_rating < 0.25 && actions.every((it) => average(readAttack(it).damage) < 3);
  return type === "beast" && (challenge_rating === 0 || !isArmed || isFeeble);
}

/** @param {Monster} monster */
function liesInWait({ type, special_abilities = [] }) {
  const traits = /False Appearance|Camouflage|Ambusher|Web Sense|Transparent/;
  return (
    ["ooze", "plant", "aberration"].includes(type) || special_abilities.some((it) => traits.test(it.name))
  );
}

/** One of the `behaviours` of creatures.ron. @param {Monster} monster */
function behaviour(monster) {
  const { type, challenge_rating } = monster;
  if (rounds(monster).length === 0) return "shy";
  if (isPlacid(monster)) return challenge_rating < 1 ? "shy" : "wary";
  if (type === "undead" || type === "construct") return "guard";
  if (speaks(monster) && !isMalicious(monster)) return challenge_rating === 0 ? "shy" : "wary";
  if (challenge_rating >= DEADLY) return "wary";
  if (liesInWait(monster)) return "lurker";
  return isMalicious(monster) || type === "monstrosity" ? "hunter" : "territorial";
}

/** What it adds to 2d6, where 4 or less is hostile. @param {Monster} monster */
function reaction(monster) {
  const { type, alignment, challenge_rating } = monster;
  if (isMindless(monster)) return -12;
  if (isMalicious(monster)) {
    if (type === "undead" || type === "fiend") return -6;
    return alignment === "chaotic evil" ? -4 : alignment.endsWith(" evil") ? -2 : -1;
  }
  if (alignment.endsWith(" good")) return 2;
  const isPredator = alignment === "unaligned" && !isPlacid(monster) && challenge_rating >= 1;
  return isPredator || type.startsWith("swarm") ? -2 : 0;
}

/** @param {Monster} monster */
function icon({ name, type }) {
  const fits = (/** @type {string} */ words) => new RegExp(`\\b(${words})\\b`, "i").test(`${name} ${type}`);
  return Object.entries(ICONS).find(([, words]) => fits(words))?.[0] ?? "paw-print";
}

/** A shapechanger's fighting form has the plain name, which is what tables call it. @param {Monster} monster */
function nameOf({ name }) {
  return name.replace(/, (Hybrid|Vampire) Form$/, "");
}

/** @param {Monster} monster */
function stats(monster) {
  const all = {
    hp: monster.hit_points,
    max_hp: monster.hit_points,
    ac: armour(monster),
    ...attackStats(monster),
    "attributes.movement.walk": movement(monster),
    "skills.prc.passive": monster.senses.passive_perception,
    "skills.ste.passive": passiveStealth(monster),
    ...Object.fromEntries(SENSES.map((sense) => [`attributes.senses.${sense}`, feet(monster.senses[sense])])),
  };
  return Object.fromEntries(Object.entries(all).filter(([path, value]) => value !== (USUAL[path] ?? 0)));
}

/** A line of RON, whose strings, lists and maps are written as JSON's are. @param {Monster} monster */
function entry(monster) {
  const hides = liesInWait(monster) && passiveStealth(monster) > 10 && monster.challenge_rating < DEADLY;
  const speed = USUAL_SPEED + 5 * Math.floor((monster.dexterity - 10) / 2);
  const fields = {
    id: nameOf(monster),
    img: icon(monster),
    behaviour: behaviour(monster),
    speed: speed !== USUAL_SPEED && speed,
    // Low enough for a sword to reach.
    elevation: flies(monster) && 5,
    ready: hides ? ["Hearing", "Hiding"] : ["Hearing"],
    speaks: speaks(monster),
    reaction: reaction(monster),
    stats: stats(monster),
  };
  const stated = Object.entries(fields).filter(([, value]) => value);
  return `(${stated.map(([field, value]) => `${field}: ${JSON.stringify(value)}`).join(", ")}),`;
}

if (argv.length !== 3) {
  console.error("usage: node scripts/bestiary.js MONSTERS.json > assets/rulesets/dnd5e/bestiary.ron");
  exit(2);
}

/** @type {Monster[]} */
const monsters = JSON.parse(readFileSync(argv[2], "utf8"));
const tuned = readFileSync(new URL("../assets/rulesets/dnd5e/creatures.ron", import.meta.url), "utf8");
const entries = monsters.filter((it) => !tuned.includes(`id: "${nameOf(it)}"`)).map(entry);
console.log([HEADER, "(version: 2, creatures: [", ...entries, "])"].join("\n"));
