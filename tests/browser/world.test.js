// Several parties, peaceful meetings, tracks, towns and the calendar, as a phone plays them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, Phone, Server } from "./support.js";

/** Nobody with these figures gets lost, misses a track or gives offence. */
const KIT = `disposition: Friendly, inventory: [("silver", 40)],
  stats: {"hp": 20, "max_hp": 20, "skills.sur.mod": 30, "skills.per.mod": 30}`;

/** On its plain nothing is met by chance, and the sky is clear. */
const vale = ({ sites = "", boPlayedBy = "red" } = {}) => `(
  name: "The vale",
  calendar: (
    months: [("Blossom", 30), ("Highsun", 30)], weekdays: ["Marketday", "Washday", "Restday"],
    starts: "30 Blossom 412", seasons: [(name: "Spring", from: "1 Blossom")],
    moons: [(name: "The moon", period: 30, full_on: 15, bright: 5)],
    events: [(name: "Beacons", on: "20 Highsun", text: "Fires burn on every hill.")],
  ),
  travel: (weather: [(range: (1, 20), name: "none", icon: "sun")], terrain: [(id: "grassland", navigation_dc: 10,
    encounter_dc: 21, foraging_dc: 15, table: "grassland", encounter_distance: "6d6*10", speeds: ["walk"], sight: 2)]),
  maps: [(scale: Miles(10), light: Daylight, legend: {'.': "grassland", 'f': "forest", 'h': "hills"},
    rows: ["ff...hhh..", "f.....h...", "..........", "......ff..", "h....fff.."], ${sites})],
  tokens: [
    (name: "Ada", at: (2, 2), owner: "red", ${KIT}),
    (name: "Bo", at: (2, 2), owner: "${boPlayedBy}", ${KIT}),
  ],
  party: (supplies: false, reactions: true),
)`;

const browser = await launch();
after(() => browser.close());

