import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { after, test } from "node:test";
import { launch, Phone, Server, TWO_PLAYERS } from "./support.js";

const KIT = `disposition: Friendly, stats: {"hp": 20, "max_hp": 20}, inventory: [("torch", 3)]`;
/** Only Scout sees in the dark. */
const CELLAR = `(
  name: "The cellar",
  maps: [(id: "cellar", light: Dark, legend: {'.': "floor", '#': "wall", '+': "door"},
    rows: [".......#...", ".......#...", ".......+...", ".......#...", ".......#..."])],
  tokens: [
    (name: "Scout", at: (2, 2), owner: "red", ready: ["Darkvision"], ${KIT}),
    (name: "Porter", at: (1, 2), owner: "blue", ${KIT}),
  ],
)`;

const browser = await launch();
after(() => browser.close());

/** A game with red's and blue's phones at it. */
async function table(t, scene = CELLAR, { opening = [], ...options } = {}) {
  const server = await Server.start(scene, options);
  await server.gm(...opening);
  const [red, blue] = [await server.linkOf("red"), await server.linkOf("blue")];
  const phones = await Promise.all([red, blue].map((link) => Phone.open(browser, link)));
  t.after(async () => {
    await Promise.all([server.end(), ...phones.map((it) => it.page.context().close())]);
    assert.deepEqual(
      phones.flatMap((it) => it.errors),
      [],
    );
  });
  return [server, ...phones];
}

const at = (cell) => (game) => String(game.view.sheets[0].at) === String(cell);

test("the scout alone sees the ambush, and points it out", async (t) => {
  const [server, red, blue] = await table(t);
  await server.gm("spawn Zombie 6,0 hostile");
  await red.sees("You see Zombie.");
  await red.tapHex([6, 0]);
  await red.sees("hostile");
  await red.shot("ambush-red");
  await red.press("Ping");
  await blue.sees("red points at 6,0.");
  await blue.shot("ambush-blue");
  assert.doesNotMatch(JSON.stringify(await blue.game()), /Zombie/);

  await blue.press("Hero");
  await blue.press("Use torch");
  await blue.sees("You see Zombie");
  await blue.press("Give torch");
  await blue.page.getByLabel("How many").fill("2");
  await blue.shot("pack");
  await blue.press("To Scout");
  await red.until(({ view }) => view.sheets[0].pack[0].count === 5);
});

test("one tap shows the way, a second goes, and a far door is walked to and opened", async (t) => {
  const [server, red] = await table(t);
  await red.tapHex([4, 2]);
  await red.button("Go: 10 ft").waitFor();
  await red.shot("way");
  assert.deepEqual((await server.gm("show Scout")).at, [2, 2]);
  await red.tapHex([4, 2]);
  await red.until(at([4, 2]));
  await red.goTo([7, 2]);
  await red.sees("opens the door at 7,2");
  assert.deepEqual((await red.game()).view, (await server.gm("as red view")).view);
});

test("fingers pan and pinch, and neither is a tap", async (t) => {
  const [, red] = await table(t);
  const width = async () => (await red.placeOf([6, 2])).x - (await red.placeOf([2, 2])).x;
  const [before, wide] = [await red.placeOf([2, 2]), await width()];
  await red.touch([[200, 300]], [[150, 330]]);
  const moved = await red.placeOf([2, 2]);
  assert.deepEqual([Math.round(moved.x - before.x), Math.round(moved.y - before.y)], [-50, 30]);
  await red.touch(
    [
      [150, 300],
      [230, 300],
    ],
    [
      [110, 300],
      [270, 300],
    ],
  );
  assert.equal(Math.round((await width()) / wide), 2);
  assert.equal(await red.button("Ping").count(), 0);
});

test("work is interrupted by what the worker sees, set aside and resumed", async (t) => {
  const [server, red, blue] = await table(t);
  await red.press("Hero");
  await red.page.getByText("Start work").tap();
  await red.press(/^Wait an hour/);
  await red.sees("1 h left");
  await server.gm("spawn Zombie 6,0 hostile");
  await red.sees("Scout sees Zombie");
  assert.deepEqual((await blue.game()).view.questions, []);
  await red.shot("own-question");
  await red.press("Notes");
  await red.press("A question is waiting");
  await red.press("Continue");
  await red.until(({ view }) => view.questions.length === 0);
  await server.gm("remove Zombie", "start Scout sleep", "tick 600");
  await red.press("Hero");
  await red.sees("7 h left");
  await red.press("Set aside");
  await red.press("Resume");
  await red.until(({ view }) => view.sheets[0].work?.time_left === "7 h");
});

test("a note is text, and reaches only those it is for", async (t) => {
  const [, red, blue] = await table(t);
  const text = '<img src=x onerror="alert(1)"> "quoted" # & more';
  for (const [cell, note, readers] of [
    [[3, 1], "Mine alone", "Keep to myself"],
    [[4, 3], text, "Tell the party"],
  ]) {
    await red.tapHex(cell);
    await red.press("Pin a note");
    await red.page.getByLabel("Your note").fill(note);
    await red.shot("note");
    await red.press(readers);
    await red.button("Ping").waitFor({ state: "hidden" });
  }
  await Promise.all([red.press("Notes"), blue.press("Notes")]);
  await Promise.all([red.sees("Mine alone"), blue.sees(text)]);
  await red.shot("notes");
  assert.equal(await blue.page.locator("img").count(), 0);
  assert.doesNotMatch(JSON.stringify(await blue.game()), /Mine/);
  await red.press("Take the note off");
  await blue.sees("No notes yet");
});

