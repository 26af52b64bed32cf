// Both pages in Firefox and in WebKit.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { inFirefox, inWebKit } from "./others.js";
import { folder, live, native } from "./rig.js";

function shows(tab, selector, text) {
  return tab.until((selector, text) => document.querySelector(selector)?.textContent.includes(text), selector, text);
}

for (const [name, inBrowser] of Object.entries({ Firefox: inFirefox, WebKit: inWebKit })) {
  test(`${name}: the live page gives the terminal's figures, and its address follows`, () =>
    inBrowser(async (open) => {
      const tab = await open(live, "#lang=en&view=ring");
      await shows(tab, "#offer", "kill C");
      await tab.click("#offer");
      const { moved } = JSON.parse(native("report", "--kill", "C", "--format", "json"));
      await shows(tab, "#speech", `Only its ${moved.toLocaleString("en")} keys moved`);
      await tab.press("+");
      await shows(tab, "#what_if", "8 → 40");
      await tab.until(() => location.hash.includes("40"));
      await tab.reload();
      await shows(tab, "#what_if", "8 → 40");
    }));

  test(`${name}: two tabs on a class's link share one run`, () =>
    inBrowser(async (open) => {
      const first = await open(live, "#lang=en&practice=7");
      await shows(first, "#speech", "Your answer: _");
      const second = await open(live, "#lang=en&practice=7");
      await shows(second, "#speech", "Your answer: _");
      const question = () => document.querySelector("#lines").textContent;
      assert.equal(await first.evaluate(question), await second.evaluate(question));
      await first.press("ArrowRight");
      await shows(first, "#place", "0 of 1 right");
      await shows(second, "#place", "0 of 1 right");
    }));

  test(`${name}: a recording plays an animation that follows a still step from its start`, () =>
    inBrowser(async (open) => {
      native("export", "modulo", "--format", "html", "--lang", "en", "-o", "modulo.html", "--force");
      const tab = await open(join(folder, "modulo.html"), "#5");
      await shows(tab, "#speech", "When C dies");
      await tab.until(() => performance.now() > 3000);
      await tab.evaluate(() => {
        const picture = document.querySelector("#picture");
        const note = () => picture.setAttribute("data-clock", picture.querySelector("svg").getCurrentTime());
        new MutationObserver(note).observe(picture, { childList: true });
      });
      await tab.press("PageDown");
      await tab.until(() => document.querySelector("#picture[data-clock] animate") !== null);
      assert.ok((await tab.evaluate(() => Number(document.querySelector("#picture").dataset.clock))) < 1);
    }));
}
