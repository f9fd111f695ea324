import { expect, JAB, test } from "./support";

test("a mistake is shown as it is typed, at its word, and its suggestion mends it", async ({ site, page }) => {
  await site.edit(JAB);
  await site.replaceText('Card(jab, {Name: "🗡🗡", Script: "[DAMGE: 3]"})');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("DAMGE");
  await site.button("Change to DAMAGE").click();
  await expect(site.problems()).not.toContainText("mistake,");
  await expect(site.code()).toHaveText('Card(jab, {Name: "🗡🗡", Script: "[DAMAGE: 3]"})');
  await expect(page.locator(".colour-command")).toHaveText("DAMAGE");
});

test("completion, hover and formatting reach inside scripts", async ({ site, page }) => {
  await site.edit(JAB);
  await site.replaceText("");
  await site.code().pressSequentially('Card( jab,{Script: "[GAIN: 1 ene');
  await page.getByRole("option", { name: /^energy/ }).click();
  await site.button("Format").click();
  await expect(site.code()).toHaveText('Card(jab, {Script: "[GAIN: 1 energy]"})');
  await page.locator(".colour-command").hover();
  await expect(page.locator(".help")).toContainText("[GAIN:");
});

test("the card under the cursor is drawn, whatever is wrong elsewhere", async ({ site, page }) => {
  await site.edit(JAB);
  await site.replaceText('Card(jab, {Script: "[NO]"})\nCard(mend, {Script: "[HEAL: 4]"})');
  const subject = page.getByRole("complementary", { name: "Under the cursor" });
  await expect(subject.getByRole("img")).toHaveAccessibleName("Mend, Heal 4.");
  await site.code().press("ArrowUp");
  await expect(subject).toContainText("This card has a mistake.");
});

test("files lie side by side, and one that is deleted can be had back", async ({ site, page }) => {
  await site.edit(JAB);
  await site.button("game.hex").hover();
  await site.button("Open game.hex beside").click();
  await expect(page.getByRole("textbox")).toHaveText([/^Card\(jab/, /Resource\(energy/]);
  await site.button("Delete game.hex").click();
  await expect(site.problems()).toContainText("energy");
  await site.button("Undo").click();
  await expect(site.problems()).toContainText("No mistakes");
  page.once("dialog", (it) => void it.accept("more"));
  await site.button("New file").first().click();
  await expect(page.getByRole("textbox", { name: "more.hex" })).toBeVisible();
});

test("a first visit's tour leads from an empty card to a tested one", async ({ site, page }) => {
  const next = () => site.button("Next").click();
  await page.goto("./");
  await site.button("Take the five-minute tour").click();
  await expect(site.code()).toBeFocused();
  await expect(site.button("Next")).toBeDisabled();
  await page.keyboard.type("[DAMAGE: 4]");
  await next();
  await site.button("Do it for me").click();
  await next();
  await site.button("Change to burn").click();
  await next();
  await site.button("Do it for me").click();
  await next();
  await page.reload();
  await site.settled();
  await site.hand().filter({ hasText: "Deal 4 damage. Apply 2 Burn." }).first().click();
  await expect(page.getByRole("img", { name: "Step 5 of 8, done" })).toBeVisible();
  await next();
  await site.button("Step").click();
  await next();
  await site.button("Keep as a test").click();
  await expect(page.getByText("1 passed, 0 failed")).toBeVisible();
  await next();
  await site.button("Finish").click();
  await page.reload();
  await expect(site.problems()).toContainText("No mistakes");
  await expect(page.getByRole("dialog").or(page.getByRole("region", { name: "Tour" }))).toHaveCount(0);
});
