import assert from "node:assert/strict";
import { test } from "node:test";
import { Expedition } from "./expedition.js";
import { launch, Phone, Server, TWO_PLAYERS } from "./support.js";

const TV = { viewport: { width: 1280, height: 720 } };

test("two players win the expedition from their phones, with a GM and a TV", async (t) => {
  const [browser, server] = await Promise.all([launch(), Server.start("expedition", { seed: 7 })]);
  t.after(() => Promise.all([browser.close(), server.end()]));
  await server.gm(...TWO_PLAYERS);
  const red = await Phone.open(browser, await server.linkOf("red"));
  const blue = await Phone.open(browser, await server.linkOf("blue"));
  const gmSays = async (text) => text.startsWith("enter") && (await server.gm("accept")).ok;

  const ending = await new Expedition(red, blue, gmSays).play();

  assert.equal(ending.is_won, true, ending.text);
  const tv = await Phone.open(browser, server.tv, TV);
  for (const screen of [red, blue, tv]) await screen.sees("Victory");
  await Promise.all([red.shot("victory"), tv.shot("tv")]);
  assert.equal(await tv.page.getByRole("button").count(), 0);
  await red.press("Read the story");
  await red.shot("log");
  await red.press("Days");
  await red.shot("days");
  await red.press("Journal");
  await red.press("Earlier days");
  await red.sees(/^Day 1$/);
  await red.shot("journal");
  assert.deepEqual([...red.errors, ...blue.errors, ...tv.errors], []);
});