test("a phone says when it is cut off, and comes back to the present, even from a killed host", async (t) => {
  const [server, red, blue] = await table(t);
  await red.page.context().setOffline(true);
  await red.sees("Trying again");
  await red.shot("offline");
  await server.gm("place Scout 5,3");
  await red.page.context().setOffline(false);
  await red.until(at([5, 3]));

  await server.kill();
  await blue.sees("Trying again");
  await server.run();
  await server.gm("hurt Porter 3", "pause");
  await blue.until(({ view }) => view.sheets[0].hit_points.left === 17);
  await blue.sees("The GM has paused the game.");
  assert.ok(at([5, 3])(await red.until(({ table }) => table.paused)));

  await server.gm("revoke red");
  await red.sees("This link does not work");
  await red.shot("revoked");
  assert.equal(await red.game(), null);
});

test("a route can be turned down, and a night's duty chosen", async (t) => {
  const [server, red, blue] = await table(t, "expedition", { opening: TWO_PLAYERS });
  await red.tapHex([4, 4]);
  await red.press("Then on to…");
  await red.tapHex([4, 3]);
  await red.press(/^Fast/);
  await red.press(/^Set out/);
  await blue.sees("to get lost");
  await blue.sees("at a fast pace");
  await blue.press("No");
  await red.sees("blue says no.");
  assert.deepEqual((await server.gm("journey")).route, []);

  await blue.press("Party");
  const duties = blue.page.getByRole("group", { name: "Duties of Delver" });
  await duties.getByRole("combobox").last().selectOption({ label: "Keep watch" });
  await red.until(({ view }) => view.parties[0].members[3].duties[2] === "watch");
  await duties.scrollIntoViewIfNeeded();
  await blue.shot("duties");
});

test("every control on every screen has a name and is 44 pixels or more", async (t) => {
  const [, red] = await table(t, "expedition", { opening: TWO_PLAYERS });
  const faults = () =>
    red.page.locator("button, select, input, textarea, summary").evaluateAll((all) => {
      const isFaulty = (it) => {
        const { width, height } = it.getBoundingClientRect();
        const name = it.ariaLabel || it.labels?.[0]?.textContent || it.textContent;
        return it.checkVisibility() && (!name || Math.min(width, height) < 44 || it.scrollWidth > width + 1);
      };
      return all.filter(isFaulty).map((it) => it.outerHTML);
    });
  await red.tapHex([9, 3]);
  await red.sees("%");
  for (const tab of ["Map", "Hero", "Party", "Story", "Notes"]) {
    await red.press(tab);
    await red.page.locator(`body[data-tab="${tab.toLowerCase()}"]`).waitFor();
    assert.deepEqual(await faults(), [], tab);
  }
});

test("a small phone, and one on its side, have the chosen hex and its card's button in sight", async (t) => {
  const [, red] = await table(t, "expedition", { opening: TWO_PLAYERS });
  await red.tapHex([6, 4]);
  await red.sees("%");
  for (const [width, height] of [
    [320, 568],
    [844, 390],
  ]) {
    await red.page.setViewportSize({ width, height });
    await red.page.waitForFunction((width) => document.getElementById("map").width === width * 2, width);
    const [hex, { x, y, width: wide, height: high }] = [
      await red.placeOf([6, 4]),
      await red.button(/^Set out/).boundingBox(),
    ];
    const at = (point) => red.page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.tagName, point);
    await red.shot(`size-${width}`);
    assert.deepEqual(
      [await at([hex.x, hex.y]), await at([x + wide / 2, y + high - 3])],
      ["CANVAS", "BUTTON"],
    );
  }
});

test("the GM's pictures are drawn", async (t) => {
  const painter = await Phone.blank(browser, { viewport: { width: 360, height: 220 } });
  await painter.page.setContent('<body style="background: #f0f">');
  const files = { "paint.png": await painter.page.screenshot() };
  const opening = ["ambient bright", "background paint.png 20,20 30,34.64", "set Scout img paint.png"];
  const [, red] = await table(t, CELLAR, { files, opening });
  await red.page.locator("#heroes img").waitFor();
  const { x, y } = await red.placeOf([5, 1]);
  await red.page.waitForFunction(
    ([x, y]) => {
      const map = document.getElementById("map");
      const [red, green] = map
        .getContext("2d")
        .getImageData(x * 2, (y - map.getBoundingClientRect().top) * 2, 1, 1).data;
      return red > 200 && green < 60;
    },
    [x, y],
  );
  await red.shot("pictures");
});

test("the page works under a proxy's prefix, and asks nothing of any other place", async (t) => {
  const server = await Server.start("ruin");
  const [host, port] = server.listening.split(":");
  const inside = (path) => path.replace(/^\/our\/game\//, "/");
  const proxy = createServer((asked, answer) => {
    request({ host, port, path: inside(asked.url), headers: asked.headers }, (reply) => {
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers));
    }).end();
  });
  proxy.on("upgrade", (asked, socket) => {
    const headers = Object.entries(asked.headers).map((it) => `${it.join(": ")}\r\n`);
    const onward = connect(port, host).on("error", () => socket.destroy());
    onward.write(`GET ${inside(asked.url)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    socket
      .on("error", () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const phone = await Phone.blank(browser);
  t.after(async () => {
    await phone.page.context().close();
    await server.end();
    proxy.close().closeAllConnections();
  });

  const [base, asked] = [`http://127.0.0.1:${proxy.address().port}/our/game/`, []];
  phone.page.on("request", (it) => asked.push(it.url()));
  phone.page.on("websocket", (it) => asked.push(it.url().replace("ws", "http")));
  await phone.page.goto(base + new URL(server.links.party).hash);
  await phone.button("Ranger").locator("path[d^=M]").waitFor();
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(base)),
    [],
  );
});
