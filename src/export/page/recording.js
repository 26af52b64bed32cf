// Plays recorded steps. A step has its words, its words after each answer, and a picture that
// plays by itself, both wide and tall. The address is the number of the step, counted through all the lessons.
const steps = [];
const picks = new Map();
const total = recording.lessons.reduce((sum, lesson) => sum + lesson.steps, 0);
let at = 0;
// Counts the calls of `show`, so that a picture that comes too late is dropped.
let turn = 0;

function arrive(step) {
  if (steps.push(step) === at + 1) show(at, false);
}

function say() {
  showWords(steps[at].answers[picks.get(at)] ?? steps[at].words);
  showButtons({ replay: true, back: at > 0, next: at + 1 < total });
}

async function show(index, animate) {
  at = Math.max(0, Math.min(total - 1, index));
  const own = ++turn;
  if (!steps[at]) return;
  say();
  const svg = await pictureOf(steps[at], isTall.matches);
  if (own !== turn) return;
  paint(animate && !matchMedia("(prefers-reduced-motion: reduce)").matches ? svg : atRest(svg));
}

const pictureOf = async (step, tall) => (await unpack(step.pictures[Number(tall)])).text();
// Without its animations a picture is its last frame.
const atRest = (svg) => svg.replace(/<animate [^>]*>/g, "");

// A browser does not wait for anything before it prints, so the deck is made once the page is in.
const deck = make("div", { id: "deck" });
async function makeDeck() {
  for (const step of steps) {
    const { title, place, speech } = step.words;
    const picture = make("div", { innerHTML: atRest(await pictureOf(step, false)) });
    const answers = speech.answers.map(([text, verdict], index) => `${verdict === "right" ? "✓" : `${index + 1}.`} ${text}`);
    const lines = [...speech.lines, [answers.join("\u2003\u2003"), ""], ...speech.verdict];
    const slide = make("article");
    slide.append(make("h2", { textContent: `${title} · ${place}` }), picture, ...lines.map(([textContent, className]) => make("p", { textContent, className })));
    deck.append(slide);
  }
}
addEventListener("beforeprint", () => document.body.append(deck));
addEventListener("afterprint", () => deck.remove());
addEventListener("load", makeDeck);

function visit(index, animate) {
  if (index < 0 || index >= total || index === at) return;
  remember(`#${index + 1}`, true);
  show(index, animate);
}

// An address is a number, or a link of the live page's.
function stepAt(address) {
  const parts = new URLSearchParams(address);
  if (!parts.has("lesson") && !parts.has("step")) return (parseInt(address) || 1) - 1;
  const index = Math.max(0, recording.lessons.findIndex(({ name }) => name === parts.get("lesson")));
  const first = recording.lessons.slice(0, index).reduce((sum, lesson) => sum + lesson.steps, 0);
  const step = first + Math.min(Math.max(parseInt(parts.get("step")) || 1, 1), recording.lessons[index].steps) - 1;
  if (parts.has("answer")) picks.set(step, parts.get("answer") - 1);
  return step;
}

function contents() {
  let first = 0;
  return recording.lessons.map(({ title, steps }, index) => {
    const start = (first += steps) - steps;
    return [`${index + 1}. ${title || "ringlab"}`, () => visit(start, false)];
  });
}

const actions = {
  next: () => visit(at + 1, true),
  back: () => visit(at - 1, false),
  replay: () => show(at, true),
  first: () => visit(0, false),
  last: () => visit(total - 1, false),
  lessons: () => offer(names.lessons, contents()),
};
const keys = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Home: "first", End: "last", " ": "replay", L: "lessons" };

const page = {
  press: (id) => actions[id](),
  key(key) {
    if (keys[key]) actions[keys[key]]();
    else if (/^[1-9]$/.test(key)) page.answer(key - 1);
    return key in keys;
  },
  answer(choice) {
    const reveal = steps[at].answers.length > 0 ? at : at + 1;
    if (choice >= steps[at].words.speech.answers.length) return;
    picks.set(reveal, choice);
    if (reveal === at) say();
    else visit(reveal, true);
  },
  go: (address) => show(stepAt(address), false),
};

showFrame(recording.frame);
isTall.onchange = () => show(at, false);
page.go(location.hash.slice(1));
