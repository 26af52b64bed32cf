// The live page's speed in Chromium: `cargo web`, and then `node benches/page.mjs`.
import { statSync } from "node:fs";
import { live, visit } from "../tests/browser/rig.js";

const RUNS = 5;
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const print = (name, values, unit) => console.log(`${name.padEnd(64)} ${median(values).toFixed(0).padStart(6)} ${unit}`);

// From a key until the frame that has its final figures, and the longest that the page's thread stalled.
const press = (page, key) =>
  page.evaluate(async (key) => {
    const start = performance.now();
    let stall = 0;
    let before = start;
    page.key(key);
    const wanted = sent;
    do {
      await new Promise(requestAnimationFrame);
      stall = Math.max(stall, performance.now() - before);
      before = performance.now();
    } while (taken < wanted || last.working);
    return { time: performance.now() - start, stall };
  }, key);

const settled = (page) => page.waitForFunction(() => last && taken === sent && !last.working && !last.playing);

print("size", [statSync(live).size / 1000], "kB");
for (const [cluster, address] of [["5 × 8", ""], ["100 × 160", "#change=nodes 100; vnodes 160"]]) {
  const ready = [];
  const rates = [];
  for (let run = 0; run < RUNS; run++) {
    await visit(live, address, "laptop", async ({ page }) => {
      ready.push(await (await page.waitForFunction(() => last && performance.now())).jsonValue());
      await settled(page);
      rates.push(await page.evaluate(async () => {
        let frames = 0;
        worker.addEventListener("message", () => frames++);
        const start = performance.now();
        page.key("x");
        do await new Promise(requestAnimationFrame);
        while (frames === 0 || last.playing);
        return (1000 * frames) / (performance.now() - start);
      }));
    });
  }
  print(`${cluster}: from loading to the first picture`, ready, "ms");
  print(`${cluster}: frames a second while a node fails`, rates, "");
}

for (const nodes of [20, 100]) {
  await visit(live, `#change=nodes ${nodes}`, "laptop", async ({ page }) => {
    await settled(page);
    const steps = await page.evaluate(async () => {
      const [left, top, right, bottom] = last.grips[0];
      const frame = () => new Promise((done) => worker.addEventListener("message", done, { once: true }));
      const steps = [];
      for (let step = 0; step <= 40; step++) {
        const start = performance.now();
        send({ [step ? "drag" : "down"]: [left + ((right - left) * (step + 10)) / 55, (top + bottom) / 2] });
        while (taken < sent) await frame();
        steps.push(performance.now() - start);
        await new Promise(requestAnimationFrame);
      }
      return steps;
    });
    print(`${nodes} nodes: from a move of the slider to its frame`, steps, "ms");
  });
}

for (const view of ["ring", "balance", "cache", "clients", "schemes"]) {
  await visit(live, `#change=nodes 100; vnodes 160; keys 1M&view=${view}`, "laptop", async ({ page }) => {
    const presses = [];
    for (let run = 0; run < RUNS; run++) {
      await settled(page);
      presses.push(await press(page, "X"));
    }
    print(`100 × 160, a million keys, ${view}: kill to final figures`, presses.map(({ time }) => time), "ms");
    print(`100 × 160, a million keys, ${view}: the page's longest stall`, presses.map(({ stall }) => stall), "ms");
  });
}

await visit(live, "#lesson=modulo", "laptop", async ({ page }) => {
  const times = [];
  let place = null;
  await settled(page);
  // Each lesson runs into the next, and the course is over when a step leads nowhere new.
  for (;;) {
    const now = await page.evaluate(() => !last.words.practising && last.words.place && last.words.title + last.words.place);
    if (!now || now === place) break;
    place = now;
    times.push((await press(page, "PageDown")).time);
  }
  print(`the course's ${times.length} steps: a click to final figures`, times, "ms");
  print("the slowest of them", [Math.max(...times)], "ms");
});
