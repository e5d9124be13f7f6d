// Two players who play the expedition to its end, with nothing but their fingers.

const [LANDING, RAPIDS, TEMPLE] = [
  [2, 5],
  [9, 3],
  [9, 4],
];
/** One turn's walk after another: to the altar behind the golem's back, and out again. */
const RAID = "5,8 9,7 13,5 17,6 21,6 23,7 19,7 15,5 11,7 7,8 3,7"
  .split(" ")
  .map((cell) => cell.split(",").map(Number));
const MAX_STEPS = 150;

export class Expedition {
  #shots = new Set();
  #restedOn = 0;

  /** Red has the Ranger. `gmSays` may settle a proposal in blue's place, and says whether it has. */
  constructor(red, blue, gmSays = async () => false) {
    Object.assign(this, { red, blue, gmSays });
  }

  async play() {
    for (let step = 0; step < MAX_STEPS; step++) {
      const { view } = await this.#settled();
      const [party] = view.parties;
      if (process.env.HEXWATCH_SHOTS) console.log(view.day, view.time, view.log.at(-1)?.text);
      if (party.quest.ending) return party.quest.ending;
      else if (party.visit?.noticed === null) await this.#raid();
      else if (party.visit) await this.#meet();
      else if (view.questions.length > 0) await this.#answer(view.questions[0]);
      else if (!(await this.#rest())) await this.#travel(party);
    }
    throw new Error("the expedition never ends");
  }

  async #shot(phone, name) {
    if (!this.#shots.has(name)) await phone.shot(name);
    this.#shots.add(name);
  }

  /** Once the clock stands, and both phones show the same moment. */
  async #settled() {
    const isAtRest = ({ table }) => !table.running && table.proposals.length === 0;
    const game = await this.red.until(isAtRest);
    await this.blue.until((other) => isAtRest(other) && other.view.turn >= game.view.turn);
    await this.red.placeOf([0, 0]);
    return game;
  }

  async #agreed(by = this.red) {
    const other = by === this.red ? this.blue : this.red;
    const { number, text } = (await by.until(({ table }) => table.proposals.length > 0)).table.proposals[0];
    await this.#shot(other, `proposal-${text.split(" ")[0]}`);
    if (!(await this.gmSays(text))) await other.press("Agree");
    for (const phone of [this.red, this.blue]) {
      await phone.until(({ table }) => table.proposals.every((it) => it.number !== number));
    }
    await this.#settled();
  }

  async #propose(label, by = this.red) {
    await by.press(label);
    await this.#agreed(by);
  }

  async #answer(question) {
    await this.#shot(this.red, "question");
    if (question.token === null) return this.#propose("Continue");
    await this.red.press("Continue");
    await this.red.until(({ view }) => view.questions[0]?.token !== question.token);
  }

  async #meet() {
    await this.#shot(this.red, "encounter");
    const games = await Promise.all([this.red.game(), this.blue.game()]);
    if (!games.some(({ view }) => view.parties[0].visit.beset)) {
      const by = games[0].view.sheets.some((it) => !it.down) ? this.red : this.blue;
      return this.#propose(/^(Slip away|Move on|Flee)$/, by);
    }
    const hasFoes = ({ view }) =>
      view.maps.at(-1).tokens.some(({ seen }) => !seen || (seen.disposition === "Hostile" && !seen.down));
    const fighters = [this.red, this.blue].filter((_, at) => hasFoes(games[at]));
    await fighters[0].press(/^(Fight|Ambush|Attack)$/);
    if (fighters.length === 1) return this.#agreed(fighters[0]);
    // The second player's order is their agreement too.
    await this.blue.sees("proposes to let the clock run");
    await this.#shot(this.blue, "fight");
    await this.blue.press("Attack");
    await this.red.until(({ table }) => table.proposals.length === 0);
  }

  async #raid() {
    await this.red.press("Ranger");
    for (const cell of RAID) {
      await this.red.goTo(cell);
      await this.red.button("Hold").waitFor();
      await this.#propose("One turn");
      if (cell !== RAID[3]) continue;
      await this.red.press("Back to where you are");
      await Promise.all([this.red.shot("temple"), this.blue.shot("temple-blue")]);
    }
    await this.#propose(/^(Leave|Flee)$/);
  }

  async #rest() {
    for (const phone of [this.red, this.blue]) {
      const { view } = await phone.game();
      const hurt = view.sheets.find(
        ({ down, hit_points }) => !down && hit_points.left < hit_points.most * 0.4,
      );
      if (!hurt || view.day === this.#restedOn || view.parties[0].mode !== "halted") continue;
      this.#restedOn = view.day;
      await phone.press(hurt.name);
      await phone.press("Hero");
      await phone.page.getByText("Start work").tap();
      await this.#shot(phone, "work");
      await phone.press(/^Take a short rest/);
      await this.#propose("Run the clock", phone);
      await phone.press("Map");
      return true;
    }
    return false;
  }

  async #travel({ quest, believed, sites, pace, route, lost }) {
    const isAt = (cell) => !lost && String(cell) === String(believed);
    if (quest.goals_met < 2 && sites.length > 0) {
      if (pace !== "slow") {
        await this.blue.press("Party");
        await this.#propose("Slow", this.blue);
        await this.blue.press("Map");
      }
      return this.#propose(`Enter ${sites[0]}`);
    }
    if (route.length > 0) return this.#propose("Travel on");
    const outward = isAt(RAPIDS) || quest.goals_met === 1 ? TEMPLE : RAPIDS;
    const goal = quest.goals_met < 2 ? outward : isAt(TEMPLE) ? RAPIDS : LANDING;
    await this.red.tapHex(goal);
    await this.red.press(/^Normal/);
    await this.red.sees("%");
    await this.#shot(this.red, "route");
    await this.#propose(/^Set out/);
  }
}
