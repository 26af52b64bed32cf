// The page's end of the live app: input goes to the worker, and frames come back.
const MOST_BYTES = 64 << 20;
const [picture, line] = [element("picture"), element("line")];
const worker = new Worker(URL.createObjectURL(new Blob([engine.script], { type: "text/javascript" })));
// The lessons and side files of each drop, which a copy of the page carries.
const kept = JSON.parse(element("kept")?.textContent ?? "[]");
const early = [];
let [sent, taken, ready, isTicking] = [0, 0, false, false];
// The frame last shown, and the message up to which the address is ahead of the app.
let [last, linked, slow] = [null, 0, 0];

function send(message, bytes) {
  sent += 1;
  if (ready) worker.postMessage({ message, bytes });
  else early.push({ message, bytes });
  slow ||= setTimeout(() => document.body.classList.add("working"), 200);
}

function download(name, blob) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

worker.onerror = () => {
  document.body.classList.remove("working");
  element("lines").replaceChildren(make("p", { className: "problem", textContent: names.crashed }));
};

worker.onmessage = ({ data }) => {
  [last, taken] = [data, data.taken];
  if (taken === sent) {
    slow = clearTimeout(slow);
    document.body.classList.remove("working");
  }
  document.body.ariaBusy = taken < sent || data.working;
  if (data.frame) showFrame(data.frame);
  if (data.picture) paint(data.picture);
  picture.style.cursor = data.cursor;
  if ((data.help || data.menu) && taken === sent) {
    // The page shows these itself, so the app's own are closed again.
    send({ press: "cancel" });
    if (data.help) showHelp(data.help);
    else own.lessons();
  }
  showWords(data.words);
  showPrompt(data.words.prompt);
  element("views").querySelectorAll("button").forEach((button, index) => (button.ariaCurrent = index === data.view ? "true" : null));
  if (data.link !== null && taken >= linked) showLink(data.link);
  for (const [name, packed] of data.downloads) unpack(packed).then(async (file) => download(name, await file.blob()));
  if (data.playing && !isTicking) tick(performance.now());
};

function tick(since) {
  isTicking = true;
  requestAnimationFrame((now) => {
    // A worker that is behind is not given more to do.
    if (!last.playing) isTicking = false;
    else if (taken < sent) tick(since);
    else send({ tick: now - since }), tick(now);
  });
}

// What a link has just opened replaces it; a change or a step is a new entry in the history.
let address = null;
function showLink(link) {
  if (link === address) return;
  const essence = (text) => text.replace(/(^|&)(show|lang)=[^&]*/g, "").replace(/^&/, "");
  const isNew = address !== null && essence(link) !== essence(address);
  if (address !== null || !document.querySelector(".problem")) history[isNew ? "pushState" : "replaceState"](null, "", link ? `#${link}` : location.pathname + location.search);
  address = link;
}

// The field is the browser's, for the sake of input methods. The app has the last word on its text.
function showPrompt(prompt) {
  if (!prompt) return void (element("prompt").hidden = true);
  element("prompt").hidden = false;
  setText(element("prompt").querySelector("label"), prompt.label);
  setText(element("advice"), prompt.advice);
  element("advice").className = prompt.wrong ? "problem" : "";
  if (taken < sent) return;
  if (line.value !== prompt.line || (prompt.wrong && !line.dataset.wrong) || document.activeElement !== line) {
    line.value = prompt.line;
    line.focus();
    line.setSelectionRange(prompt.from, prompt.to);
  }
  line.dataset.wrong = prompt.wrong ? "yes" : "";
}

