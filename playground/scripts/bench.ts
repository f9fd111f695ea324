/** How long an error takes to follow a keystroke, in a pack of 1,000 cards. `npm run bench` runs it. */

import { expect, test } from "../tests/support";

test("from a keystroke to its error on the screen", async ({ site, page }) => {
  const script = "[SETTARGET: FOE][DAMAGE: 2+COUNTSTACKS_rot][APPLY: 1 rot][DRAW: 1]";
  const cards = Array.from(
    { length: 1000 },
    (_, at) => `Card(c${at}, {Tags: [attack], Cost: {energy: 1}, Script: "${script}"})\n`,
  );
  const game = "Resource(energy); Status(rot); Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})";
  await site.edit({ "cards.hex": cards.join(""), "game.hex": game });
  await expect(site.problems()).toContainText("No mistakes");
  await page.locator(".colour-command", { hasText: "DRAW" }).first().click();

  // Each time ends once the frame with the underline, or without it, has been painted.
  const times = await page.evaluateHandle(() => {
    const all: number[] = [];
    let [pressed, wasFaulty] = [0, false];
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    new MutationObserver(() => {
      const [isFaulty, from] = [document.querySelector(".problems .error") !== null, pressed];
      if (isFaulty !== wasFaulty) requestAnimationFrame(() => setTimeout(() => all.push(performance.now() - from)));
      wasFaulty = isFaulty;
    }).observe(document.body, { subtree: true, childList: true });
    return all;
  });
  for (let key = 0; key < 61; key++) {
    await page.keyboard.press(key % 2 === 0 ? "1" : "Backspace");
    // Five keys a second.
    await page.waitForTimeout(200);
  }
  const sorted = (await times.jsonValue()).sort((one, other) => one - other).map(Math.round);
  expect(sorted).toHaveLength(61);
  console.log(`median ${String(sorted[30])} ms, nine in ten within ${String(sorted[54])}, worst ${String(sorted[60])}`);
});
