// A slide has frames, and for the reveal of a question a last frame for each answer.
// A frame lists the tile in each slot.
const slots = document.querySelectorAll("svg > use");
const element = (id) => document.getElementById(id);
let at = 0;
let timer;

function paint(frame) {
  frame.forEach((tile, slot) => {
    const href = "#t" + tile;
    if (slots[slot].getAttribute("href") !== href) slots[slot].setAttribute("href", href);
  });
}

// The slide that reveals the answer to the question on screen, if there is one.
function reveal() {
  return [at, at + 1].find((index) => slides[index]?.answers.length > 0);
}

function show(index, animate, answer) {
  at = Math.max(0, Math.min(slides.length - 1, index));
  history.replaceState(null, "", "#" + (at + 1));
  const { frames, answers } = slides[at];
  // Where an answer's frame differs from the plain one is its verdict, which shows from the start.
  const [plain, judged] = [frames.at(-1), answers[answer] ?? frames.at(-1)];
  const all = frames.map((frame) => frame.map((tile, slot) => (judged[slot] === plain[slot] ? tile : judged[slot])));
  const queue = animate ? all : all.slice(-1);
  const advance = () => (queue.length ? paint(queue.shift()) : clearInterval(timer));
  clearInterval(timer);
  advance();
  timer = setInterval(advance, frameMilliseconds);

  const buttons = (slides[reveal()]?.answers ?? []).map((_, choice) =>
    Object.assign(document.createElement("button"), { textContent: choice + 1, onclick: () => pick(choice) }));
  element("answers").replaceChildren(...buttons);
}

function pick(choice) {
  if (slides[reveal()]?.answers[choice]) show(reveal(), reveal() !== at, choice);
}

const next = () => show(at + 1, at + 1 < slides.length);
const back = () => show(at - 1, false);
const keys = {
  ArrowRight: next, ArrowDown: next, PageDown: next,
  ArrowLeft: back, ArrowUp: back, PageUp: back,
  Home: () => show(0, false), End: () => show(Infinity, false), " ": () => show(at, true),
};
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (keys[event.key]) event.preventDefault();
  (keys[event.key] ?? (() => pick(Number(event.key) - 1)))();
});
document.querySelector("svg").onclick = ({ clientX, clientY, currentTarget }) => {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
  const [column, row] = [Math.floor(x / cellWidth), Math.floor(y / cellHeight)];
  const choice = slides[at].targets.findIndex(([left, top, width]) => row === top && column >= left && column < left + width);
  choice < 0 ? next() : pick(choice);
};
element("next").onclick = next;
element("back").onclick = back;
show((parseInt(location.hash.slice(1)) || 1) - 1, false);
