/** What the WebAssembly imports. */

type Handle = (command: number, cx: string, read: (query: string) => string) => string;

let current: Handle | undefined;

/** Has that function run the commands of some work. A handler may use another game, so this nests. */
export function handling<T>(handle: Handle, work: () => T): T {
  const outer = current;
  current = handle;
  try {
    return work();
  } finally {
    current = outer;
  }
}

export const handle: Handle = (command, cx, read) => current?.(command, cx, read) ?? "";

export function seed(): bigint {
  return new DataView(crypto.getRandomValues(new Uint8Array(8)).buffer).getBigUint64(0);
}
