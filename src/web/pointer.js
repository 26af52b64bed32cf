// The picture's size, and the mouse and fingers on it.
const picture = element("picture");
// A picture is laid out in units of about one letter's width, with a margin of its own round it.
const UNIT = 10;
const MARGIN = { across: 3.2, down: 2.4 };
// At so many pixels a unit, a label is 12 pixels tall.
const LEAST_PIXELS = 7.8;
// A finger that rests so long takes hold, and then drags where it would have scrolled.
const LONG_PRESS = 350;

function measure() {
  const width = picture.clientWidth;
  const height = picture.clientHeight;
  const isNarrow = width < 80 * LEAST_PIXELS;
  const wanted = isNarrow ? width / (50 + MARGIN.across) : Math.min(Math.max(height / 54, 9), height / 42, width / 84);
  const pixels = Math.max(wanted, LEAST_PIXELS);
  const across = Math.min(width / pixels - MARGIN.across, 150);
  picture.style.setProperty("--width", `${(across + MARGIN.across) * pixels}px`);
  send({ size: [across, Math.min((height - 2) / pixels - MARGIN.down, 96)] });
}

function spotOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.firstChild?.getScreenCTM().inverse());
  return [x / UNIT, y / UNIT];
}

// The last press; whether the app has been told of it; and the timer of a finger that may yet scroll.
let pressed = null;
let isHeld = false;
let resting = null;

function takeHold() {
  resting = clearTimeout(resting);
  isHeld = true;
  wentOn = -Infinity;
  element("node").hidden = true;
  // The picture moves when the welcome goes, so the spot is found first.
  send({ down: spotOf(pressed) });
  welcome(false);
}

picture.onpointerdown = (event) => {
  if (event.button !== 0 || !last) return;
  pressed = event;
  picture.setPointerCapture(event.pointerId);
  const [x, y] = spotOf(event);
  const isOnGrip = last.grips.some(([left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom);
  if (event.pointerType !== "touch" || isOnGrip) takeHold();
  else resting = setTimeout(takeHold, LONG_PRESS);
};
picture.onpointermove = (event) => {
  if (isHeld) send({ drag: spotOf(event) });
  else if (event.pointerType !== "touch") send({ hover: spotOf(event) });
  else if (resting && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) > 10) resting = clearTimeout(resting);
};
picture.onpointerup = () => {
  if (resting) takeHold();
  if (isHeld) send({ lift: null });
  isHeld = false;
};
picture.onpointercancel = () => {
  resting = clearTimeout(resting);
  if (isHeld) send({ press: "cancel" });
  isHeld = false;
};
picture.onpointerleave = (event) => event.pointerType === "mouse" && send({ hover: [999, 999] });
picture.addEventListener("touchmove", (event) => isHeld && event.cancelable && event.preventDefault(), { passive: false });
picture.oncontextmenu = (event) => isHeld && event.preventDefault();
