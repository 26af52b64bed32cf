// The app's table of settings, in Tools.

/** @import { SettingRow } from "./frame.js" */

import { element, fill, make, reveal, setText } from "../../export/page/script/dom.js";
import { named } from "../../export/page/script/look.js";
import { send } from "./app.js";

const panel = element("panel");

/**
 * @param {HTMLElement} row
 * @param {SettingRow} setting
 */
function showSetting(row, { setting, name, about, value, chosen }) {
  if (!row.firstChild) row.append(make("span"), make("div"));
  const [label, controls] = row.children;
  setText(label, name);
  row.title = about;
  const buttons = [
    { text: "‹", does: named("turn_down"), onclick: () => send({ turn: [setting, false] }) },
    { text: value, does: value, onclick: () => send({ adjust: setting }) },
    { text: "›", does: named("turn_up"), onclick: () => send({ turn: [setting, true] }) },
  ];
  fill(controls, "button", buttons, (button, { text, does, onclick }) => {
    setText(button, text);
    button.ariaLabel = `${name}: ${does}`;
    button.onclick = onclick;
  });
  if (chosen && !row.classList.contains("chosen")) reveal(panel, row);
  row.classList.toggle("chosen", chosen);
}

/** @param {SettingRow[] | null} settings */
export function showSettings(settings) {
  panel.hidden = settings === null;
  panel.ariaLabel = named("tools");
  fill(element("settings"), "div", settings ?? [], showSetting);
}

// With fingers it takes the place of the buttons, so a tap anywhere else closes it.
addEventListener("click", ({ target }) => {
  const isElsewhere = target instanceof Element && target.closest("main, #words") && !target.closest("button, input");
  if (!panel.hidden && isElsewhere && document.body.classList.contains("fingers")) send({ press: "tools" });
});
