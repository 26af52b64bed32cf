// The page's controls are real ones, its layout is a page's, and it leaves a site round it alone.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { folder, frameButtons, handles, live, ringOf, settled, visit } from "./rig.js";

const window = (width, height) => ({ viewport: { width, height } });

test("on a laptop the ring has 70% of the height, and the caption grows with the window", async () => {
  const sizes = [];
  for (const size of [window(1366, 680), window(1920, 1000)]) {
    await visit(live, "#view=ring", size, async ({ page }) => {
      await settled(page);
      const { top, bottom } = await ringOf(page);
      assert.ok(bottom - top >= 0.7 * size.viewport.height, `${bottom - top}`);
      sizes.push(await page.locator("#lines").evaluate((node) => Number.parseFloat(getComputedStyle(node).fontSize)));
    });
  }
  assert.ok(sizes[1] > 1.3 * sizes[0], `${sizes}`);
});

test("the slider has its role, and the keyboard moves it", () =>
  visit(live, "#view=ring", "laptop", async ({ page, says }) => {
    await page.getByRole("slider", { name: "virtual nodes" }).focus();
    await page.keyboard.press("ArrowRight");
    await says("Virtual nodes: 8 → 9");
  }));

test("a dialog keeps Ctrl-Z from the picture, and a press outside closes it", () =>
  visit(live, "#change=kill C", "laptop", async ({ page, press, says }) => {
    await press("Lessons");
    await page.getByRole("dialog").waitFor();
    await page.keyboard.press("Control+z");
    await page.mouse.click(5, 300);
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    await press("Add");
    await says("F joined");
    await page.getByRole("img", { name: "5/6 up" }).waitFor();
  }));

test("Enter in the title box saves the copy", () =>
  visit(live, "#view=ring", "laptop", async ({ page, press }) => {
    for (const name of ["Tools", "Save a copy of this page"]) await press(name);
    await page.getByRole("textbox", { name: "Title" }).waitFor();
    await page.keyboard.type("Week 4");
    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
    assert.equal(download.suggestedFilename(), "Week-4.html");
  }));

test("with reduced motion nothing plays, not even what a link opens on", () =>
  visit(live, "#change=kill C", { ...window(1366, 680), reducedMotion: "reduce" }, async ({ page, press, says }) => {
    await says("C failed");
    assert.equal(await page.locator("body.playing").count(), 0);
    await press("Add");
    await says("F joined");
    assert.equal(await page.locator("body.playing").count(), 0);
  }));

test("the live page prints on one sheet", () =>
  visit(live, "#change=kill C", "phone", async ({ page }) => {
    await settled(page);
    const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, 1);
  }));

test("with scripts blocked it says so", () =>
  visit(live, "", { javaScriptEnabled: false }, async ({ page }) => {
    assert.match(await page.locator("#words").innerText(), /ringlab needs scripts/);
  }));

/**
 * A course site, with the page in a frame that is far down it.
 * @param {string} name
 * @param {string} source The frame's attribute that gives the page.
 */
function site(name, source) {
  const path = join(folder, name);
  const frame = `<iframe width="900" height="420" ${source}></iframe>`;
  writeFileSync(path, `<meta charset="utf-8"><div style="height: 2000px"></div>${frame}`);
  return path;
}

test("in a frame it neither scrolls its host nor adds to its history", () =>
  visit(site("far.html", `src="${pathToFileURL(live)}#lesson=ring&step=6"`), "", "laptop", async ({ page }) => {
    const { press, says } = handles(page.frameLocator("iframe"));
    await says("The first node at or after 15");
    assert.equal(await page.evaluate(() => scrollY), 0);
    const entries = await page.evaluate(() => history.length);
    await press("Next");
    await says("A larger number");
    assert.equal(await page.evaluate(() => history.length), entries);
  }));

test("where it has no address, it offers no link", () => {
  const source = readFileSync(live, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return visit(site("inline.html", `srcdoc="${source}"`), "", "laptop", async ({ page }) => {
    const { button, press } = handles(page.frameLocator("iframe"));
    await press("Tools");
    await button("Save a copy of this page").waitFor();
    assert.equal(await button("Copy a link to this picture").count(), 0);
  });
});

test("a saved picture fits a small window, and a saved lesson says where its screen is", () =>
  visit(live, "#change=kill C", "laptop", async ({ page, says }) => {
    await settled(page);
    const saved = async (key) => {
      const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press(key)]);
      await download.saveAs(join(folder, download.suggestedFilename()));
      return join(folder, download.suggestedFilename());
    };
    const picture = await saved("e");
    await page.locator("input[type=file]").setInputFiles(await saved("w"));
    await says("The screen that was saved is the last");
    await page.setViewportSize({ width: 600, height: 400 });
    await page.goto(pathToFileURL(picture).href);
    const { width, height } = await page.evaluate(() => document.documentElement.getBoundingClientRect().toJSON());
    assert.ok(width <= 600 && height <= 400, `${width}×${height}`);
  }));

for (const size of [window(360, 560), window(640, 360)]) {
  test(`${size.viewport.width} wide: the answer and the ring are in sight, and the loads behind a tap`, () =>
    visit(live, "#change=kill C", { ...size, hasTouch: true, isMobile: true }, async ({ page, press }) => {
      await settled(page);
      const room = await page.locator("#picture").boundingBox();
      const isInSight = async (hasText) => {
        const { y, height } = await page.locator("#picture text", { hasText }).first().boundingBox();
        return y >= room.y - 1 && y + height <= room.y + room.height;
      };
      assert.ok((await isInSight("of keys moved")) && (await ringOf(page)).bottom < room.y + room.height);
      assert.ok(!(await isInSight("2,164")));
      await press("Details");
      assert.ok(await isInSight("2,164"));
    }));
}

test("on a small phone, a what-if leaves every button on the screen", () =>
  visit(live, "#change=kill C&change=with vnodes 40", { ...window(360, 560), isMobile: true }, async ({ page }) => {
    await page.getByText("What if: virtual nodes").waitFor();
    const boxes = await frameButtons(page);
    assert.ok(boxes.length >= 14 && boxes.every(({ x, width }) => x + width <= 360), JSON.stringify(boxes));
  }));

test("on a phone a tap outside Tools closes it, and one inside does not", () =>
  visit(live, "#view=ring", "phone", async ({ page, press, says }) => {
    await press("Tools");
    await page
      .getByRole("button", { name: /^nodes: / })
      .last()
      .tap();
    await says("F joined");
    await page.locator("#panel").waitFor();
    await page.locator("#lines").tap();
    await page.locator("#panel").waitFor({ state: "hidden" });
  }));
