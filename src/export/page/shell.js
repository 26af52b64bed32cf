"use strict";
// Shows what it is given, and tells its page what the user did. Words go in only as text.
const pristine = document.documentElement.outerHTML;
const element = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const isTall = matchMedia("(max-width: 700px)");
let names = {};

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

function showFrame(frame) {
  const root = document.documentElement;
  [root.lang, root.style.colorScheme, names] = [frame.lang, frame.dark ? "dark" : "light", frame.names];
  for (const [name, colour] of Object.entries(frame.colours)) root.style.setProperty(`--${name}`, colour);
  for (const button of document.querySelectorAll("button[id]")) button.textContent = names[button.id];
}

function paint(svg) {
  element("picture").innerHTML = svg;
  element("picture").firstChild.setAttribute("aria-hidden", "true");
}

// What has not changed is left alone, so that it is not read out again and stays selected.
function setText(node, text) {
  if (node.textContent !== (text ?? "")) node.textContent = text ?? "";
}

function fill(parent, tag, items, set) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, index) => set(parent.children[index] ?? parent.appendChild(make(tag)), item, index));
}

function showWords({ title, place, speech, picked, description, explanation, practising, next }) {
  const wasAnswering = element("answers").contains(document.activeElement);
  const isNewExercise = next && element("next").textContent === names.next;
  if (isNewExercise || (element("place").textContent !== (place ?? "") && speech.verdict.length === 0)) document.querySelector("main").scrollTop = 0;
  document.body.classList.toggle("lesson", place !== null);
  document.body.classList.toggle("practice", practising);
  setText(element("title"), title ?? "ringlab");
  setText(element("place"), place);
  setText(element("explanation"), explanation);
  setText(element("next"), names[next ?? "next"]);
  element("picture").setAttribute("aria-label", description);
  const line = (node, [text, tone]) => {
    setText(node, text);
    node.className = tone;
  };
  const verdict = element("verdict").textContent;
  fill(element("lines"), "p", speech.lines, line);
  fill(element("verdict"), "p", speech.verdict, line);
  fill(element("answers"), "button", speech.answers, (button, [text, standing], index) => {
    setText(button, text);
    button.className = standing;
    button.dataset.mark = speech.numbered ? { right: "✓", wrong: "✗" }[standing] ?? index + 1 : "";
    button.setAttribute("aria-pressed", picked === index || standing === "picked");
    button.onclick = ({ detail }) => {
      // After a click, Enter checks an exercise's answer, and must not press this button again.
      if (detail > 0 && !speech.numbered) button.blur();
      page.answer(index);
    };
  });
  if (element("verdict").textContent !== verdict && speech.verdict.length > 0 && !next) element("verdict").scrollIntoView({ block: "nearest" });
  if (wasAnswering && speech.answers.length === 0) element("next").focus();
}

// An entry is a node, or a name and what choosing it does.
function offer(title, entries) {
  const menu = element("menu");
  const button = ([textContent, chosen]) => make("button", { textContent, onclick: () => (menu.close(), chosen()) });
  menu.firstChild.replaceChildren(...entries.map((entry) => (Array.isArray(entry) ? button(entry) : entry)));
  menu.setAttribute("aria-label", title);
  menu.showModal();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Ctrl and Alt together are AltGr, which some layouts need for brackets.
  const isBrowsers = key === "Tab" || event.metaKey || event.ctrlKey !== event.altKey;
  const pressesButton = target.matches("button") && (key === " " || key === "Enter");
  if (isBrowsers || pressesButton || target.matches("input") || element("menu").open) return;
  if (page.key(key)) event.preventDefault();
});
for (const button of document.querySelectorAll("header button, footer button")) button.onclick = () => page.press(button.id);
addEventListener("hashchange", () => page.go(location.hash.slice(1)));
