/** A pack from a link is a stranger's. The fixture fails a test that makes any request to another site. */

import type { Page } from "@playwright/test";

import { expect, GAME, JAB, link, test } from "./support";

const MARKUP = "<img src=x onerror=window.ran=1><script>window.ran=1</script>";

async function expectNothingRan(page: Page): Promise<void> {
  expect(await page.evaluate(() => "ran" in window)).toBe(false);
  await expect(page.locator('main script, img[src="x"]')).toHaveCount(0);
}

test("its text stays text, in every part", async ({ site, page }) => {
  const cards = `Card(jab, {Name: "${MARKUP}", Text: "${MARKUP}", Script: "[DAMAGE: 1]"})\nTest("${MARKUP}", [Player(me), Expect(me, "0")])`;
  await site.open(
    link({ "cards.hex": cards, "game.hex": GAME.replace("Health: 30", `Health: 30, Name: "${MARKUP}"`) }),
  );
  await site.followHint();
  for (const part of ["Table", "Why", "Tests", "Cards", "Editor"]) {
    await site.go(part);
    await expect(page.locator(part === "Editor" ? ".subject" : ".screen")).toContainText(MARKUP);
    await expectNothingRan(page);
  }
});

test("its art is drawn only from its own bytes", async ({ site, page, baseURL }) => {
  // The same server by another name, so that not even a failing test reaches out.
  const elsewhere = String(baseURL).replace("localhost", "127.0.0.1");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran=1"><script>top.ran=1</script>
    <image href="${elsewhere}icon.svg"/><style>@import "${elsewhere}a.css";</style></svg>`;
  const arts = [
    `${elsewhere}icon.svg`,
    `${elsewhere.slice(5)}icon.svg`,
    "icon.svg",
    "javascript:top.ran=1",
    "Art/Own.svg",
  ];
  const cards = arts.map((art, at) => `Card(c${at}, {Data: {art: "${art}"}})`).join("\n");
  await site.open(link({ ...JAB, "more.hex": cards }, { "art/own.svg": btoa(svg) }));
  await site.go("Cards");
  await expect(page.locator(".card")).toHaveCount(6);
  await expect(page.locator("img.art")).toHaveJSProperty("naturalWidth", 9);
  await expectNothingRan(page);
});

test("a link cannot name a file outside its pack, or unpack to a flood", async ({ page }) => {
  for (const files of [{ "../a.hex": "" }, { "/a.hex": "" }, { "a.hex": 7 }, { "a.hex": "#".repeat(5_000_000) }]) {
    await page.goto("about:blank");
    await page.goto(link(files));
    await expect(page.getByText("This link is damaged")).toBeVisible();
  }
});

test("ids that every object has are ids like any other", async ({ site }) => {
  const cards = 'Resource(constructor); Zone(__proto__); Card(jab, {Script: "[GAIN: 2 constructor][MOVE: __proto__]"})';
  await site.open(link({ ...JAB, "cards.hex": cards }));
  await site.hand().first().click();
  await expect(site.entity("Hero")).toHaveAccessibleName(/Constructor 2/);
});

test("an endless script is taken back, and the game goes on", async ({ site, page }) => {
  await site.open(link({ ...JAB, "cards.hex": 'Card(jab, {Script: "<[WHILE: 1][GAIN: 1 energy]>"})' }));
  await site.hand().first().click();
  await expect(page.locator(".says .bad").first()).toBeVisible();
  await expect(site.hand()).toHaveCount(3);
  await site.button("End turn.").click();
  await expect(site.entity("Hero")).toHaveAccessibleName(/Health 18 of 20/);
});

test("work that takes too long is stopped, and the editor answers meanwhile", async ({ site, page }) => {
  const slow = 'Run(me, "<[REPEAT: 1000]<[REPEAT: 30][LET: a 1d6]>>"),'.repeat(200);
  const tests = Array.from({ length: 60 }, (_, at) => `Test(t${at}, [Player(me), ${slow}])`).join("\n");
  await site.open(link({ ...JAB, "tests.hex": tests }));
  await site.go("Tests");
  await site.code().press("End");
  await page.keyboard.type(" Crad");
  await expect(site.problems()).toContainText("1 mistake");
  await expect(page.getByText("The engine was stopped after working for 20 seconds.")).toBeVisible({ timeout: 60_000 });
});

test("a flood of cards is drawn a part at a time", async ({ site, page }) => {
  await site.open(link({ ...JAB, "game.hex": GAME.replace("[jab, jab, jab]", "{jab: 3000}") }));
  await expect(site.hand()).toHaveCount(61);
  await expect(page.getByText("Show more (2,940 others)")).toBeAttached();
});
