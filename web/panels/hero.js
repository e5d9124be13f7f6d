// One of the player's tokens: its wounds, work, pack, senses and effects.

/** @import { ItemData, Options, SheetData, TraitData, WorkData } from "../protocol" */
import { ask, give, play, word } from "../actions.js";
import { icon } from "../art.js";
import { h, sentence, typedIn } from "../dom.js";
import { distance } from "../map/hex.js";
import { game, hero, mapNamed, party, update, view } from "../state.js";
import {
  button,
  buttons,
  choice,
  empty,
  figures,
  healthBar,
  iconButton,
  mainButton,
  offerButton,
  section,
} from "./widgets.js";

/** @type {string | null} The item that is being handed over. */
let handing = null;

export function heroPanel() {
  const [own, { sheets }] = [hero(), view()];
  if (!own) return [empty("user", "You have no character just now.")];
  return [
    sheets.length > 1 &&
      choice(
        sheets.map((it) => [it.name, it.name]),
        own.name,
        (name) => update({ hero: name, together: false }),
      ),
    summary(own),
    section("Work", work(own)),
    section(
      "Pack",
      own.pack.length > 0
        ? h(
            "ul.lines",
            {},
            own.pack.flatMap((it) => itemRow(own, it)),
          )
        : h("p.faint", {}, "Nothing."),
    ),
    section("Senses", traits(own.senses)),
    own.effects.length > 0 && section("Effects", traits(own.effects)),
  ];
}

/** @param {SheetData} own */
function summary({ name, image, down, hit_points, armour, passive_perception }) {
  const exhaustion = party()?.members.find((it) => it.name === name)?.exhaustion;
  const wounds = hit_points && `${down ? "Fallen. " : ""}${hit_points.left} of ${hit_points.most} hit points`;
  return h(
    "div.card",
    {},
    h(
      "div.row",
      {},
      h("div.portrait", {}, icon(image, "user")),
      h("div.grow.stack", {}, h("h2", {}, name), hit_points && healthBar(hit_points), h("small", {}, wounds)),
    ),
    figures([
      [armour, "armour"],
      [passive_perception, "passive Perception"],
      [exhaustion ?? 0, "exhaustion"],
    ]),
  );
}

/** @param {TraitData[]} all */
const traits = (all) =>
  h(
    "ul.lines",
    {},
    all.map(({ name, image, detail, works }) =>
      h("li", {}, icon(image), h(works ? "span.grow" : "span.grow.off", {}, name), h("small", {}, detail)),
    ),
  );

/** @param {WorkData} work @param {string} [note] */
const workLine = ({ image, text, time_left }, note) =>
  h(
    "p.row",
    {},
    icon(image),
    h("span.grow", {}, sentence(text)),
    h("small", {}, [note, time_left && `${time_left} left`].filter(Boolean).join(", ")),
  );

/** @param {SheetData} own */
function work(own) {
  const [who, current] = [word(own.name), own.work];
  const offers = /** @type {Partial<Options> | undefined} */ (ask(`options ${who}`))?.offers ?? [];
  const start = (/** @type {(typeof offers)[number]} */ offer) => {
    give(offer.needs_subject ? `${offer.command} name ${word(typedIn("subject"))}` : offer.command);
    document.querySelector("#panel details")?.removeAttribute("open");
  };
  const [studies, others] = [
    offers.filter((it) => it.needs_subject),
    offers.filter((it) => !it.needs_subject),
  ];
  const subject = h(
    "label.field",
    {},
    "The subject, for the work below",
    h("input", { id: "subject", value: "history", maxlength: 60 }),
  );
  const setAside = own.backlog
    .map((it, at) => ({ ...it, entry: `@${at + 1}` }))
    .filter((it) => !it.journey)
    .reverse();
  return [
    h(
      "div.stack",
      {},
      current && [
        workLine(current),
        current.percent !== null && h("progress", { value: current.percent / 100, "aria-label": "Progress" }),
        current.stalled && h("p.bad", {}, sentence(current.stalled)),
      ],
      current &&
        !current.journey &&
        buttons(
          !game().table.running &&
            !game().table.rolling &&
            view().questions.length === 0 &&
            mainButton("Run the clock", "play", play),
          button("Set aside", null, () => give(`cancel ${who}`)),
          button("Give up", null, () => give(`stop ${who}`)),
        ),
      setAside.flatMap((it) => [
        workLine(it, "set aside"),
        h(
          "div.row",
          {},
          button("Resume", "play", () => give(`resume ${who} ${it.entry}`), { class: "grow" }),
          iconButton("Forget it", "trash", () => give(`forget ${who} ${it.entry}`)),
        ),
      ]),
    ),
    h(
      "details",
      { "data-key": own.name },
      h("summary", {}, icon("hammer"), h("span.grow", {}, "Start work"), icon("caret-down")),
      h(
        "div.stack",
        {},
        others.map((it) => offerButton(it, () => start(it))),
        studies.length > 0 && subject,
        studies.map((it) => offerButton(it, () => start(it))),
      ),
    ),
  ];
}

/** @param {SheetData} own @param {ItemData} stack */
function itemRow(own, { item, image, count, unit, usable }) {
  const map = mapNamed(own.map);
  const beside =
    map?.tokens.flatMap(({ at, seen }) =>
      seen && seen.name !== own.name && distance(map, at, own.at) <= 1 ? [seen.name] : [],
    ) ?? [];
  const toggle = () => {
    handing = handing === item ? null : item;
    update();
  };
  const hand = async (/** @type {string} */ to) => {
    if (await give(`hand ${word(own.name)} ${word(item)} ${word(typedIn("count"))} ${word(to)}`)) toggle();
  };
  const amount = h(
    "label.field",
    {},
    "How many",
    h("input", { id: "count", type: "number", inputmode: "numeric", min: 1, max: count, value: 1 }),
  );
  return [
    h(
      "li",
      { "data-key": item },
      icon(image, "package"),
      h("span.grow", {}, sentence(item), h("span.faint", {}, ` × ${count} ${unit}`)),
      usable &&
        button("Use", null, () => give(`use ${word(own.name)} ${word(item)}`), {
          "aria-label": `Use ${item}`,
        }),
      beside.length > 0 &&
        button("Give", null, toggle, { "aria-label": `Give ${item}`, "aria-pressed": handing === item }),
    ),
    handing === item &&
      beside.length > 0 &&
      h(
        "li",
        { "data-key": "handing" },
        h(
          "div.grow.stack",
          {},
          amount,
          buttons(beside.map((to) => button(`To ${to}`, null, () => hand(to)))),
        ),
      ),
  ];
}
