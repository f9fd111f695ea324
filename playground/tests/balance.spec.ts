import { expect, program, type Site, test } from "./support";

interface Report {
  win_rate: { value: number };
  rank: { name: string }[];
  sweep: { value: number; win_rate: { value: number } }[];
}

const percent = (it: { value: number }) => `${(it.value * 100).toFixed(1)}%`;

async function run(site: Site, question: string, games: number, ...flags: string[]): Promise<Report> {
  await site.open("./#sample=starter&encounter=pump_house");
  await site.go("Balance");
  await site.page.getByRole("radio", { name: question }).check();
  await site.page.getByLabel("Games").fill(String(games));
  if (question === "Sweep") await site.page.getByLabel("Number", { exact: true }).selectOption("nettle.dose");
  if (question === "Sweep") await site.page.getByLabel("Values").fill("1,9");
  await site.button("Run").click();
  await expect(site.page.getByText(`Played ${games} games`)).toBeVisible();
  return JSON.parse(
    program("simulate", "--encounter", "pump_house", "--games", String(games), "--json", ...flags),
  ) as Report;
}

test("a simulation gives the program's figures", async ({ site, page }) => {
  const report = await run(site, "Simulate", 40);
  await expect(page.getByRole("definition").first()).toContainText(percent(report.win_rate));
  await expect(page.getByRole("img", { name: /rounds: / })).toBeVisible();
});

test("a ranking gives the program's order", async ({ site, page }) => {
  const { rank } = await run(site, "Rank", 14, "--rank");
  await expect(page.getByRole("table").first().getByRole("rowheader")).toHaveText(rank.map((it) => it.name));
});

test("a sweep gives the program's curve", async ({ site, page }) => {
  const { sweep } = await run(site, "Sweep", 20, "--sweep", "nettle.dose=1,9");
  const name = sweep.map((it) => `${it.value}: ${percent(it.win_rate)}`).join(", ");
  await expect(page.getByRole("img", { name })).toBeVisible();
});

test("a long run shows its progress, and keeps what it has when it is stopped", async ({ site, page }) => {
  await site.open("./#sample=starter");
  await site.go("Balance");
  await page.getByLabel("Games").fill("100000000");
  await site.button("Run").click();
  await expect(page.getByText(/^Playing [1-9]/)).toBeVisible();
  await site.button("Stop").click();
  await expect(page.getByText(/^Stopped after [1-9]/)).toBeVisible();
  await expect(page.getByText("Win rate of each side")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(3);
});
