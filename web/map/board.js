// The map's canvas. The ground is painted once into a layer, which is only moved as the map is.

/** @import { Cell, MapData } from "../protocol" */
/** @import { Pen } from "./ground.js" */
/** @import { Box, Point } from "./hex.js" */
import { picturesLoaded } from "../art.js";
import { byId } from "../dom.js";
import { game, hero, isFoe, isTv, party, shownMap, state, update, view } from "../state.js";
import { Camera } from "./camera.js";
import { paintChart } from "./chart.js";
import { paintFloor, VOID } from "./floor.js";
import { knownIn, newPen } from "./ground.js";
import { boxAround, boxOf, cellAt, centre, gap, holds } from "./hex.js";
import { paintPieces } from "./pieces.js";

/** While the map moves, the layer reaches so far beyond each edge of the screen, as a share of the screen. */
const MARGIN = 0.2;
const MAX_DENSITY = 2;
/** While the map moves, the layer is painted no more often. */
const REPAINT_MS = 160;
/** A first look takes in what is known within so many map units. */
const NEARBY = 14;
/** On a local map, it takes in every token, and this much of the ground. */
const ROOM = 6.5;

const canvas = /** @type {HTMLCanvasElement} */ (byId("map"));
const screen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false }));
const camera = new Camera();

/** @type {{ pen: Pen, box: Box, scale: number, madeFrom: unknown[], at: number } | null} */
let layer = null;
/** What the camera last went after, so that it goes after each thing once. */
const followed = { map: /** @type {string | null} */ (null), home: "", target: "", ping: 0, routes: "" };
let frameRequest = 0;

/** The part of the canvas that nothing lies over. */
function clearFrame() {
  const [top, dock] = [byId("heroes").offsetHeight, byId("dock")];
  const frame = { left: 0, top, right: canvas.clientWidth, bottom: canvas.clientHeight };
  // On a phone that lies on its side, the cards stand at the right.
  if (getComputedStyle(dock).marginRight === "0px" && dock.offsetLeft > 0)
    return { ...frame, right: dock.offsetLeft };
  return { ...frame, bottom: Math.max(frame.bottom - dock.offsetHeight, top + 60) };
}

/** @param {MapData} map @returns {Cell} Where the player is on it. */
function homeOn(map) {
  const [own, journey] = [hero(), party()];
  if (own?.map === map.name) return own.at;
  if (journey?.map === map.name) return journey.believed;
  return (map.tokens.find((it) => !isFoe(it)) ?? map.tokens.at(0))?.at ?? [map.columns >> 1, map.rows >> 1];
}

/** Shows the player's place, with what is known or to be reckoned with around it. */
export function recentre() {
  const map = shownMap();
  if (!map) return;
  const [home, frame] = [centre(map, homeOn(map)), clearFrame()];
  const near = knownIn(map, boxAround([home], NEARBY * (isTv() ? 3 : 1)));
  const known = near.filter((it) => it.terrain.pattern !== "Waves").map((it) => it.middle);
  const room = known.filter((it) => gap(it, home) < ROOM);
  const tokens = [...room, ...map.tokens.map((it) => centre(map, it.at))];
  const box = boxAround([home, ...(map.overland ? known : tokens)], map.overland ? 2.8 : 1.8);
  // An encounter may open far off, and its creatures matter more than large hexes.
  camera.fit(
    box,
    frame,
    map.overland ? [21, isTv() ? 70 : 44] : [party()?.visit?.noticed === null ? 17 : 11, isTv() ? 48 : 26],
  );
  camera.reveal(home, frame, 2.5);
  redraw();
}

/** @param {MapData} map */
function follow(map) {
  const [frame, ping] = [clearFrame(), state.pings.findLast((it) => it.map === map.name)];
  const routes = party()?.map === map.name ? game().table.proposals.flatMap((it) => it.route) : [];
  const now = {
    routes: routes.length > 0 && !state.target ? `${routes} ${frame.bottom}` : "",
    map: map.name,
    home: `${hero()?.name} ${homeOn(map)} ${view().questions.length} ${party()?.mode}`,
    target: state.target ? `${state.target.at} ${frame.bottom} ${frame.right}` : "",
    ping: ping?.since ?? 0,
  };
  if (now.map !== followed.map) recentre();
  else if (now.routes && now.routes !== followed.routes) {
    const ends = [homeOn(map), ...routes].map((cell) => centre(map, cell));
    camera.fit(boxAround(ends, 2.2), frame, [Math.min(camera.scale, 8), camera.scale]);
  } else if (state.target && now.target !== followed.target)
    camera.reveal(centre(map, state.target.at), frame, 0.9);
  else if (ping && now.ping !== followed.ping) camera.reveal(centre(map, ping.at), frame);
  else if (state.noticed) camera.reveal(centre(map, state.noticed), frame);
  else if (now.home !== followed.home) camera.reveal(centre(map, homeOn(map)), frame, 4);
  Object.assign(followed, now);
  state.noticed = null;
}

