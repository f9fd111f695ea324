export type { Command, Reader } from "./commands.js";
export { CardscriptError } from "./error.js";
export type { Game, Player } from "./game.js";
export { init } from "./init.js";
export { type Files, Pack, type PackOptions } from "./pack.js";
export type * from "./protocol.js";
export type { Update, Viewer } from "./viewer.js";
