/** A pack that is open, kept in the store from its first change on, and in step with other tabs. */

import { batch, signal } from "@preact/signals";

import type { Files, Holds } from "./files";
import * as store from "./store";

const tabs = new BroadcastChannel("cardscript-playground");

/** Hears the id of each pack that another tab has changed or deleted. */
export function onChangeElsewhere(listener: (id: string) => void): void {
  tabs.addEventListener("message", ({ data }: MessageEvent<string>) => listener(data));
}

export async function deletePack(id: string): Promise<void> {
  await store.remove(id);
  tabs.postMessage(id);
}

export class Pack {
  readonly name = signal("");
  readonly files = signal<Files>(new Map());
  /** A sample or a pack from a link is `unchanged` until it is edited, and only then becomes the visitor's own. */
  readonly keeping = signal<"unchanged" | "saving" | "saved" | Error>("unchanged");
  /** The latest file in which another tab's version was set aside. */
  readonly setAside = signal<string | undefined>(undefined);

  /** That of each file in the store, as far as this tab knows. */
  private stamps = new Map<string, string>();
  /** What the store lacks, besides what is on its way there. */
  private unsaved: Set<string>;
  private underWay = 0;
  private writes = 0;
  private isBehind = false;

  constructor(
    name: string,
    files: Files,
    /** The id of the sample that it was opened from. */
    readonly sample?: string,
    readonly id = store.newId(),
  ) {
    this.name.value = name;
    this.files.value = files;
    this.unsaved = new Set(files.keys());
  }

  static async kept(id: string): Promise<Pack | undefined> {
    const pack = new Pack("", new Map(), undefined, id);
    await pack.catchUp();
    return pack.keeping.value === "saved" ? pack : undefined;
  }

  /** A file with nothing is removed. */
  write(...changes: [path: string, holds: Holds | undefined][]): void {
    const files = new Map(this.files.peek());
    for (const [path, holds] of changes) {
      if (holds === undefined) files.delete(path);
      else files.set(path, holds);
      this.unsaved.add(path);
    }
    batch(() => {
      if (changes.length > 0) this.files.value = files;
      void this.save();
    });
  }

  rename(name: string): void {
    this.name.value = name;
    this.write();
  }

  /** Takes over what other tabs have written. */
  async catchUp(): Promise<void> {
    const writes = this.writes;
    const found = await store.read(this.id);
    // What was read may lack this tab's latest writing.
    this.isBehind = this.underWay > 0;
    if (this.isBehind) return;
    if (writes !== this.writes) return this.catchUp();
    const mine = this.files.peek();
    if (!found) {
      // It was deleted elsewhere. Editing it here keeps it again, whole.
      [this.stamps, this.unsaved] = [new Map<string, string>(), new Set(mine.keys())];
      this.keeping.value = "unchanged";
      return;
    }
    const files = new Map(mine);
    const changed = [...new Set([...mine.keys(), ...found.files.keys()])].filter(
      (path) => !this.unsaved.has(path) && found.files.get(path)?.stamp !== this.stamps.get(path),
    );
    for (const path of changed) {
      const stored = found.files.get(path);
      if (stored) files.set(path, stored.holds);
      else files.delete(path);
      this.note(path, stored);
    }
    batch(() => {
      this.name.value = found.kept.name;
      if (changed.length > 0) this.files.value = files;
      if (this.unsaved.size === 0) this.keeping.value = "saved";
    });
  }

  private note(path: string, stored: store.Stamped | undefined): void {
    if (stored) this.stamps.set(path, stored.stamp);
    else this.stamps.delete(path);
  }

  private async save(): Promise<void> {
    const changes = [...this.unsaved].map((path): [string, store.Stamped | undefined] => {
      const holds = this.files.peek().get(path);
      return [path, holds === undefined ? undefined : { holds, stamp: `${this.writer}/${this.writes}` }];
    });
    const known = changes.map(([path]) => this.stamps.get(path));
    for (const [path, stored] of changes) this.note(path, stored);
    this.unsaved.clear();
    this.writes++;
    this.underWay++;
    this.keeping.value = "saving";
    try {
      const before = await store.write({ id: this.id, name: this.name.peek(), time: Date.now() }, changes);
      tabs.postMessage(this.id);
      changes.forEach(([path, now], at) => {
        const old = before[at];
        const isAnothers = old && old.stamp !== known[at] && !old.stamp.startsWith(this.writer);
        if (isAnothers && old.holds !== now?.holds) this.keepAside(path, old.holds);
      });
      if (this.underWay === 1 && this.unsaved.size === 0) this.keeping.value = "saved";
    } catch (error) {
      for (const [path] of changes) this.unsaved.add(path);
      this.keeping.value = error instanceof Error ? error : new Error(String(error));
    }
    this.underWay--;
    if (this.isBehind) void this.catchUp();
  }

  /** Tells this tab's stamps from others'. */
  private readonly writer = store.newId();

  /** Two tabs have changed a file at once. With that extension, the engine passes over the other's version. */
  private keepAside(path: string, holds: Holds): void {
    let aside = `${path}.other-tab.txt`;
    for (let number = 2; this.files.peek().has(aside); number++) aside = `${path}.other-tab-${number}.txt`;
    this.write([aside, holds]);
    this.setAside.value = aside;
  }
}
