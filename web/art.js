// Icons and the GM's pictures. Each is fetched when it is first drawn, and drawn once it is there.

/** @import { Cell } from "./protocol" */
import { KEY } from "./connection.js";
import { h } from "./dom.js";
import { update } from "./state.js";

const SVG = "http://www.w3.org/2000/svg";
const MAX_ICONS_A_FETCH = 100;
const RETRY_MS = 3000;

/** @type {Map<string, string>} Empty until it has come, and for a name that is no icon. */
const outlines = new Map();
/** @type {string[]} */
const wanted = [];

async function fetchIcons() {
  const names = wanted.splice(0, MAX_ICONS_A_FETCH);
  if (wanted.length > 0) fetchIcons();
  try {
    const response = await fetch(`icons/${encodeURIComponent(names.join(","))}`);
    Object.entries(await response.json()).forEach(([name, path]) => outlines.set(name, path));
    update();
  } catch {
    setTimeout(() => names.forEach((name) => outlines.delete(name)), RETRY_MS);
  }
}

/**
 * An icon as an SVG path in a square of 256.
 * @param {string} name With `!` before it for the solid one.
 */
export function outline(name) {
  if (!outlines.has(name)) {
    outlines.set(name, "");
    if (wanted.push(name) === 1) queueMicrotask(fetchIcons);
  }
  return outlines.get(name) ?? "";
}

/** @type {Map<string, { version: string, image?: HTMLImageElement }>} */
const pictures = new Map();
/** Counts the pictures that have come, so that what was drawn without one is drawn again. */
export let picturesLoaded = 0;

/** @param {string} address @param {string} version The last one is kept until this has come. */
function picture(address, version) {
  const known = pictures.get(address) ?? { version: "\n" };
  pictures.set(address, known);
  const load = async () => {
    const response = await fetch(address, { headers: { Authorization: `Bearer ${KEY}` } });
    if (!response.ok) return;
    const image = new Image();
    image.src = URL.createObjectURL(await response.blob());
    await image.decode();
    if (known.image) URL.revokeObjectURL(known.image.src);
    known.image = image;
    picturesLoaded += 1;
    update();
  };
  if (known.version !== version) {
    known.version = version;
    load().catch(() => setTimeout(() => (known.version = "\n"), RETRY_MS));
  }
  return known.image;
}

/** @param {string | null} image */
export const isPicture = (image) => image?.startsWith("picture:") ?? false;

/** @param {string} image */
export const tokenArt = (image) => picture(`art/${image}`, "");

/** @param {string} image @param {Cell} corner @param {string} version */
export const groundArt = (image, corner, version) => picture(`ground/${image}/${corner.join("/")}`, version);

/** @param {string | null} image An icon's name or a picture's. */
export function icon(image, otherwise = "sparkle") {
  const art = image && isPicture(image) && tokenArt(image);
  if (art) return h("img.icon", { src: art.src, alt: "" });
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  Object.entries({ viewBox: "0 0 256 256", class: "icon", "aria-hidden": "true" }).forEach((it) =>
    svg.setAttribute(...it),
  );
  path.setAttribute("d", (image && !isPicture(image) && outline(image)) || outline(otherwise));
  svg.append(path);
  return svg;
}
