// The settlement that the party has stopped in or the traders that it has met, and the rumours that it has heard.

/** @import { SheetData, TownView } from "../protocol" */
import { give, word } from "../actions.js";
import { icon } from "../art.js";
import { h, sentence } from "../dom.js";
import { hero, isMember, party, update, view } from "../state.js";
import { button, buttons, choice, prose, section } from "./widgets.js";

/** How many are bought or sold at once. */
let count = 1;

export function town() {
  const [here, own] = [party()?.town, hero()];
  if (!here || !own || own.down || !isMember(own.name)) return undefined;
  if (!here.is_settlement) return section(here.name, market(here, own));
  const listen = button("Listen for rumours", "ear", () => give(`gossip ${word(own.name)}`), {
    disabled: here.has_gossiped,
  });
  return section(
    `In ${here.name}`,
    market(here, own),
    buttons(listen),
    here.has_gossiped && h("small", {}, "There is nothing more to hear today."),
  );
}

/** @param {TownView} here @param {SheetData} own */
function market({ money, wares }, own) {
  if (!money || wares.length === 0) return [];
  const carried = (/** @type {string} */ item) => own.pack.find((it) => it.item === item)?.count ?? 0;
  const setCount = (/** @type {string} */ chosen) => {
    count = Number(chosen);
    update();
  };
  /** @param {string} verb @param {string} item @param {number} price @param {boolean} isPossible */
  const deal = (verb, item, price, isPossible) =>
    h(
      "button",
      {
        type: "button",
        onclick: () => give(`${verb} ${word(own.name)} ${word(item)} ${count}`),
        "aria-label": `${sentence(verb)} ${item}, at ${price} each`,
        disabled: !isPossible,
      },
      sentence(verb),
      h("span.gold", {}, icon("coins"), ` ${price}`),
    );
  const traders = view().sheets.filter((it) => !it.down && isMember(it.name));
  return [
    traders.length > 1 &&
      choice(
        traders.map(({ name }) => [name, name]),
        own.name,
        (name) => update({ hero: name }),
      ),
    h(
      "p.row",
      {},
      h("span.gold.grow", {}, icon("coins"), ` ${own.name} has ${carried(money)} ${money}`),
      h("small", {}, "Prices are for one"),
    ),
    choice(
      [
        ["1", "One at a time"],
        ["5", "Five"],
        ["10", "Ten"],
      ],
      String(count),
      setCount,
    ),
    ...wares.map(({ item, price, offer }) =>
      h(
        "div.row.ware",
        { "data-key": item },
        h("span.grow", {}, sentence(item), carried(item) > 0 && h("span.faint", {}, ` (${carried(item)})`)),
        deal("buy", item, price, carried(money) >= price * count),
        deal("sell", item, offer, carried(item) >= count && (offer > 0 || count > 1)),
      ),
    ),
  ];
}

/** The latest first. */
export function rumours() {
  const heard = party()?.rumours ?? [];
  return (
    heard.length > 0 && section("Rumours", heard.map((text) => h("div.rumour", {}, prose(text))).reverse())
  );
}
