// Firefox and WebKit. Playwright cannot drive Debian's builds of them, so each has a driver of its own.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { Builder, By, Key } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { PATIENCE } from "./rig.js";

/**
 * Each of these brings its tab to the front.
 * @typedef {object} Tab
 * @property {(script: Function, ...values: unknown[]) => Promise<any>} evaluate
 * @property {(script: Function, ...values: unknown[]) => Promise<unknown>} until
 * @property {(selector: string) => Promise<unknown>} click
 * @property {(key: string) => Promise<unknown>} press
 * @property {() => Promise<unknown>} reload
 *
 * @typedef {(open: (file: string, hash: string) => Promise<Tab>) => Promise<void>} Steps
 */

const WINDOW = { width: 1366, height: 680 };

/** @param {Steps} steps */
export async function inFirefox(steps) {
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox-esr";
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: WINDOW });
  const faults = [];
  const open = async (file, hash) => {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(pathToFileURL(file) + hash);
    const inFront = (act) => page.bringToFront().then(act);
    return {
      evaluate: (script, ...values) => inFront(() => page.evaluate(script, ...values)),
      until: (script, ...values) => inFront(() => page.waitForFunction(script, { polling: 50 }, ...values)),
      click: (selector) => inFront(() => page.click(selector)),
      press: (key) => inFront(() => page.keyboard.press(key)),
      reload: () => inFront(() => page.reload()),
    };
  };
  try {
    await steps(open);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

/**
 * It has no headless mode, so `npm test` runs under a virtual display.
 * @param {Steps} steps
 */
export async function inWebKit(steps) {
  const port = await findFreePort();
  const service = new DriverService(process.env.WEBKIT ?? "/usr/bin/WebKitWebDriver", {
    port,
    loopback: true,
    args: [`--port=${port}`],
  });
  const keys = { ArrowRight: Key.ARROW_RIGHT, PageDown: Key.PAGE_DOWN };
  let driver;
  const open = async (file, hash) => {
    await driver.switchTo().newWindow("tab");
    await driver.manage().window().setRect(WINDOW);
    await driver.get(pathToFileURL(file) + hash);
    const handle = await driver.getWindowHandle();
    const inFront = (act) => driver.switchTo().window(handle).then(act);
    return {
      evaluate: (script, ...values) => inFront(() => driver.executeScript(script, ...values)),
      until: (script, ...values) => inFront(() => driver.wait(() => driver.executeScript(script, ...values), PATIENCE)),
      click: (selector) => inFront(() => driver.findElement(By.css(selector)).click()),
      press: (key) =>
        inFront(() =>
          driver
            .actions()
            .sendKeys(keys[key] ?? key)
            .perform(),
        ),
      reload: () => inFront(() => driver.navigate().refresh()),
    };
  };
  try {
    const server = await service.start();
    driver = await new Builder().usingServer(server).withCapabilities({ browserName: "MiniBrowser" }).build();
    await steps(open);
  } finally {
    await driver?.quit();
    await service.kill();
  }
}
