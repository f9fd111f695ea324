/** Takes the README's picture. `npm run picture` runs it. */

import { expect, test } from "../tests/support";

test.use({ colorScheme: "dark", viewport: { width: 1680, height: 900 } });

test("the picture", async ({ site, page }) => {
  await site.open("./#sample=starter&encounter=mushroom_beds&seed=3");
  await site.followHint();
  await site.button("Editor beside the table").click();
  await page.getByLabel("File", { exact: true }).selectOption("cards-venom.hex");
  await site.hand().filter({ hasText: "damage" }).first().click();
  await site.entity("Greycap #2").hover();
  await expect(page.locator(".forecast")).toBeVisible();
  await expect(page.locator(".colour-command").first()).toBeVisible();
  await page.screenshot({ path: "../docs/playground.png", animations: "disabled" });
});
