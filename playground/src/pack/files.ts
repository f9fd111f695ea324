/** A pack's files, in memory. */

/** Text that can be edited, or else bytes. */
export type Holds = string | Uint8Array;
export type Files = ReadonlyMap<string, Holds>;

export const MOST_FILES = 5000;
export const MOST_BYTES = 40_000_000;

const PICTURES = new Map(
  Object.entries({ png: "png", jpg: "jpeg", jpeg: "jpeg", gif: "gif", webp: "webp", avif: "avif", svg: "svg+xml" }),
);

export function extension(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

export const isPicture = (path: string): boolean => PICTURES.has(extension(path));
export const isSheet = (path: string): boolean => /\.(xls[xm]?|ods|numbers|[ct]sv)$/i.test(path);
/** Whether the engine highlights, completes and formats it. */
export const isScripted = (path: string): boolean => /\.(hex|bauble)$/i.test(path);

/** Why a file cannot have that path, if it cannot. A download is unpacked on somebody's disk, of any system. */
export function objection(path: string): string | undefined {
  const isFaulty = (part: string) => part === "" || /^\.|[. ]$|[\\:*?"<>|\p{Cc}\p{Bidi_C}]/u.test(part);
  if (path.length > 200) return "A path has at most 200 characters.";
  if (path.split("/").some(isFaulty)) return 'A name cannot begin or end with a dot, or have any of \\ : * ? " < > |';
}

/** What is no UTF-8 stays bytes, for the engine to read or refuse. So does a sheet, whose places are cells. */
export function fromBytes(path: string, bytes: Uint8Array): Holds {
  if (isPicture(path) || isSheet(path) || bytes.includes(0)) return bytes;
  try {
    return withPlainLines(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    return bytes;
  }
}

/** The editor and the engine then count the same lines. */
export const withPlainLines = (text: string): string => text.replace(/\r\n?/g, "\n");

export const toBytes = (holds: Holds): Uint8Array =>
  typeof holds === "string" ? new TextEncoder().encode(holds) : holds;

const encoded = new WeakMap<Uint8Array, string>();

export function toBase64(bytes: Uint8Array): string {
  const text = encoded.get(bytes) ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  encoded.set(bytes, text);
  return text;
}

export const fromBase64 = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(text), (it) => it.charCodeAt(0));

/** The texts, and the other files as Base64. */
export function split(files: Iterable<[string, Holds]>): [Record<string, string>, Record<string, string>] {
  const texts: [string, string][] = [];
  const others: [string, string][] = [];
  for (const [path, holds] of files) {
    if (typeof holds === "string") texts.push([path, holds]);
    else others.push([path, toBase64(holds)]);
  }
  return [Object.fromEntries(texts), Object.fromEntries(others)];
}

/** Pictures are most of a pack's bytes, and nothing to the engine. */
export const asDraft = (files: Files) => split([...files].filter(([path]) => !isPicture(path)));

/** An address that holds the picture itself. In an `img`, even an SVG can neither run code nor fetch anything. */
export function picture(files: Files, path: string): string | undefined {
  const [holds, type] = [files.get(path), PICTURES.get(extension(path))];
  return holds && type ? `data:image/${type};base64,${toBase64(toBytes(holds))}` : undefined;
}

/** Throws if they could not be kept, loaded and downloaded as they are. */
export function checked(all: [string, Holds][]): Files {
  checkSize(
    all.length,
    all.reduce((sum, [, holds]) => sum + holds.length, 0),
  );
  const seen = new Set<string>();
  for (const [path] of all) {
    const why = seen.has(path.toLowerCase()) ? "Another file has that name." : objection(path);
    if (why) throw new Error(`“${path.slice(0, 80)}” cannot be a file of a pack. ${why}`);
    seen.add(path.toLowerCase());
  }
  return new Map(all);
}

export function checkSize(files: number, bytes: number): void {
  if (files > MOST_FILES) throw new Error(`A pack has at most ${MOST_FILES.toLocaleString("en")} files.`);
  if (bytes > MOST_BYTES) throw new Error(`A pack in the playground has at most ${MOST_BYTES / 1e6} MB.`);
}
