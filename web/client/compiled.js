// scripts/package-web fills these in, each gzipped and in base64. Since they are part of a script, no
// bundler has a file to find, and a page on the disk has none to fetch.
export const stored = { wasm: "", thread: "" };

/** @param {keyof typeof stored} name */
export function unpack(name) {
  const text = atob(stored[name]);
  const bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
