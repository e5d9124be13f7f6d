// A served game with its GM's console, and phones that play it by touch.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { centre } from "../../web/map/hex.js";

const PROJECT = resolve(import.meta.dirname, "../..");
const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? join(PROJECT, "target"));
const PROGRAM = process.env.HEXWATCH ?? join(TARGET, "debug/hexwatch");
const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
/** Only a failing run waits this long. */
const PATIENCE_MS = 60_000;

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

export class Server {
  folder = mkdtempSync(join(tmpdir(), "hexwatch-"));

  /** `scene` is the name of a built-in one, or a scene's text. */
  static async start(scene, { seed = 1, files = {}, args = [] } = {}) {
    const server = new Server();
    const file = scene.startsWith("(") ? "scene.ron" : scene;
    for (const [name, content] of Object.entries({ ...files, "scene.ron": scene })) {
      writeFileSync(join(server.folder, name), content);
    }
    server.args = ["serve", file, "--listen", "127.0.0.1:0", "--seed", seed, "--json", ...args];
    await server.run();
    return server;
  }

  async run() {
    const env = { ...process.env, HEXWATCH_DATA: this.folder };
    this.program = spawn(PROGRAM, this.args, { cwd: this.folder, env, stdio: ["pipe", "pipe", "ignore"] });
    this.lines = createInterface({ input: this.program.stdout })[Symbol.asyncIterator]();
    Object.assign(this, JSON.parse((await this.lines.next()).value));
  }

  /** Gives commands as the GM, and returns the last reply. */
  async gm(...commands) {
    let reply;
    for (const command of commands) {
      this.program.stdin.write(`${command}\n`);
      reply = JSON.parse((await this.lines.next()).value);
      if (!reply.ok) throw new Error(`${command}: ${reply.error}`);
    }
    return reply;
  }

  async linkOf(player) {
    return (await this.gm("links")).links[player];
  }

  async kill() {
    if (this.program.kill("SIGKILL")) await once(this.program, "exit");
  }

  async end() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

export class Phone {
  /** What the page threw or was refused, such as by its content security policy. */
  errors = [];

  static async open(browser, link, device = PHONE) {
    const phone = await Phone.blank(browser, device);
    await phone.page.goto(link);
    await phone.page.locator("#cover").waitFor({ state: "hidden" });
    return phone;
  }

  static async blank(browser, device = PHONE) {
    const phone = new Phone();
    const page = (phone.page = await (await browser.newContext(device)).newPage());
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => phone.errors.push(error.stack));
    page.on("console", (line) => /Content.Security/.test(line.text()) && phone.errors.push(line.text()));
    // The page is built into the program, so this saves a build after each change to it.
    if (process.env.HEXWATCH_PAGE_FROM_DISK) {
      await page.route(/\.(js|css)$/, (route) =>
        route.fulfill({
          path: join(
            PROJECT,
            "web",
            route
              .request()
              .url()
              .match(/(map\/|panels\/)?[^/]+$/)[0],
          ),
        }),
      );
    }
    return phone;
  }

  /** The view and the table, as the page has them. */
  game() {
    return this.page.evaluate(async () => (await import("./state.js")).state.game);
  }

  async until(holds) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await this.page.waitForTimeout(30)) {
      const game = await this.game();
      if (game && holds(game)) return game;
    }
    throw new Error(`it never came about that ${holds}`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).filter({ visible: true }).first();
  }

  press(name) {
    return this.button(name).tap();
  }

  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Where a hex is on the screen, once the map has come to rest. */
  async placeOf(cell) {
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    await this.page.locator('#map[data-moving="false"]').waitFor();
    const { pointy, origin, scale, top, floor } = await this.page.evaluate(async () => ({
      pointy: (await import("./state.js")).shownMap().pointy,
      ...document.getElementById("map").dataset,
      top: document.getElementById("map").getBoundingClientRect().top,
      floor:
        document.querySelector("main").getBoundingClientRect().bottom -
        document.getElementById("dock").offsetHeight,
    }));
    const [x, y] = centre({ pointy }, cell).map((it, axis) => Number(origin.split(",")[axis]) + it * scale);
    return { x, y: y + top, isClear: x > 15 && x < 320 && y > 75 && y + top < floor - 10 };
  }

  /** Drags the map until the hex is clear of everything, and taps it. */
  async tapHex(cell) {
    let place = await this.placeOf(cell);
    for (let drags = 0; !place.isClear && drags < 12; drags++) {
      const towards = (from, to) => Math.min(Math.max(to - from, -130), 130);
      await this.touch([[180, 250]], [[180 + towards(place.x, 180), 250 + towards(place.y, 230)]]);
      place = await this.placeOf(cell);
    }
    await this.page.touchscreen.tap(place.x, place.y);
  }

  /** Puts fingers down, moves them and lifts them. */
  async touch(from, to) {
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, points) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await send("touchStart", from);
    await send("touchMove", to);
    // A finger that is lifted on the move is a fling, and the next tap would only end that.
    await this.page.waitForTimeout(120);
    await send("touchMove", to);
    await send("touchEnd", []);
    await session.detach();
  }

  /** Taps a hex, and again once its card has the way. */
  async goTo(cell) {
    await this.tapHex(cell);
    await this.page.locator("[data-second-tap]").waitFor();
    await this.tapHex(cell);
  }

  /** Into the folder that HEXWATCH_SHOTS names, if it names one. */
  async shot(name) {
    if (!process.env.HEXWATCH_SHOTS) return;
    mkdirSync(process.env.HEXWATCH_SHOTS, { recursive: true });
    await this.page.waitForTimeout(700);
    await this.page.screenshot({ path: join(process.env.HEXWATCH_SHOTS, `${name}.png`) });
  }
}

/** The expedition's heroes, between two players. */
export const TWO_PLAYERS = [
  "set Ranger owner red",
  "set Wizard owner red",
  "set Warlock owner blue",
  "set Delver owner blue",
];
