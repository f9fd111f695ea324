// Runs where the packed package has been installed. PROJECT is the project's folder.

import assert from "node:assert/strict";
import { mkdtemp, mkdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { CardscriptError, Pack, readFolder } from "cardscript";

import { boom, commands } from "./commands.mjs";

const files = await readFolder(`${process.env.PROJECT}/bindings/tests/pack`);
const pack = await Pack.load(files, { commands });
const leech = { Play: [0] };

function started(of = pack) {
  const game = of.newGame("bench", 1);
  assert.deepEqual(game.act("Start"), { Turn: 0 });
  return game;
}

async function withHandler(handler) {
  return started(await Pack.load(files, { commands: [...commands, { name: "MINE", handler }] }));
}

test("refusals have codes and change nothing", () => {
  const game = started();
  const before = game.save();
  assert.throws(() => game.act({ Play: [2] }), { name: "CardscriptError", code: "CannotAfford" });
  assert.throws(() => game.player(1).act(leech), { code: "NotYours" });
  assert.throws(() => game.act("Strat"), { code: "BadRequest", message: /Start/ });
  assert.throws(() => pack.loadGame("{"), CardscriptError);
  assert.throws(() => pack.newGame("bench", NaN), { code: "BadRequest" });
  assert.throws(() => game.act({ Play: [3] }), { code: "Command", cause: boom });
  assert.throws(() => game.player(0).act({ Play: [3] }), { code: "Command", cause: boom });
  assert.equal(game.save(), before);
});

test("faulty content has its diagnostics", async () => {
  const error = await Pack.load({ "a.hex": "\nCard(a, {Scrip: 1})" }).catch((error) => error);
  assert(error instanceof CardscriptError && error instanceof Error);
  const [{ file, line, suggestion }] = error.diagnostics;
  assert.deepEqual([error.code, file, line, suggestion], ["Mistakes", "a.hex", 2, "Script"]);
  await assert.rejects(Pack.load({ "a.hex": { default: "Card(a)" } }), TypeError);
  await assert.rejects(Pack.load(files, { commands: [{ name: "A", actOn: "Me" }] }), /acts_on/);
});

test("a command reads the game and asks", () => {
  const game = started();
  assert.equal(game.legal()[0].name, "Leech «ü» 蛭 🐛");
  assert.deepEqual(game.act({ Play: [1] }), { Answer: 0 });
  assert.equal(game.player(1).question(), undefined);
  assert.deepEqual(game.player(0).question().options, ["Cards", "Notes"]);
  game.answer([1]);
  const copy = game.copy();
  game.act(leech);
  assert.deepEqual([game.evaluate(1, "HEALTH"), copy.evaluate(1, "HEALTH")], ["17", "20"]);
});

test("whatever a handler does wrong only fails its action", async () => {
  let game, kept;
  const faults = [
    [() => game.poll(), /its own game/],
    [() => game.free(), /its own game/],
    [async () => [], /async/],
    [() => undefined, /must return/],
    [(cx, reader) => (kept = reader).counter(cx.me, "vigour"), /did you mean `vigor`/],
    [(cx) => [{ Heal: [cx.me, NaN] }], /number/],
    [() => (function deeper() { return 1 + deeper(); })(), /stack/],
    [() => { throw Object.create(null); }, /threw/],
  ];
  for (const [handler, message] of faults) {
    game = await withHandler(handler);
    const before = game.save();
    assert.throws(() => game.act({ Run: [0, "[LOSEHEALTH: 1 SELF][MINE]"] }), { code: "Command", message });
    assert.equal(game.save(), before);
  }
  assert.throws(() => kept.round(), /only inside/);
});

test("a handler may play another game", async () => {
  const game = await withHandler(({ me }, reader) => (started().act(leech), [{ Gain: [me, "gold", reader.round()] }]));
  game.act({ Run: [0, "[MINE][MINE]"] });
  assert.equal(game.evaluate(0, "gold"), "2");
});

test("a listener hears its player's updates in order, also when it makes calls itself", () => {
  const game = started();
  const [bob, heard] = [game.player(1), []];
  bob.onUpdate = (update) => {
    if (heard.push(update) === 2) bob.view();
  };
  bob.poll();
  game.act(leech);
  game.act("EndTurn");
  bob.poll();
  assert.deepEqual(heard.flatMap(Object.keys), ["View", "Delta", "Delta", "View"]);
  assert.deepEqual(heard[0].View.entities[0].zones.hand, { Hidden: 4 });
});

test("saves and replays are text, and tell of other content", async () => {
  const game = started();
  game.record(true);
  game.act({ Play: [1] });
  const modded = await Pack.load(files, { commands, mods: [["rich", { "a.hex": "Card(gem)" }]] });
  const loaded = modded.loadGame(game.save());
  assert.equal(loaded.warnings.length, 1);
  assert.throws(() => pack.loadGame(loaded.save()), { code: "MissingMods" });
  assert.equal(typeof pack.loadGame(loaded.save(), { without: ["rich"] }).save(), "string");
  game.answer([1]);
  assert(pack.verify(game.replay()).ok);
});

test("a seed that is left out is random, and a freed game is refused", () => {
  const game = pack.newGame();
  assert.notEqual(game.save(), pack.newGame().save());
  game.free();
  game.free();
  assert.throws(() => game.poll(), /freed/);
});

test("a folder is read as the program reads it", async (context) => {
  const folder = await mkdtemp(join(tmpdir(), "cardscript-"));
  context.after(() => rm(folder, { recursive: true }));
  await Promise.all(["cards", ".git"].map((name) => mkdir(join(folder, name))));
  const all = { "cards/A.HEX": "\ufeffCard(a)", "notes.md": "!", ".git/b.hex": "!", "a.hex~": "!" };
  for (const [path, text] of Object.entries(all)) await writeFile(join(folder, path), text, "utf16le");
  assert.equal((await Pack.load(await readFolder(folder))).describe().cards[0].id, "a");
});
