// See bindings/tests/same_saves.py. The first argument is `node`, or the path of Chromium.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

import { Pack, readFolder } from "cardscript";
import { chromium } from "playwright-core";

import { commands, lastSave } from "./commands.mjs";

const [where, ...rest] = process.argv.slice(2);
const games = [];
while (rest.length > 0) games.push([await readFolder(rest.shift()), rest.shift(), rest.shift()]);

async function inNode() {
  return Promise.all(games.map(async ([files, ...game]) => lastSave(await Pack.load(files, { commands }), ...game)));
}

/** The page imports the installed package as it is, with no bundler. */
async function inBrowser() {
  const types = { ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(async ({ url }, response) => {
    const type = types[extname(url)];
    const body = type ? await readFile(new URL(`.${url}`, import.meta.url)) : "<!doctype html><title>saves</title>";
    response.writeHead(200, { "content-type": type ?? "text/html" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await chromium.launch({ executablePath: where, args: ["--disable-quic"] });
  try {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const texts = (files) => Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, String(bytes)]));
    const play = async ([files, ...game]) => {
      const { Pack } = await import("/node_modules/cardscript/dist/index.js");
      const { commands, lastSave } = await import("/commands.mjs");
      return lastSave(await Pack.load(files, { commands }), ...game);
    };
    return await Promise.all(games.map(([files, ...game]) => page.evaluate(play, [texts(files), ...game])));
  } finally {
    await browser.close();
    server.close();
  }
}

for (const save of await (where === "node" ? inNode() : inBrowser())) console.log(save);
