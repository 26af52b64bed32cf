// Plays recorded steps. A step has its words, its words after each answer, and its frames, both
// wide and tall. The address is the number of the step, counted through all the lessons.
const steps = [];
const picks = new Map();
const total = recording.lessons.reduce((sum, lesson) => sum + lesson.steps, 0);
let [at, turn] = [0, 0];

function arrive(step) {
  if (steps.push(step) === at + 1) show(at, false);
}

const say = () => showWords(steps[at].answers[picks.get(at)] ?? steps[at].words);

async function show(index, animate) {
  at = Math.max(0, Math.min(total - 1, index));
  const own = ++turn;
  if (!steps[at]) return;
  say();
  const patches = await (await unpack(steps[at].pictures[Number(isTall.matches)])).json();
  if (own !== turn) return;
  if (!animate || matchMedia("(prefers-reduced-motion: reduce)").matches) {
    return paint({ empty: patches[0].empty, tiles: new Map(patches.flatMap((patch) => patch.tiles)) });
  }
  for (const patch of patches) {
    if (own !== turn) return;
    paint(patch);
    await new Promise((wake) => setTimeout(wake, recording.pace));
  }
}

function visit(index, animate) {
  if (index < 0 || index >= total || index === at) return;
  history.pushState(null, "", `#${index + 1}`);
  show(index, animate);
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
  go: (address) => show((parseInt(address) || 1) - 1, false),
};

showFrame(recording.frame);
isTall.onchange = () => show(at, false);
page.go(location.hash.slice(1));
