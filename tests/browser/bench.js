// Prints the page's rows of docs/performance.md: what a first load weighs, and how long it takes.

import { launch, Phone, Server } from "./support.js";

const RUNS = 5;
const SLOWDOWN = 4;

/** From opening the link until the map has been drawn, with an empty cache. */
async function load(browser, link, rate) {
  const { page } = await Phone.blank(browser);
  const session = await page.context().newCDPSession(page);
  let bytes = 0;
  session.on("Network.loadingFinished", (it) => (bytes += it.encodedDataLength));
  session.on("Network.webSocketFrameReceived", (it) => (bytes += Buffer.byteLength(it.response.payloadData)));
  await session.send("Network.enable");
  await session.send("Emulation.setCPUThrottlingRate", { rate });
  await page.goto(link, { waitUntil: "commit" });
  const drawn = await page.waitForFunction(() => {
    const map = document.querySelector("#map[data-scale]");
    // Reading a pixel makes the browser finish the painting that it has put off.
    return map?.getContext("2d").getImageData(0, 0, 1, 1) && performance.now();
  });
  const ms = await drawn.jsonValue();
  await page.waitForLoadState("networkidle");
  await page.context().close();
  return { ms, bytes };
}

const verdict = (goal, isMet) => `under ${goal}: ${isMet ? "met" : "**missed**"}`;
const browser = await launch();
for (const scene of ["expedition", "ruin"]) {
  const server = await Server.start(scene);
  const median = async (rate) => {
    const runs = [];
    while (runs.length < RUNS) runs.push(await load(browser, server.links.party, rate));
    return runs.sort((a, b) => a.ms - b.ms)[RUNS >> 1];
  };
  const [usual, slow] = [await median(1), await median(SLOWDOWN)];
  const rows = [
    [
      `a first load of the ${scene}`,
      `${Math.round(slow.bytes / 1000)} KB`,
      "the limit",
      "150 KB",
      `${(150_000 / slow.bytes).toFixed(1)}×`,
      verdict("150 KB", slow.bytes < 150_000),
    ],
    [
      `its map drawn, with the CPU slowed ${SLOWDOWN} times`,
      `${Math.round(slow.ms)} ms`,
      "at full speed",
      `${Math.round(usual.ms)} ms`,
      `1/${(slow.ms / usual.ms).toFixed(1)}`,
      verdict("2 s", slow.ms < 2000),
    ],
  ];
  rows.forEach((row) => console.log(`| ${row.join(" | ")} |`));
  await server.end();
}
await browser.close();
