// A Minesweeper board of any size, with a solution and the forced cells over it.

import { ask } from "./api.js";
import { drawCell, drawMine, drawVerdict } from "./cell-art.js";
import { $, element, onSubmit, swatch } from "./dom.js";
import { Patches } from "./patches.js";
import { colour, mix, onTheme } from "./theme.js";
import { Viewport } from "./viewport.js";

// What a sample stands for, in the order of web/circuits.py.
const CELLS = "012345678s*F?";
const [FORCED_SAFE, FORCED_MINE, SAFE, MINE, CONFLICT] = [13, 14, 15, 16, 17];
const NUMBERS_FROM = 13; // pixels to a cell
let board = null;
let patches = null;

const viewport = new Viewport($("circuit-map"), { paint, onPoint });

/** The name and the colour of a sample, under the overlays that are on. */
function look(sample) {
  if (sample === 0) return ["empty", colour("open")];
  if (sample <= 9) return [sample === 9 ? "safe" : "clue", mix(colour("open"), colour("faint"), 0.24)];
  if (sample <= 11) return [sample === 10 ? "known mine" : "flag", colour("faint")];
  if (sample === CONFLICT) return ["in the conflict", colour("lit")];
  const isApart = $("circuit-forced").checked && board.isForcedKnown;
  if (sample < FORCED_SAFE || !($("circuit-solution").checked || isApart)) return ["hidden", colour("clue-4")];
  if (isApart && sample >= SAFE) return ["not forced", colour("lit")];
  const isMine = sample === FORCED_MINE || sample === MINE;
  return [`${isApart ? "forced " : ""}${isMine ? "mine" : "safe"}`, colour(isMine ? "danger" : "safe")];
}

function drawSample(pen, sample, x, y, size) {
  if (sample < CELLS.length) return drawCell(pen, CELLS[sample], x, y, size);
  const [name, fill] = look(sample);
  drawCell(pen, "?", x, y, size, name === "hidden" ? undefined : fill);
  if (sample === CONFLICT || name === "hidden" || (name === "not forced" && !$("circuit-solution").checked)) return null;
  const ink = name === "not forced" ? "#1c2330" : colour("card");
  return sample === FORCED_MINE || sample === MINE ? drawMine(pen, x, y, size, ink) : drawVerdict(pen, false, x, y, size, ink);
}

// Thousands of cells are on the screen at once, so each kind is drawn once and stamped.
const stamps = new Map();
function stampOf(sample, size) {
  if (stamps.get(sample)?.width !== size) {
    stamps.set(sample, element("canvas", { width: size, height: size }));
    drawSample(stamps.get(sample).getContext("2d"), sample, 0, 0, size);
  }
  return stamps.get(sample);
}

function paint(pen) {
  patches?.draw(pen, viewport);
  if (!patches || viewport.scale < NUMBERS_FROM) return;
  const { x0, x1, y0, y1 } = viewport.visible;
  const size = Math.ceil(viewport.scale * devicePixelRatio);
  const side = size / devicePixelRatio;
  for (let y = y0; y < y1; y++) {
    for (let x = x0; x < x1; x++) {
      const sample = patches.at(x, y);
      if (sample) pen.drawImage(stampOf(sample, size), ...viewport.pixelOf(x, y).map(Math.round), side, side);
    }
  }
}

function onPoint(cell) {
  if (!board) return;
  const sample = cell ? patches.at(...cell) : undefined;
  const name = sample === undefined ? "" : sample <= 8 ? `clue ${sample}` : look(sample)[0];
  $("circuit-pointer").textContent = cell ? `${cell.join(",")} · ${name}` : `${board.width} × ${board.height}`;
}

function restyle() {
  if (!board) return;
  const entries = new Map([1, 10, ...board.samples].map(look));
  $("circuit-legend").replaceChildren(...[...entries].map(([name, fill]) => element("li", {}, swatch(fill), name)));
  stamps.clear();
  patches.recolour();
  viewport.point(viewport.pointed);
}

function show(answer) {
  board = { ...board, ...answer, isForcedKnown: answer.forced };
  const onArrival = () => viewport.point(viewport.pointed);
  patches = new Patches({ ...board, id: answer.atlas }, 0, (sample) => look(sample)[1], onArrival);
  $("circuit-summary").textContent = answer.summary;
  restyle();
}

function goTo([x, y]) {
  viewport.centre(x + 0.5, y + 0.5, Math.max(viewport.scale, 26));
  viewport.point(x < board.width && y < board.height ? [x, y] : null);
}

async function solve() {
  const forced = $("circuit-forced").checked;
  const label = forced ? "Finding the forced cells" : "Solving";
  const answer = await ask(`/api/circuits/${board.id}/solve`, { forced }, { label, channel: "circuit" });
  $("circuit-solve").hidden = Boolean(answer);
  if (answer) show(answer);
  if (answer?.conflict) goTo(answer.conflict);
}

export const enter = () => viewport.redraw();

export function load(opened) {
  $("circuit-forced").checked = false;
  board = null;
  show(opened);
  viewport.reset(opened.width, opened.height);
  solve();
}

$("circuit-solution").addEventListener("change", restyle);
$("circuit-forced").addEventListener("change", ({ target }) => (target.checked && !board.isForcedKnown ? solve() : restyle()));
$("circuit-solve").addEventListener("click", solve);
onSubmit($("circuit-go"), () => goTo($("circuit-cell").value.match(/\d+/g).map(Number)));
onTheme(restyle);