async function table(t, scene, opening = [], players = ["red"]) {
  const [server, phones] = [await Server.start(scene), []];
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

const named = ({ view }, name) => view.parties.find((it) => it.name === name);
const restsAt = (name, cell) => (game) =>
  !game.table.running && String(named(game, name)?.believed) === String(cell);
const carried = ({ view }, item) => view.sheets[0].pack.find((it) => it.item === item)?.count;
const band = (at, ...fields) =>
  [`at ${at}`, "creature Bandit", "number 3", "speaks true", ...fields].map((it) => `band Drovers ${it}`);

/** The hero's chip has the same name, and lies under the panel. */
const pickInPanel = (phone, name) =>
  phone.page.locator("#panel").getByRole("button", { name, exact: true }).tap();

async function sendOff(phone, member, name) {
  await phone.press("Party");
  await phone.page.getByText("Split the party").tap();
  await pickInPanel(phone, member);
  await phone.page.getByLabel("Their party's name").fill(name);
  await phone.shot("split");
  await phone.press("Send them off");
}

test("a player splits the party, steers each part, and joins them up", async (t) => {
  const SCOUTS = `Bo's "<b>" lot`;
  const [, red] = await table(t, vale());
  await sendOff(red, "Bo", SCOUTS);
  await red.press(SCOUTS);
  await red.press("Fast");
  await red.until((game) => named(game, SCOUTS).pace === "fast" && named(game, "The party").pace !== "fast");
  await red.shot("two-parties");
  await red.press("Map");
  await red.shot("side-by-side");

  await red.goTo([3, 2]);
  await red.until(restsAt(SCOUTS, [3, 2]));
  await red.until(restsAt("The party", [2, 2]));
  await red.shot("apart");
  await red.press("Ada");
  await red.goTo([3, 2]);
  await red.sees("The party meets Bo.");
  await red.shot("reunion");
  await red.press("Meet");
  await red.press("Share our map");
  await red.until(({ view }) => view.log.some((it) => it.text.includes("copies a map")));
  await red.press("Join up");
  await red.until(({ view }) => view.parties.length === 1 && view.parties[0].members.length === 2);
});

test("each of two players has a party, and sees only their own", async (t) => {
  const [, red, blue] = await table(t, vale({ boPlayedBy: "blue" }), [], ["red", "blue"]);
  await sendOff(blue, "Bo", "");
  await red.sees("proposes to send Bo off as Scouts");
  await red.press("Agree");
  await blue.press("Map");
  await blue.sees("here too: The party");
  await blue.goTo([3, 2]);
  await red.button("Agree").waitFor();
  await red.shot("others-proposal");
  await red.press("Agree");
  await blue.until(restsAt("Scouts", [3, 2]));
  assert.deepEqual(
    (await red.game()).view.parties.map((it) => it.name),
    ["The party"],
  );
});

test("the page turns to the party that meets someone, which talks, trades and passes by", async (t) => {
  const [server, red] = await table(t, vale(), ["party split Scouts Ada", "party at 0,2"]);
  await red.press("Bo");
  await server.gm(
    "encounter with Scouts",
    "ruling creature Bandit",
    "ruling reaction friendly",
    "ruling speaks true",
    "ruling show",
  );
  await red.sees("What do you do?");
  await red.shot("parley");
  await red.press("Bo");
  await red.shot("question-elsewhere");
  await red.press("Scouts: a question is waiting");
  await red.press("Talk");
  await red.sees("After some talk");
  await red.shot("parley-talked");
  await red.press("Trade");
  await red.press(/^Buy ration/);
  await red.until((game) => carried(game, "ration") === 1 && carried(game, "silver") < 40);
  await red.shot("trade");
  assert.equal(await red.button("Listen for rumours").count(), 0);
  await red.press("A question is waiting");
  await red.press("Pass by");
  await red.until((game) => game.view.questions.length === 0 && !named(game, "Scouts").town);
});

test("the second party's encounter is fled by that party", async (t) => {
  const [server, red] = await table(t, vale(), ["party split Scouts Bo", "party at 0,2"]);
  await server.gm(
    "encounter with Scouts",
    "ruling creature Bandit",
    "ruling number 1",
    "ruling feet 120",
    "ruling reaction hostile",
    "ruling map",
  );
  await red.button(/^(Flee|Slip away)$/).waitFor();
  await red.shot("scouts-encounter");
  await red.press(/^(Flee|Slip away)$/);
  await red.until((game) => !named(game, "Scouts").visit);
});

async function followFrom(t, goal) {
  const opening = [
    ...band("3,2", "route 6,2 3,2", "rests 30", "stance friendly", "fire false"),
    "tick 28800",
  ];
  const [, red] = await table(t, vale(), opening);
  await red.goTo(goal);
  await red.button("Follow the tracks").waitFor();
  await red.shot(`tracks-${goal}`);
  let { turn } = (await red.game()).view;
  await red.press("Follow the tracks");
  for (;;) {
    const { view } = await red.until((game) => game.view.turn > turn && game.view.questions.length > 0);
    if (view.parties[0].parley.length > 0) break;
    turn = view.turn;
    await red.shot("figures");
    await red.press("Continue");
  }
  await red.button("Talk").waitFor();
  await red.shot("band");
  await red.until(restsAt("The party", [6, 2]));
}

test("tracks at the end of the way are followed to those who made them", (t) => followFrom(t, [3, 2]));
test("tracks that cross the way are followed from the question", (t) => followFrom(t, [4, 2]));

test("the date is in the header and the journal, and a dated event stops the party", async (t) => {
  const [, red] = await table(t, vale().replace("20 Highsun", "1 Highsun"));
  await red.sees("Marketday, 30 Blossom 412");
  await red.sees("Spring · The moon is");
  await red.goTo([5, 2]);
  await red.sees("Washday, 1 Highsun 412");
  await red.page.getByRole("group", { name: "A question" }).getByText("Fires burn on every hill.").waitFor();
  await red.shot("event");
  await red.press("Story");
  await red.press("Journal");
  await red.page.locator("#panel").getByText("Marketday, 30 Blossom 412").waitFor();
  await red.shot("journal");
});

test("hexes go by the key's numbers, and Places has the sites with no text too", async (t) => {
  const sites = `numbered_from: (12, 7), sites: [(name: "Old Mill", at: (3, 2), known: true)]`;
  const [, red] = await table(t, vale({ sites }));
  await red.sees("Halted at 1409");
  await red.tapHex([3, 2]);
  await red.page.getByRole("group", { name: "The chosen hex" }).getByText("1509").waitFor();
  await red.shot("numbered-hex");
  await red.press("Story");
  await red.press("Places");
  await red.page.locator("#panel").getByText("Old Mill").waitFor();
  await red.page.locator("#panel").getByText("1509").waitFor();
  await red.shot("numbered-places");
});

test("a town has wares and rumours, and what is found can be read again", async (t) => {
  const sites = `sites: [
      (name: "Ashby", at: (2, 2), known: true, settlement: (), text: "A market town on a ford."),
      (name: "The Leaning Stone", at: (3, 2), seen_from: 0,
        text: "A **grey menhir**, twice a rider's height.\\n\\n- Offerings lie at its foot.\\n- It hums at *dusk*."),
    ],
    rumours: [(name: "Lode", text: "The drovers say that there is silver in the north hills.", mark: (6, 0))]`;
  const [, red] = await table(t, vale({ sites }));
  await red.press("In town");
  await pickInPanel(red, "Bo");
  await red.press("Five");
  await red.press(/^Buy ration/);
  await red.sees("Bo has 15 silver");
  await red.press("Listen for rumours");
  await red.sees("silver in the north hills");
  await red.shot("town");
  await red.press("Map");
  await red.goTo([5, 2]);
  await red.sees("Stop travelling?");
  await red.shot("found");
  await red.press("Halt here");
  await red.tapHex([3, 2]);
  await red.sees("grey menhir");
  await red.shot("found-hex");
  await red.press("Story");
  await red.press("Places");
  await red.sees("It hums at");
  await red.shot("places");
  await red.press("Show");
  await red.button("Ping").waitFor();
});
