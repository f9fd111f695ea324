/** What holds for the whole site. */

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { AxeBuilder } from "@axe-core/playwright";

import { expect, test } from "./support";

test("the built site is under 2 MB gzipped", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  const bytes = files.reduce((sum, it) => sum + gzipSync(readFileSync(`${it.parentPath}/${it.name}`)).length, 0);
  console.log(`the site has ${bytes} bytes gzipped`);
  expect(bytes).toBeLessThan(2_000_000);
});

const SCREENS = [
  { colorScheme: "light", viewport: { width: 1440, height: 900 } },
  { colorScheme: "dark", viewport: { width: 360, height: 700 } },
] as const;

for (const screen of SCREENS) {
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} wide`, () => {
    test.use(screen);

    test("every part fits the width, and has labels and contrast", async ({ site, page }) => {
      const audit = async (name: string) => {
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const found = violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""} ${nodes[0]?.failureSummary ?? ""}`,
        );
        expect.soft(found, name).toEqual([]);
        const wide = await page
          .locator(".bar, .toolbar, main > *")
          .evaluateAll((all) =>
            all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.getAttribute("class")),
          );
        expect.soft(wide, name).toEqual([]);
      };
      await site.open("./#sample=duel&seed=2");
      for (let moves = 0; moves < 5; moves++) await site.followHint();
      await audit("Table");
      const parts = {
        Editor: "No mistakes",
        Why: /^1 of/,
        Tests: "0 failed",
        Cards: "Boar Spear",
        Balance: "Is it too strong?",
      };
      for (const [part, text] of Object.entries(parts)) {
        await site.go(part);
        await expect(page.getByText(text).first()).toBeVisible();
        await audit(part);
      }
      await page.getByLabel("Games").fill("4");
      await site.button("Run").click();
      await expect(page.getByText("Played 4 games")).toBeVisible();
      await audit("Findings");
      await site.packs();
      await audit("Packs");
    });
  });
}
