import { expect, GAME, JAB, link, test } from "./support";

test("targets light up, pointing previews, and a refused card says why", async ({ site, page }) => {
  await site.open(link(JAB));
  await site.hand().first().click();
  await expect(page.locator(".entity.target")).toHaveCount(2);
  await site.entity("Rat #2").hover();
  await expect(site.entity("Rat #2").locator(".forecast")).toHaveText("−3");
  await expect(page.locator(".pointing")).toContainText("Hero Energy −1");
  await site.entity("Rat #2").click();
  await expect(site.entity("Rat #2")).toHaveAccessibleName(/Health 27 of 30/);
  await expect(site.log()).toContainText("Hero plays Jab on Rat #2");

  await site.hand().first().click();
  await site.entity("Rat").click();
  await site.settled();
  await site.hand().first().hover();
  await expect(page.locator(".pointing")).toContainText("It takes 1 Energy, and there is 0.");
  await expect(site.hand().first()).toBeDisabled();
});

test("numbers are live, and the log names causes", async ({ site }) => {
  const game = GAME.replace("energy: 2", "energy: 2, might: 2").replace(
    "Health: 30",
    "Health: 30, Counters: {spikes: 1}",
  );
  const statuses = `Status(might, {Triggers: [{On: OutgoingDamage, Script: "[MODIFY: INTENSITY + STACKS]"}]})
    Status(spikes, {Triggers: [{On: DamageTaken, Script: "[LOSEHEALTH: STACKS SOURCE]"}]})`;
  await site.open(link({ ...JAB, "game.hex": game, "statuses.hex": statuses }));
  await expect(site.hand().first().locator(".mark-raised")).toHaveText("5");
  await site.followHint();
  await expect(site.log()).toContainText("Hero: Health 20 → 19 Spikes");
});

test("an edit applies to the game under way, and undo goes back past it", async ({ site, page }) => {
  await site.open(link(JAB));
  await site.followHint();
  await site.button("Editor beside the table").click();
  await site.replaceText(JAB["cards.hex"].replace("3", "9"));
  await expect(site.hand().first()).toContainText("Deal 9 damage.");
  await expect(site.hand()).toHaveCount(2);

  await site.replaceText("Card(");
  await expect(page.getByText("This is its last version without any.")).toBeVisible();
  await site.button("Undo").click();
  await expect(site.hand()).toHaveCount(3);
  await expect(site.hand().first()).toContainText("Deal 9 damage.");
  await expect(site.button("Undo")).toBeDisabled();
});

test("an edit while a question is open leaves the game sound", async ({ site, page }) => {
  const card = 'Card(jab, {Script: "[CHOOSENUMBER: 1 5][DAMAGE: RESULT ALLFOES]"})';
  await site.open(link({ ...JAB, "cards.hex": card }));
  await site.hand().first().click();
  await expect(page.getByRole("spinbutton")).toBeVisible();
  await site.button("Editor beside the table").click();
  await site.replaceText(card.replace("1 5", "3 7"));
  await expect(site.hand().first()).toContainText("3 to 7");
  await site.settled();
  if ((await page.getByRole("spinbutton").count()) === 0) await site.hand().first().click();
  await page.getByRole("spinbutton").fill("7");
  await site.button("Confirm").click();
  await expect(site.entity("Rat")).toHaveAccessibleName(/Health 23 of 30/);
  await expect(site.log()).toContainText("Hero picks 7");
});

test("cards are put in the order in which they are picked", async ({ site, page }) => {
  const cards =
    'Card(a); Card(b); Card(c); Card(jab, {Script: "[CARDTARGET: deck][ARRANGE][MOVE: deck TOP][DRAW: 1]"})';
  await site.open(link({ "cards.hex": cards, "game.hex": GAME.replace("[jab, jab, jab]", "[jab], deck: [a, b, c]") }));
  await site.hand().first().click();
  await page.getByRole("group", { name: "Candidates" }).getByRole("button", { name: /^C\b/ }).click();
  await site.button("Confirm").click();
  await expect(site.hand()).toHaveAccessibleName(/^C\b/);
});

test("a seed decides the deal", async ({ site, page }) => {
  const deal = async (seed: string) => {
    await site.button(/^Setup/).click();
    await page.getByLabel("Seed").fill(seed);
    await page.getByLabel("Seed").press("Enter");
    await site.button("Close").click();
    await site.settled();
    return site.hand().evaluateAll((all) => all.map((it) => it.ariaLabel));
  };
  await site.open("./#sample=hearts");
  const first = await deal("5");
  expect(await deal("6")).not.toEqual(first);
  expect(await deal("5")).toEqual(first);
});

test("a seed that is being typed outlasts the bots' moves", async ({ site, page }) => {
  await page.addInitScript(() => localStorage.setItem("cardscript-pace", "fast"));
  await site.open("./#sample=hearts");
  await site.button(/^Setup/).click();
  await page.getByLabel("North", { exact: true }).selectOption({ label: "Random bot" });
  await page.getByLabel("Seed").fill("77");
  await expect(page.locator(".round")).not.toHaveText(await page.locator(".round").innerText());
  await expect(page.getByLabel("Seed")).toHaveValue("77");
  await site.button("Shuffle").click();
  const shuffled = await page.getByLabel("Seed").inputValue();
  await site.button("Close").click();
  await expect(site.button(`Setup · seed ${shuffled}`)).toBeVisible();
});

