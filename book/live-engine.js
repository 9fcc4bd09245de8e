// Loads the live figures' WebAssembly module, and passes messages to it. The module's side of this is
// `Session`, in crates/dotlings-live.

/* exported LiveEngine */

"use strict";

/**
 * @typedef {{corner: [number, number], text: string, colour: number}} LiveLabel
 * @typedef {{controls: LiveControl[], status: string, moves: boolean, pixels: number,
 *   resolution: [number, number], labels: LiveLabel[]}} LiveAnswer
 * @typedef {{memory: WebAssembly.Memory, room: (bytes: number) => number, ask: () => number}} LiveExports
 */

/** One instance of the module, which runs one figure. */
class LiveEngine {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  static #module;

  /** @param {string} src The script that holds the module. */
  static async start(src) {
    LiveEngine.#module ??= LiveEngine.#load(src);
    const { exports } = await WebAssembly.instantiate(await LiveEngine.#module);
    return new LiveEngine(/** @type {LiveExports} */ (exports));
  }

  /** @param {string} src */
  static async #load(src) {
    await new Promise((onload, reject) => {
      const onerror = () => reject(new Error(`cannot load ${src}`));
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
    const text = atob(Reflect.get(window, "dotlingsModule"));
    return WebAssembly.compile(Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
  }

  /** @param {LiveExports} exports */
  constructor(exports) {
    this.exports = exports;
  }

  /**
   * @param {object} request
   * @returns {LiveAnswer & {image: ImageData}} The image is valid until the next request.
   */
  ask(request) {
    const { memory, room, ask } = this.exports;
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    // Either call may move the memory, so a view of it is taken only afterwards.
    const address = room(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, address);
    const start = ask();
    const view = new Uint8Array(memory.buffer);
    const answer = JSON.parse(new TextDecoder().decode(view.subarray(start, view.indexOf(0, start))));
    if (answer.error) throw new Error(answer.error);
    const [width, height] = answer.resolution;
    const pixels = new Uint8ClampedArray(memory.buffer, answer.pixels, 4 * width * height);
    return { ...answer, image: new ImageData(pixels, width) };
  }
}
