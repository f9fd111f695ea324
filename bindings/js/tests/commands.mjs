// Those of bindings/tests/pack, and the game of bindings/tests/same_saves.py. It runs in Node and in a browser.

export const boom = new RangeError("boom");

export const commands = [
  {
    name: "SIPHON",
    params: [{ name: "n" }],
    acts_on: "TargetOrFoe",
    handler: ({ stage, me, who, amounts, last }, game) =>
      stage === 0 ? { Call: [[{ Damage: [who, amounts.n + game.counter(me, "vigor")] }]] } : [{ Heal: [me, last] }],
  },
  {
    name: "GAMBLE",
    handler({ stage, me, last }) {
      if (stage === 0) return { Call: [[{ Gain: [me, "vigor", 1] }, { ChooseOption: [me, ["Cards", "Notes"]] }]] };
      return last === 1 ? [{ Draw: [me, 1] }] : [{ SetData: [["10"], 0.5] }, { SetData: [["9"], 0.5] }];
    },
  },
  {
    name: "BOOM",
    handler() {
      throw boom;
    },
  },
];

export function lastSave(pack, encounter, seed) {
  let game = pack.newGame(encounter, BigInt(seed));
  for (let decisions = 1, waiting = game.act("Start"); waiting !== "Over"; decisions++) {
    waiting = game.follow(game.advise("Random", 1));
    if (decisions % 7 === 0) game = pack.loadGame(game.save());
  }
  return game.save();
}
