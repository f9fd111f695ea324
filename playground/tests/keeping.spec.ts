/** Work is never lost, and packs come and go as files and links. */

import { mkdirSync, readFileSync } from "node:fs";

import { expect, JAB, link, program, Site, test } from "./support";

const MINE = 'Card(jab, {Name: "Mine"})';

async function ownPack(site: Site): Promise<void> {
  await site.edit(JAB);
  await site.replaceText(MINE);
}

test("an edit survives a reload at once, and a visit to a sample", async ({ site, page }) => {
  await ownPack(site);
  await page.reload();
  await expect(site.code()).toHaveText(MINE);
  await site.packs();
  await site.button(/^Hearts/).click();
  await expect(site.code()).toContainText("suit");
  await site.packs();
  await site.button(/^Linked/).click();
  await expect(site.code()).toHaveText(MINE);
});

test("an edited sample becomes a pack of one's own, and the sample stays", async ({ site }) => {
  await site.open("./#sample=hearts");
  await site.go("Editor");
  await site.replaceText(MINE);
  await site.packs();
  await site.button(/^Hearts The/).click();
  await expect(site.code()).toContainText("suit");
  await site.packs();
  await site.button(/^Hearts \w+ \d/).click();
  await expect(site.code()).toHaveText(MINE);
});

test("two tabs follow each other's edits", async ({ site, context }) => {
  await ownPack(site);
  const other = new Site(await context.newPage());
  await other.page.goto("./");
  await expect(other.code()).toHaveText(MINE);
  await other.replaceText("Card(jab)");
  await expect(site.code()).toHaveText("Card(jab)");
  await site.code().press("End");
  await site.page.keyboard.type(" # first");
  await expect(other.code()).toHaveText("Card(jab) # first");
  await expect(site.button(/other-tab/)).toHaveCount(0);
});

test("a tab that has not heard of another's edit keeps both", async ({ site, context }) => {
  await ownPack(site);
  const deaf = new Site(await context.newPage());
  await deaf.page.addInitScript(() => (BroadcastChannel.prototype.addEventListener = () => undefined));
  await deaf.page.goto("./");
  await expect(deaf.code()).toHaveText(MINE);
  await site.replaceText("Card(jab) # first");
  await expect(site.page.locator(".keeping")).toHaveAttribute("data-state", "saved");
  await deaf.replaceText("Card(jab) # second");
  await site.button("cards.hex.other-tab.txt").click();
  await expect(site.code()).toHaveText("Card(jab) # first");
  await expect(site.problems()).not.toContainText("mistake,");
});

test("a browser that refuses to store says so", async ({ site, page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await ownPack(site);
  await expect(page.getByRole("alert")).toContainText("Your changes are not being saved. The disk is full.");
});

test("a link carries the pack and its seed, and overwrites nothing", async ({ site, page }) => {
  await ownPack(site);
  await site.go("Table");
  await site.button(/^Setup/).click();
  await page.getByLabel("Seed").fill("77");
  await site.button("Close").click();
  await site.button("Share").click();
  const shared = await page.getByLabel("Link").inputValue();
  await site.button("Close").click();
  await site.go("Editor");
  await site.replaceText("Card(jab) # later");

  await site.open(shared);
  await expect(site.button(/seed 77$/)).toBeVisible();
  await expect(site.hand().first()).toHaveAccessibleName(/^Mine/);
  await site.go("Editor");
  await site.replaceText("Card(jab) # from the link");
  await site.packs();
  await expect(site.button(/^Linked/)).toHaveCount(2);
  await site
    .button(/^Linked/)
    .last()
    .click();
  await expect(site.code()).toHaveText("Card(jab) # later");
});

test("a link that was cut short says so", async ({ page }) => {
  await page.goto(link(JAB).slice(0, -9));
  await expect(page.getByText("This link is damaged, or was cut short.")).toBeVisible();
});

test("a folder opens, and downloads as a zip that the program reads and that opens again", async ({ site, page }) => {
  await page.goto("./");
  await site.pick("Open a folder", "../content/wager");
  await expect(site.button("Packs: wager")).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), site.button("Download").click()]);
  const zip = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(zip);
  expect(program("describe", zip)).toBe(program("describe", "../content/wager"));
  await site.packs();
  await site.pick("Open a zip or a spreadsheet", zip);
  await site.go("Cards");
  await expect(page.getByText("72 cards, 8 pages")).toBeVisible();
});

test("a workbook opens with its game, and can become text", async ({ site, page }) => {
  const folder = test.info().outputPath("game");
  mkdirSync(folder, { recursive: true });
  program("convert", "../content/duel", `${folder}/cards.xlsx`, "--rest", `${folder}/game.hex`);
  await page.goto("./");
  await site.pick("Open a folder", folder);
  await site.button("cards.xlsx").click();
  await expect(site.code()).toContainText("Card(");
  await site.button("Edit it as text").click();
  await expect(site.button("cards.xlsx")).toHaveCount(0);
  await expect(site.button("cards.xlsx.old")).toBeVisible();
  await expect(site.problems()).toContainText("No mistakes");
  await site.go("Cards");
  await expect(page.getByText("65 cards")).toBeVisible();
});

test("files open as people save them", async ({ site, page }) => {
  const csv = Buffer.from("\ufeffOur cards\r\n\r\nId;Name;Script\r\njab;Épée;[DAMAGE: 2]\r\n");
  const hex = 'Card(jab, {Name: "Épée",\r\n  Script: "[DAMAGE: 2]"})\r\n';
  const all = {
    "Cards.CSV": csv,
    "a.hex": Buffer.from(`\ufeff${hex}`),
    "b.hex": Buffer.from(`\ufeff${hex}`, "utf16le"),
  };
  await page.goto("./");
  for (const [name, buffer] of Object.entries(all)) {
    await site.pick("Open a zip or a spreadsheet", { name, mimeType: "", buffer });
    await expect(site.button(`Packs: ${name.slice(0, -4)}`)).toBeVisible();
    await site.go("Cards");
    await expect(page.getByRole("img", { name: "Épée, Deal 2 damage." })).toBeVisible();
    await site.packs();
  }
  await site.pick("Open a zip or a spreadsheet", {
    name: "a.png",
    mimeType: "",
    buffer: readFileSync("public/icon.svg"),
  });
  await expect(page.getByRole("alert")).toContainText("There is no pack in that");
});
