// The app's own thread. It takes in all that has come, does a slice of work, and sends a frame.

/**
 * `web/mod.rs` has the same.
 * @typedef {{ send(message: string, bytes: Uint8Array): void, frame(): string }} Page
 *
 * @typedef {object} Bindings What wasm-bindgen's script, which stands before this one, defines.
 * @property {(options: { module: WebAssembly.Module }) => void} initSync
 * @property {new (chinese: boolean, shade: number, isGuest: boolean, hasAddress: boolean) => Page} Page
 */

/** @type {Bindings} */
// @ts-expect-error It is not declared in any file.
const bindings = wasm_bindgen;

/** @type {Page | undefined} */
let page;
/** How many messages have been taken in. */
let taken = 0;
let isDue = false;

/** A timer would do, but a browser holds each of a row of timers back by 4 ms. */
const alarm = new MessageChannel();

function wake() {
  if (!isDue) alarm.port1.postMessage(null);
  isDue = true;
}

alarm.port2.onmessage = () => {
  isDue = false;
  if (!page) return;
  const frame = JSON.parse(page.frame());
  postMessage({ ...frame, taken });
  if (frame.working) wake();
};

addEventListener("message", ({ data }) => {
  if (page) {
    page.send(JSON.stringify(data.message), data.bytes ?? new Uint8Array());
    taken += 1;
    wake();
  } else {
    bindings.initSync({ module: data.wasm });
    page = new bindings.Page(data.chinese, data.shade, data.isGuest, data.hasAddress);
  }
});