test("each number is answered as it is typed, sign and all", async ({ site, page }) => {
  const script = "[CHOOSENUMBER: -5 5][DAMAGE: 10+RESULT ALLFOES][CHOOSENUMBER: 1 5][DAMAGE: RESULT ALLFOES]";
  await site.open(link({ ...JAB, "cards.hex": `Card(jab, {Script: "${script}"})` }));
  await site.hand().first().click();
  await page.getByRole("spinbutton").press("ControlOrMeta+a");
  await page.getByRole("spinbutton").pressSequentially("-3");
  await site.button("Confirm").click();
  await expect(site.entity("Rat")).toHaveAccessibleName(/Health 23/);
  await expect(page.getByRole("spinbutton")).toHaveValue("1");
});

test("in hot seat nobody sees another's hand", async ({ site, page }) => {
  await site.open("./#sample=hearts&seed=2");
  const names = async () =>
    (await site.hand().evaluateAll((all) => all.map((it) => it.ariaLabel ?? ""))).map((it) => it.split(",")[0] ?? "");
  const norths = await names();
  await site.button(/^Setup/).click();
  await page.getByLabel("East", { exact: true }).selectOption({ label: "A person" });
  await site.button("Close").click();
  await site.settled();
  await site.followHint();
  await expect(page.getByRole("heading", { name: "Pass the device to East" })).toBeVisible();
  await expect(page.locator(".card")).toHaveCount(0);
  await site.button("Undo").click();
  await expect(page.getByRole("heading", { name: "Pass the device to North" })).toBeVisible();
  await site.button("Ready").click();
  await site.settled();
  await site.followHint();
  await site.button("Ready").click();
  await expect(site.entity("East")).toHaveAccessibleName(/\(you\)/);
  const seen = await page.locator("main").innerHTML();
  expect(norths.filter((name) => seen.includes(name))).toEqual([]);
  await expect(site.log()).toContainText("North picks in secret");
});

test("changes are shown one after another", async ({ site, page }) => {
  await page.addInitScript(() => localStorage.setItem("cardscript-pace", "normal"));
  await site.open(
    link({ ...JAB, "cards.hex": 'Card(jab, {Script: "[DAMAGE: 1 ALLFOES][DAMAGE: 2 ALLFOES][DAMAGE: 3 ALLFOES]"})' }),
  );
  const seen = await site.entity("Rat").evaluateHandle((rat) => {
    const all = new Set<string>();
    new MutationObserver(() => all.add(/\d+/.exec(rat.ariaLabel ?? "")?.[0] ?? "")).observe(rat, { attributes: true });
    return all;
  });
  await site.hand().first().click();
  await expect(site.entity("Rat")).toHaveAccessibleName(/Health 24/);
  await site.settled();
  expect(await seen.evaluate((all) => [...all].filter((it) => it !== "30"))).toEqual(["29", "27", "24"]);
});

test("why marks each statement, and names the triggers that led to it", async ({ site, page }) => {
  const spikes = 'Status(spikes, {Triggers: [{On: DamageTaken, Script: "[LOSEHEALTH: STACKS SOURCE]"}]})';
  await site.open(
    link({ ...JAB, "game.hex": GAME.replace("Health: 30", "Health: 30, Counters: {spikes: 1}"), "z.hex": spikes }),
  );
  await site.followHint();
  await site.go("Why");
  const marks = [];
  while (marks.at(-1) !== "[LOSEHEALTH: STACKS SOURCE]") {
    await site.button("Step").click();
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 50))));
    marks.push(await page.locator(".marked").textContent());
  }
  expect([...new Set(marks)]).toEqual(["jab", "[DAMAGE: 3]", "spikes", "[LOSEHEALTH: STACKS SOURCE]"]);
  const chain = page.getByRole("list", { name: "What led here" }).getByRole("listitem");
  await expect(chain).toHaveText([/Hero: card Jab/, /\[DAMAGE: 3\]/, /status Spikes on DamageTaken/, /→ Hero \(1\)/]);
});

test("what was played is kept as a test, which fails after an edit and leads to its step", async ({ site, page }) => {
  await site.open(link(JAB));
  await site.followHint();
  await site.button("Keep as a test").click();
  await site.button("Show it").click();
  await expect(page.getByText("1 passed, 0 failed")).toBeVisible();
  await page.getByLabel("File", { exact: true }).selectOption("cards.hex");
  await site.replaceText(JAB["cards.hex"].replace("3", "4"));
  await expect(page.getByText("0 passed, 1 failed")).toBeVisible();
  await site.button(/jab as played/).click();
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("tests.hex");
  await expect(page.locator(".marked-line")).toContainText("HEALTH = 27");
  await expect(site.code()).toBeFocused();
});