line.oninput = () => send({ line: [line.value, [...line.value.slice(0, line.selectionStart)].length] });
line.onkeydown = (event) => {
  if (event.isComposing || event.keyCode === 229 || event.shiftKey || !["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  // Keys that follow at once are for the picture.
  if (event.key === "Enter" || event.key === "Escape") line.blur();
  send({ key: event.key });
};
element("prompt").onsubmit = (event) => (event.preventDefault(), send({ key: "Enter" }));
element("cancel").onclick = () => send({ press: "cancel" });

function showHelp(sections) {
  const list = make("div", { className: "keys", tabIndex: 0 });
  for (const { title, keys } of sections) {
    const table = list.appendChild(make("table"));
    table.createCaption().textContent = title;
    for (const [key, words] of keys) table.insertRow().append(make("th", { textContent: key }), make("td", { textContent: words }));
  }
  offer(names.help, [list]);
}

// A picture is laid out in units of about one letter's width, with a margin of its own round it.
const [UNIT, MARGIN] = [10, { across: 3.2, down: 2.4 }];
function measure() {
  const { width, height } = picture.getBoundingClientRect();
  const pixels = isTall.matches ? width / (48 + MARGIN.across) : Math.min(Math.max(height / 56, 9), height / 42, width / 84);
  send({ size: [Math.min(width / pixels - MARGIN.across, 150), Math.min(height / pixels - MARGIN.down, 96)] });
}

function point(kind, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.firstChild?.getScreenCTM().inverse());
  send({ [kind]: [x / UNIT, y / UNIT] });
}
picture.onpointerdown = (event) => {
  if (event.button !== 0) return;
  picture.setPointerCapture(event.pointerId);
  point("down", event);
};
picture.onpointermove = (event) => point(event.buttons ? "drag" : "hover", event);
picture.onpointerup = () => send({ lift: null });
picture.onpointercancel = () => send({ press: "cancel" });
picture.onpointerleave = (event) => event.pointerType === "mouse" && send({ hover: [999, 999] });

const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const isLesson = (name) => /\.toml$/i.test(name);

function openLessons(files, kind) {
  for (const [name, text] of files) send({ file: { name, kind: isLesson(name) ? kind : "beside" } }, fromBase64(text));
  send({ dropped: null });
}

async function open(files) {
  const large = files.find(({ size }) => size > MOST_BYTES);
  if (large) return offer(large.name, [make("p", { className: "problem", textContent: names.too_large })]);
  const read = async (file) => new Uint8Array(await file.arrayBuffer());
  if (files.some(({ name }) => isLesson(name))) {
    files.sort((a, b) => isLesson(a.name) - isLesson(b.name));
    kept.push(await Promise.all(files.map(async (file) => [file.name, toBase64(await read(file))])));
    return openLessons(kept.at(-1), "lesson");
  }
  for (const file of files) {
    const { name } = file;
    const bytes = await read(file);
    // A list of names could be either, so the user says.
    const pool = make("input", { placeholder: names.pool, ariaLabel: names.pool });
    const as = (kind) => () => send({ file: { name, kind, pool: pool.value || null } }, bytes);
    offer(name, [make("p", { textContent: name }), [names.as_nodes, as("nodes")], pool, [names.as_keys, as("keys")]]);
    await new Promise((closed) => element("menu").addEventListener("close", closed, { once: true }));
  }
}
const chooser = make("input", { type: "file", multiple: true, hidden: true });
chooser.onchange = () => open([...chooser.files]).then(() => (chooser.value = ""));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => (event.preventDefault(), open([...event.dataTransfer.files])));

function savePage() {
  const data = (id, text) => `<script id="${id}"${id === "kept" ? ' type="application/json"' : ""}>${text}<\/script>\n`;
  const scripts = data("kept", JSON.stringify(kept).replaceAll("<", "\\u003c")) + ["engine", "live"].map((id) => data(id, element(id).textContent)).join("");
  download("ringlab-with-lessons.html", new Blob(["<!DOCTYPE html>\n", pristine.replace(/<\/body><\/html>$/, ""), scripts], { type: "text/html" }));
}

const own = {
  lessons: () => offer(names.lessons, [
    ...last.lessons.map((title, index) => [`${index + 1}. ${title}`, () => send({ lesson: index })]),
    ...last.entries.map(([entry, name]) => [name, () => send({ choose: entry })]),
  ]),
  tools: () => offer(names.tools, ["trace", "command", "open", "save_lesson", "save_screen", "save_page", "theme", "language", "help"].map((id) => [names[id], () => page.press(id)])),
  open: () => chooser.click(),
  save_page: savePage,
};

const page = {
  press: (id) => (own[id] ? last && own[id]() : send({ press: id })),
  key(key) {
    // The page's own menu has the user's lessons too.
    if (last && taken === sent && !last.words.prompt && (key === "L" || (key === "PageDown" && !last.words.place))) return own.lessons(), true;
    const isOurs = [...key].length === 1 || /^(Arrow|Page|Home|End|Enter|Escape|Backspace)/.test(key);
    // In an answer that is being typed, a space must not press the button that has the focus.
    if (isOurs && last?.words.next) document.activeElement.blur();
    if (isOurs) send({ key });
    return isOurs;
  },
  answer: (answer) => send({ answer }),
  go(link) {
    send({ link });
    [linked, address] = [sent, null];
  },
};

picture.classList.add("live");
document.body.append(chooser);
document.querySelectorAll(".live").forEach((node) => (node.hidden = false));
for (const files of kept) openLessons(files, "kept");
measure();
new ResizeObserver(measure).observe(picture);
page.go(location.hash.slice(1));
unpack(engine.wasm).then(async (response) => {
  const wasm = await WebAssembly.compile(await response.arrayBuffer());
  worker.postMessage({ wasm, chinese: navigator.language.startsWith("zh"), dark: !matchMedia("(prefers-color-scheme: light)").matches });
  early.forEach((message) => worker.postMessage(message));
  ready = true;
});