/** @param {MapData} map @param {Box} shown @param {number} density @param {boolean} isMoving */
function renewLayer(map, shown, density, isMoving) {
  const journey = party();
  const madeFrom = [
    map.name,
    map.ground,
    map.murk,
    map.picture,
    picturesLoaded,
    map.columns,
    map.rows,
    journey?.lost,
  ];
  const isCurrent = layer?.madeFrom.every((it, at) => it === madeFrom[at]);
  const covers =
    layer &&
    layer.box.left <= shown.left &&
    layer.box.top <= shown.top &&
    layer.box.right >= shown.right &&
    layer.box.bottom >= shown.bottom;
  if (layer && isCurrent && covers && layer.scale === camera.scale) return true;
  if (layer && isCurrent && isMoving && (covers || performance.now() - layer.at < REPAINT_MS)) return false;

  const margin = isMoving ? MARGIN : 0;
  const [wide, high] = [(shown.right - shown.left) * margin, (shown.bottom - shown.top) * margin];
  const box = {
    left: shown.left - wide,
    top: shown.top - high,
    right: shown.right + wide,
    bottom: shown.bottom + high,
  };
  const pixels = camera.scale * density;
  const [width, height] = [
    Math.round((box.right - box.left) * pixels),
    Math.round((box.bottom - box.top) * pixels),
  ];
  const pen = layer?.pen ?? newPen(width, height);
  Object.assign(pen.canvas, { width, height });
  Object.assign(pen, { fillStyle: VOID, lineCap: "round", lineJoin: "round" }).fillRect(0, 0, width, height);
  pen.setTransform(pixels, 0, 0, pixels, -box.left * pixels, -box.top * pixels);
  if (map.overland) paintChart(pen, map, box, `${journey?.lost} ${journey?.trail.length}`);
  else paintFloor(pen, map, box);
  layer = { pen, box, scale: camera.scale, madeFrom, at: performance.now() };
  return true;
}

function draw() {
  cancelAnimationFrame(frameRequest);
  frameRequest = 0;
  const [map, density, now] = [
    state.game && shownMap(),
    Math.min(devicePixelRatio, MAX_DENSITY),
    performance.now(),
  ];
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const size = { width: Math.round(width * density), height: Math.round(height * density) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  screen.setTransform(density, 0, 0, density, 0, 0);
  Object.assign(screen, { fillStyle: VOID }).fillRect(0, 0, width, height);
  if (!map || width * height === 0) return;

  const isGliding = camera.advance(now);
  const shown = boxAround([camera.toMap([0, 0]), camera.toMap([width, height])]);
  const isSharp = renewLayer(map, shown, density, isGliding || camera.isHeld);
  if (layer) {
    const { pen, box } = layer;
    screen.drawImage(
      pen.canvas,
      ...camera.toScreen([box.left, box.top]),
      (box.right - box.left) * camera.scale,
      (box.bottom - box.top) * camera.scale,
    );
  }
  const isAnimated = paintPieces(screen, map, camera, now);
  // For whoever drives the page from outside, as its tests do.
  Object.assign(canvas.dataset, { origin: camera.origin, scale: camera.scale, moving: isGliding });
  if (isGliding || isAnimated || !isSharp) redraw();
}

function redraw() {
  frameRequest ||= requestAnimationFrame(draw);
}

export function drawBoard() {
  const map = shownMap();
  if (map) follow(map);
  draw();
}

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {(map: MapData, cell: Cell) => void} onTap */
export function setUpBoard(onTap) {
  /** @param {(map: MapData) => Cell} choose */
  const tap = (choose) => {
    const map = shownMap();
    if (map && holds(map, choose(map))) onTap(map, choose(map));
    else update({ target: null });
  };
  const onMove = () => {
    const map = shownMap();
    if (map)
      camera.keepIn(
        boxAround(
          [
            [boxOf(map).left, boxOf(map).top],
            [boxOf(map).right, boxOf(map).bottom],
          ],
          4,
        ),
        clearFrame(),
      );
    redraw();
  };
  camera.listen(canvas, onMove, (point) => tap((map) => cellAt(map, point)));
  canvas.addEventListener("keydown", ({ key }) => {
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    const from = (/** @type {MapData} */ map) => state.target?.at ?? homeOn(map);
    if (key in ARROWS || key === "Enter") tap((map) => [from(map)[0] + dx, from(map)[1] + dy]);
    if (key === "Escape") update({ target: null });
  });
  new ResizeObserver(() => state.game && update()).observe(canvas);
}
