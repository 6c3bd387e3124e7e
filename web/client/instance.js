import { folded, isControlOrFormat } from "./unicode.js";

/**
 * @typedef {object} Request What web/engine/engine.cpp is asked.
 * @property {string} call
 * @property {Record<string, string>} puzzle
 * @property {Record<string, string>} options
 * @property {string} [board]
 * @property {string} [answer]
 */

const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];

/** @param {any} engine */
const cellsOf = (engine) => new Int32Array(engine.memory.buffer, engine.cells());

const NOT_SUPPORTED = 52; // WASI's number for that error.

/**
 * Starts the engine. It gets a clock and Unicode's tables from us, and has no way to any file.
 * @param {BufferSource} bytes
 */
export async function instantiate(bytes) {
  const heap = () => new Uint8Array(engine.memory.buffer);
  /** @param {number} at */
  const get = (at) => decoder.decode(heap().subarray(at, heap().indexOf(0, at)));
  /** @param {string} text */
  const put = (text) => {
    const utf8 = encoder.encode(`${text}\0`);
    const at = engine.malloc(utf8.length);
    if (at === 0) throw new RangeError("the text is too large for the memory that is left");
    heap().set(utf8, at);
    return at;
  };
  const nanoseconds = () => BigInt(Math.round(1e6 * performance.now()));
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    emscripten_notify_memory_growth: () => (cells = cellsOf(engine)),
    host_is_unseen: isControlOrFormat,
    host_fold: (at, isWord) => put(folded(get(at), isWord !== 0)),
    clock_time_get: (_, __, at) =>
      new DataView(heap().buffer).setBigUint64(at, nanoseconds(), true),
  };
  // The C library refers to more of a system than the engine ever calls.
  const env = new Proxy(host, { get: (_, name) => host[String(name)] ?? (() => NOT_SUPPORTED) });
  const { instance } = await WebAssembly.instantiate(bytes, { env, wasi_snapshot_preview1: env });
  const engine = /** @type {any} */ (instance.exports);
  let cells = cellsOf(engine);
  engine._initialize();
  return {
    /** @param {Request} request */
    call: (request) => JSON.parse(get(engine.call(put(JSON.stringify(request))))),
    /** @type {(board: ArrayLike<any>) => number} Returns what the engine's `look_up` does. */
    lookUp(board) {
      for (let at = 0; at < board.length; at++) {
        cells[at] = Number.isInteger(board[at]) && Math.abs(board[at]) < 16 ? board[at] : -1;
      }
      return engine.look_up();
    },
  };
}
