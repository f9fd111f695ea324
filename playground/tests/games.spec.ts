/** Each sample game, played to its end on the table. */

import { expect, SAMPLES, type Site, test } from "./support";

async function playToTheEnd(site: Site, how: "click" | "tap"): Promise<void> {
  const ending = site.page.getByRole("alert").getByRole("heading");
  while ((await ending.count()) === 0) await site.followHint(how);
  await expect(ending).toHaveText(/ wins$|draw|is lost/);
}

for (const sample of SAMPLES) {
  test(`${sample} is played to its end by mouse`, async ({ site }) => {
    test.slow();
    await site.open(`./#sample=${sample}&seed=2`);
    await playToTheEnd(site, "click");
    await site.go("Tests");
    await expect(site.page.getByText(/^[1-9]\d* passed, 0 failed$/)).toBeVisible();
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true });

  for (const sample of ["starter", "hearts"]) {
    test(`${sample} is played to its end by touch`, async ({ site }) => {
      await site.open(`./#sample=${sample}&seed=2`);
      await playToTheEnd(site, "tap");
    });
  }
});

test("a fight is played to its end by keys alone", async ({ site, page }) => {
  await site.open("./#sample=starter&seed=2");
  await page.keyboard.press("ArrowRight");
  const focused = page.locator(":focus");
  while ((await page.getByRole("alert").count()) === 0) {
    const ready = page.locator(".confirm:enabled, .piece.ready:not(.button, .chosen)");
    const wanted = (await ready.count()) ? ready.first() : site.button("End turn.");
    while ((await wanted.and(focused).count()) === 0) await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await site.settled();
  }
  await expect(site.button("New seed")).toBeFocused();
});

test("bots alone play a game out", async ({ site, page }) => {
  await site.open("./#sample=hearts&seed=2");
  await site.button(/^Setup/).click();
  await page.getByLabel("North", { exact: true }).selectOption("random");
  await site.button("Close").click();
  await expect(page.getByRole("alert")).toContainText(/wins|draw/);
});
