// Two bots play a duel to its end, and each move is told as the player who makes it sees it.
// Usage: tsc --module node16 --target es2022 whole-game.mts && node whole-game.mjs content/duel [SEED]

import { Pack, readFolder } from "cardscript/node";

const [folder = "content/duel", seed = "1"] = process.argv.slice(2);
const pack = await Pack.load(await readFolder(folder));
const game = pack.newGame(undefined, seed);

let waiting = game.act("Start");
while (typeof waiting === "object") {
  const player = game.player("Turn" in waiting ? waiting.Turn : waiting.Answer);
  const advice = player.advise("Greedy", 1);
  if ("Act" in advice) {
    const offer = player.legal().find((it) => JSON.stringify(it.action) === JSON.stringify(advice.Act));
    console.log(`player ${player.number}: ${offer?.name ?? "End the turn"}`);
  }
  waiting = player.follow(advice);
}
console.log(JSON.stringify(game.view().outcome));
