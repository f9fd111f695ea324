import { expect, SAMPLES, test } from "./support";

test("the set is searched, in any of its languages, and a card leads to its text", async ({ site, page }) => {
  await site.open("./#sample=starter");
  await site.go("Cards");
  await page.getByLabel("Search the cards").fill("NETTLE poison");
  await expect(page.locator(".card .name")).toHaveText(["Nettle", "Nettle+"]);
  await page.getByLabel("Search the cards").fill("nettle");
  await page.getByLabel("Language").selectOption("de");
  await expect(page.locator(".card").first()).toContainText("Gift");
  await page.locator(".card").first().click();
  await expect(page.locator(".marked")).toHaveText("nettle");
});

test("cards are printed at 63 by 88 mm, nine to a page", async ({ site, page }) => {
  await site.open("./#sample=market");
  await site.go("Cards");
  await expect(page.getByText("39 cards, 5 pages")).toBeVisible();
  for (const format of ["A4", "Letter"]) {
    expect((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(5);
  }
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  const { width = 0, height = 0 } = (await page.locator("#paper .card").first().boundingBox()) ?? {};
  expect([width, height].map((pixels) => ((pixels / 96) * 25.4).toFixed(1))).toEqual(["63.0", "88.0"]);
});

test("no sample card's name or text is cut off", async ({ site, page }) => {
  for (const sample of SAMPLES) {
    await site.open(`./#sample=${sample}`);
    await site.go("Cards");
    for (const language of ["de", "en"]) {
      await page.getByLabel("Language").selectOption(language);
      await expect(page.locator(`.card:not(.pips):not([lang=${language}])`)).toHaveCount(0);
      await page.evaluate(() => document.fonts.ready);
      const cut = await page
        .locator(".card :is(.name, .text)")
        .evaluateAll((all) => all.filter((it) => it.scrollHeight > it.clientHeight + 2).map((it) => it.textContent));
      expect(cut).toEqual([]);
    }
  }
});
