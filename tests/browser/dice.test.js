// Real dice, and rulesets with a travel day of their own, as a phone plays them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Phone, Server } from "./support.js";

const KIT = `disposition: Friendly, inventory: [("ration", 10), ("water", 6), ("silver", 1000)],
  stats: {"hp": 200, "max_hp": 200, "attributes.movement.walk": 30}`;

const plain = (ruleset) => `(
  name: "The plain",
  ruleset: "${ruleset}",
  travel: (weather: [(range: (1, 20), name: "none", icon: "sun")]),
  maps: [(scale: Miles(6), light: Daylight, legend: {'.': "grassland", 'f': "forest"},
    rows: ["ff........", "f.........", "..........", "......ff..", ".....fff.."],
    sites: [(name: "Ashby", at: (1, 2), known: true, settlement: ())])],
  tokens: [(name: "Ada", at: (1, 2), owner: "red", ${KIT}), (name: "Bo", at: (1, 2), owner: "red", ${KIT})],
  party: (),
)`;

const browser = await launch();
after(() => browser.close());

async function table(t, ruleset, opening = [], players = ["red"]) {
  const [server, phones] = [await Server.start(plain(ruleset)), []];
  t.after(async () => {
    await Promise.all([server.end(), ...phones.map((it) => it.page.context().close())]);
    assert.deepEqual(
      phones.flatMap((it) => it.errors),
      [],
    );
  });
  await server.gm(...opening);
  for (const player of players) phones.push(await Phone.open(browser, await server.linkOf(player)));
  return [server, ...phones];
}

const QUIET_DAYS = ["roll navigation 6 6 6 6", "roll encounter 6 6 6 6"];
const count = (phone, text) => phone.page.getByText(text).count();

test("a player rolls to forage while another waits, and the journey goes on by itself", async (t) => {
  const opening = ["set Bo owner blue", "ask forage true", ...QUIET_DAYS];
  const [server, red, blue] = await table(t, "classic", opening, ["red", "blue"]);
  await red.page.evaluate(() => (navigator.vibrate = () => (document.body.dataset.buzzed = "true")));
  await red.goTo([4, 2]);
  await blue.sees("to get lost");
  await blue.press("Agree");
  await red.sees("Roll d6");
  await red.page.locator("[data-buzzed]").waitFor();
  await blue.sees("Waiting for the dice");
  assert.equal(await count(blue, /Roll for me|Travel on|Stop the clock/), 0);
  await blue.shot("dice-waiting");
  const tv = await Phone.open(browser, server.tv, { viewport: { width: 1280, height: 720 } });
  await tv.sees("Waiting for the dice");
  await tv.shot("dice-tv");
  await tv.page.context().close();
  assert.ok(await red.button("Send").isDisabled());
  await red.press("2");
  await red.press("1");
  await red.shot("dice-forage");
  await red.press("Send 1");
  await red.sees("how much is found");
  await red.press("5");
  await red.press("Send 5");
  const { view } = await blue.until((game) => String(game.view.parties[0].believed) === "4,2");
  assert.ok(view.log.some((it) => it.text.includes("5 rations")));
  await red.press("Story");
  await red.press("Days");
  await red.shot("classic-days");
});

/** A turn is played only once everyone in it has rolled, and the GM rolls for the foe. */
async function foeMissesUntil(server, phone, holds) {
  const game = await phone.until((it) => holds(it) || (it.table.rolling && !it.view.roll));
  if (!holds(game)) await server.gm("roll attack 1");
  await phone.until(holds);
}

/** Ada attacks, with these dice for damage. */
async function attack(t, dice, sides) {
  const [server, red] = await table(t, "dnd5e", [
    "party play_encounters true",
    `stat Ada attack.dice ${dice}`,
    `stat Ada attack.sides ${sides}`,
    "stat Ada attack.damage 0",
    "remove Bo",
    "encounter Zombie 1 5",
    "ask attack true",
    "ask damage true",
  ]);
  await red.press(/^(Fight|Ambush)$/);
  await foeMissesUntil(server, red, (game) => game.view.roll);
  await red.sees(/Roll 2?d20/);
  return [server, red];
}

const dealt = (damage) => (game) =>
  game.view.log.some((it) => new RegExp(`Ada hits.* ${damage}\\b`).test(it.text));

async function hit(phone) {
  for (let left = (await phone.game()).view.roll.dice.length; left > 0; left--) await phone.press("19");
  await phone.shot("dice-attack");
  await phone.press(/^Send 19/);
}

test("a player rolls an attack and its damage, and corrects a slip", async (t) => {
  const [server, red] = await attack(t, 2, 8);
  await hit(red);
  await red.sees("Roll 2d8");
  await red.press("8");
  await red.press("4");
  await red.press("Die 1, a d8: 8");
  await red.press("7");
  await red.shot("dice-damage");
  await red.press("Send 7 and 4");
  await foeMissesUntil(server, red, dealt(11));
});

test("the face of a large die is typed, and the game rolls on request", async (t) => {
  const [server, red] = await attack(t, 2, 100);
  await hit(red);
  const field = red.page.getByLabel("The face, from 1 to 100");
  await field.fill("3");
  await field.press("Enter");
  await red.sees("What does die 2 show?");
  await field.fill("101");
  assert.ok(await red.button("Send").isDisabled());
  await field.fill("42");
  await red.button("Send 3 and 42").waitFor();
  await red.shot("dice-typed");
  await red.press("Roll for me");
  await foeMissesUntil(server, red, dealt("\\d+"));
});

test("classic has one pace and no navigator, and counts load and beasts", async (t) => {
  const [, red] = await table(t, "classic");
  await red.press("In town");
  for (const item of ["mule", "horse", "cart"]) await red.press(new RegExp(`^Buy ${item}`));
  await red.sees("Ada has 20 silver");
  await red.shot("classic-market");
  const [{ daily, load }] = (await red.game()).view.parties;
  await red.sees(daily);
  await red.page.getByText(load[0]).scrollIntoViewIfNeeded();
  assert.equal(await count(red, /^(Navigator|Normal)/), 0);
  await red.shot("classic-party");
  await red.press("Hero");
  await red.page.getByText(/^Cart ×/).scrollIntoViewIfNeeded();
  await red.shot("classic-pack");
  await red.press("Map");
  await red.tapHex([4, 2]);
  await red.sees("to get lost");
  await red.shot("classic-route");
});

test("pf2e says nothing of getting lost", async (t) => {
  const [, red] = await table(t, "pf2e", ["roll encounter 1 1 1 1"]);
  await red.tapHex([4, 2]);
  await red.button(/^Normal ?\d/).waitFor();
  assert.equal(await count(red, /^Lost$|%/), 0);
  await red.shot("pf2e-route");
  await red.press("Set out on foot");
  await red.until((game) => String(game.view.parties[0].believed) === "4,2");
  await red.press("Party");
  await red.page.getByText("in open country").scrollIntoViewIfNeeded();
  assert.equal(await count(red, "Navigator"), 0);
  await red.shot("pf2e-party");
  await red.press("Story");
  await red.press("Days");
  await red.shot("pf2e-days");
});
