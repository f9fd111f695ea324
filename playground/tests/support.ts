import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";

import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const SAMPLES = ["starter", "duel", "market", "hearts", "wager"];

/** The `cardscript` program, which the site must agree with. */
export function program(...args: string[]): string {
  return execFileSync(process.env.CARDSCRIPT ?? "../target/debug/cardscript", args, { encoding: "utf8" });
}

export const GAME = `
Resource(energy)
Entity(hero, {Player, Health: 20, Counters: {energy: 2}, Zones: {hand: [jab, jab, jab]}})
Entity(rat, {Health: 30, Intents: [{Script: "[DAMAGE: 1]"}]})
Encounter(cellar, {Sides: [[hero], [rat, rat]]})`;

export const JAB = { "cards.hex": 'Card(jab, {Cost: {energy: 1}, Script: "[DAMAGE: 3]"})\n', "game.hex": GAME };

export function link(texts: unknown, others: unknown = {}): string {
  return `./#seed=1&pack=${gzipSync(JSON.stringify(["Linked", texts, others])).toString("base64url")}`;
}

/** The site, in its visitor's words. */
export class Site {
  constructor(readonly page: Page) {}

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });
  code = () => this.page.locator(".cm-content").first();
  hand = () => this.page.getByRole("group", { name: "Your hand" }).getByRole("button");
  entity = (name: string) => this.button(new RegExp(`^${name}[,. ](?!#)`)).and(this.page.locator(".entity"));
  log = () => this.page.getByRole("log");
  problems = () => this.page.getByRole("region", { name: "Problems" });

  async go(part: string): Promise<void> {
    await this.page.getByRole("navigation", { name: "Parts" }).getByRole("button", { name: part }).click();
  }

  async settled(): Promise<void> {
    await expect(this.page.getByRole("group", { name: "Game" })).toHaveAttribute("aria-busy", "false");
  }

  async open(address: string): Promise<void> {
    await this.page.goto(address);
    await this.settled();
  }

  async edit(files: Record<string, string>): Promise<void> {
    await this.open(link(files));
    await this.go("Editor");
  }

  async replaceText(text: string): Promise<void> {
    await this.code().press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async packs(): Promise<void> {
    await this.button(/^Packs:/).click();
  }

  async pick(label: string, files: Parameters<Page["setInputFiles"]>[1]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(label).first().click()]);
    await chooser.setFiles(files);
  }

  /** Asks for a hint, and carries it out on the table itself. */
  async followHint(how: "click" | "tap" = "click"): Promise<void> {
    const { page } = this;
    await this.button("Hint")[how]();
    await expect(page.getByText(/^\s*Hint: /)).toBeVisible();
    // Cards overlap, so only their left edge is sure to be free.
    const press = async (it: ReturnType<Page["locator"]>) => {
      const isCard = await it.evaluate((element) => element.matches(".held, .entity"));
      const isPick = await page.locator(".confirm", { hasText: "Confirm" }).count();
      for (let times = how === "tap" && isCard && !isPick ? 2 : 1; times > 0; times--) {
        await it[how]({ position: { x: 9, y: 22 } });
      }
    };
    const isWaiting = () => page.locator(".hint").count();
    const due = page.locator(".piece.hinted.ready:not(.chosen)");
    // What a card with several moves is to do, the hint's own button knows.
    while ((await isWaiting()) && (await due.count())) {
      const first = page.locator(".piece.hinted.ready:not(.chosen):is(.target, :not(.entity))");
      await press(((await first.count()) ? first : due).first());
      if (await page.getByText("Which?").count()) break;
    }
    if (await isWaiting())
      await ((await page.locator(".confirm:enabled").count()) ? page.locator(".confirm") : this.button("Do it"))[how]();
    await this.settled();
  }
}

/** Any error in a page fails its test, and so does any request to another site, which is never sent. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    await context.addInitScript(() => {
      if (location.hostname && !localStorage.getItem("cardscript-pace"))
        localStorage.setItem("cardscript-pace", "instant");
    });
    await context.route(
      ({ href }) => !href.startsWith(String(baseURL)),
      (route) => {
        faults.push(route.request().url());
        return route.abort();
      },
    );
    context.on("weberror", (it) => faults.push(String(it.error().stack)));
    context.on("console", (it) => it.type() === "error" && faults.push(it.text()));
    await use(new Site(page));
    expect(faults).toEqual([]);
  },
});
