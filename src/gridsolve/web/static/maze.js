// The maze view: the map, what counts as open, the ends and the route.

import { ask, clearError } from "./api.js";
import { $, clamp, copy, element, press, swatch } from "./dom.js";
import { openText } from "./opening.js";
import { Patches } from "./patches.js";
import { drawEnd, drawRoute, drawWalls } from "./route-art.js";
import { mix } from "./theme.js";
import { Viewport } from "./viewport.js";

// The bits of a sample, as in web/mazes.py.
const [TILE_BITS, REACHED, EXITS_SHIFT] = [0x7ff, 0x800, 12];
const OTHER_TILE = { label: "a rare tile", colour: "#808080" };
const RULES = ["diagonal", "ice", "wrap"];
const SHOWN_MOVES = 2000;
const tools = [...$("maze-tools").children];
let world = null;
let patches = null;
let route = null;
let chosenOpen = null; // places in the legend; null until the user chooses, and the server infers
let tool = "start";
let walkStarted = 0;

const viewport = new Viewport($("maze-map"), { paint, onPoint, onClick });
const layer = () => clamp(Math.floor($("maze-layer").value) || 0, 0, world.depth - 1);
const tileOf = (sample) => world.legend[sample & TILE_BITS] ?? OTHER_TILE;
const openTiles = () => chosenOpen ?? new Set(route?.open ?? []);

function colourOf(sample) {
  return sample & REACHED ? mix(tileOf(sample).colour, "#f5c400", 0.65) : tileOf(sample).colour;
}

function paint(pen) {
  if (!world) return;
  patches.draw(pen, viewport);
  if (world.is_thin && viewport.scale >= 3) drawWalls(pen, viewport, (x, y) => (patches.at(x, y) ?? 0xffff) >> EXITS_SHIFT);
  if (route?.corners) {
    const share = Math.min(1, (performance.now() - walkStarted) / clamp(route.length * 40, 500, 3000));
    drawRoute(pen, viewport, route.corners, layer(), share * route.length);
    if (share < 1) viewport.redraw();
  }
  for (const [letter, end] of [["S", "start"], ["G", "goal"]]) {
    const cell = route?.[end] ?? typedCell(end);
    if (cell && (cell[2] ?? 0) === layer()) drawEnd(pen, viewport, letter, cell);
  }
}

function typedCell(end) {
  const { value } = $(`maze-${end}`);
  return /^\d+(,\d+){1,2}$/.test(value) ? value.split(",").map(Number) : null;
}

function onPoint(cell) {
  if (!world) return;
  const sample = cell ? patches.at(...cell) : undefined;
  const tile = sample === undefined ? "" : `tile ${tileOf(sample).label}`;
  $("maze-pointer").textContent = cell ? `${cell.join(",")} · ${tile}` : `${world.width} × ${world.height}`;
}

function onClick(cell) {
  if (tool === "tile") return toggleTile(patches.at(...cell) & TILE_BITS);
  $(`maze-${tool}`).value = (world.depth > 1 ? [...cell, layer()] : cell).join(",");
  chooseTool(tool === "start" ? "goal" : "start");
  return solve();
}

function chooseTool(name) {
  tool = name;
  press(tools, tools.find((button) => button.value === name));
}

function toggleTile(place) {
  if (!world.legend[place]) return;
  chosenOpen = openTiles();
  if (!chosenOpen.delete(place)) chosenOpen.add(place);
  solve();
}

function showLegend() {
  const entries = world.legend.map(({ label, count, colour }, place) => {
    const box = element("input", { type: "checkbox", ariaLabel: `Tile ${label} is open`, onchange: () => toggleTile(place) });
    const amount = element("span", { className: "count", textContent: count.toLocaleString("en") });
    return element("li", {}, element("label", {}, swatch(colour), label, amount, box, "open"));
  });
  $("maze-legend").replaceChildren(...entries);
}

function showAtlas() {
  const id = route?.atlas ?? world.atlas;
  if (patches?.id === id && patches.layer === layer()) return;
  patches = new Patches({ ...world, id }, layer(), colourOf, () => viewport.point(viewport.pointed));
  viewport.redraw();
}

function replay() {
  walkStarted = matchMedia("(prefers-reduced-motion)").matches ? -Infinity : performance.now();
  viewport.redraw();
}

function showRoute(answer, summary) {
  route = answer;
  $("maze-summary").textContent = summary;
  $("maze-notes").textContent = route?.notes.join(" · ") ?? "";
  $("maze-answer").hidden = $("maze-replay").disabled = !route?.corners;
  if (route?.corners) {
    $("maze-moves").textContent = route.moves.slice(0, SHOWN_MOVES) + (route.moves.length > SHOWN_MOVES ? "…" : "");
    $("maze-command").textContent = route.command;
  }
  const open = openTiles();
  $("maze-legend").querySelectorAll("input").forEach((box, place) => (box.checked = open.has(place)));
  showAtlas();
  replay();
}

async function solve() {
  clearError();
  const question = { open: chosenOpen && [...chosenOpen] };
  for (const name of ["start", "goal", "keys"]) question[name] = $(`maze-${name}`).value || null;
  for (const name of RULES) question[name] = $(`maze-${name}`).checked;
  // Until both ends are known the server can only say what is missing, which is no alarm.
  const onError = (text) => showRoute(null, text);
  const answer = await ask(`/api/mazes/${world.id}/solve`, question, { label: "Searching", channel: "maze", onError });
  if (answer) showRoute(answer, answer.summary);
}

export async function enter() {
  if (world) return viewport.redraw();
  const example = await ask("/api/mazes/example", {}, { label: "Making a maze" });
  return example && !world && openText(example.text, { puzzle: "maze" });
}

export function load(opened, unsaved) {
  [world, chosenOpen] = [opened, null];
  for (const name of ["start", "goal"]) $(`maze-${name}`).value = "";
  for (const name of RULES) $(`maze-${name}`).checked = false;
  Object.assign($("maze-layer"), { value: 0, max: world.depth - 1 });
  $("maze-layer-field").hidden = world.depth === 1;
  URL.revokeObjectURL($("maze-save").href);
  Object.assign($("maze-save"), { hidden: !unsaved, download: world.file, textContent: `Save ${world.file} for the command` });
  if (unsaved) $("maze-save").href = URL.createObjectURL(unsaved);
  chooseTool("start");
  showLegend();
  showRoute(null, "");
  viewport.reset(world.width, world.height);
  onPoint(null);
  solve();
}

for (const button of tools) button.addEventListener("click", () => chooseTool(button.value));
for (const name of ["start", "goal", "keys", ...RULES]) $(`maze-${name}`).addEventListener("change", solve);
$("maze-layer").addEventListener("input", showAtlas);
$("maze-replay").addEventListener("click", replay);
$("copy-moves").addEventListener("click", () => copy(route.moves));
$("copy-command").addEventListener("click", () => copy(route.command));
