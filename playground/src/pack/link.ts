/** Links that carry a pack. It is in the fragment, which a browser sends to no server. */

import { checked, fromBase64, fromBytes, type Holds, split, toBase64, toBytes } from "./files";
import { Pack } from "./pack";
import { sample } from "./samples";

/** Longer addresses are cut by some browsers and by most chat programs. */
const MOST_CHARACTERS = 60_000;
const MOST_UNPACKED = 1_000_000;

export interface Deal {
  encounter?: string;
  seed: string;
}

async function through(bytes: BlobPart, stream: CompressionStream | DecompressionStream): Promise<Blob> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, out) {
      if ((size += part.length) > MOST_UNPACKED) throw new Error("it is too large");
      out.enqueue(part);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(stream).pipeThrough(limit)).blob();
}

export async function linkTo(pack: Pack, { encounter, seed }: Deal): Promise<string> {
  const parts = new URLSearchParams({ seed, ...(encounter && { encounter }) });
  const tooLarge = new Error("This pack is too large for a link. Download it, and send the zip.");
  if (pack.sample && pack.keeping.value === "unchanged") {
    parts.set("sample", pack.sample);
  } else {
    const json = new Blob([JSON.stringify([pack.name.value, ...split(pack.files.value)])]);
    if (json.size > MOST_UNPACKED) throw tooLarge;
    const packed = new Uint8Array(await (await through(json, new CompressionStream("gzip"))).arrayBuffer());
    parts.set("pack", toBase64(packed).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  const link = `${location.origin}${location.pathname}#${parts.toString()}`;
  if (link.length > MOST_CHARACTERS) throw tooLarge;
  return link;
}

async function unpack(text: string): Promise<Pack> {
  const packed = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
  const json = await (await through(packed, new DecompressionStream("gzip"))).text();
  const [name, texts, others] = JSON.parse(json) as [string, Record<string, string>, Record<string, string>];
  // Anything of another shape throws here.
  const files = [
    ...Object.entries(texts).map(([path, it]): [string, Holds] => [path, fromBytes(path, toBytes(it.toWellFormed()))]),
    ...Object.entries(others).map(([path, it]): [string, Holds] => [path, fromBase64(it)]),
  ];
  return new Pack(name.trim().slice(0, 80), checked(files));
}

/** The pack is always a new one, so it can replace nothing of the visitor's. */
export async function fromLink(fragment: string): Promise<{ pack: Pack; deal: Deal } | undefined> {
  const parts = new URLSearchParams(fragment.slice(1));
  const packed = parts.get("pack");
  if (packed === null && !parts.has("sample")) return undefined;
  const pack = packed === null ? sample(parts.get("sample")) : await unpack(packed).catch(() => undefined);
  if (!pack) throw new Error("This link is damaged, or was cut short. Ask for it again, or for the pack as a zip.");
  return { pack, deal: { encounter: parts.get("encounter") ?? undefined, seed: parts.get("seed") ?? "1" } };
}
