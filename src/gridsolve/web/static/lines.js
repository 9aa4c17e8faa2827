// The tic-tac-toe view: layers side by side, completed lines, and the value of each cell.

import { ask, cancel, clearError } from "./api.js";
import { $, ARROWS, copy, element, onSubmit } from "./dom.js";
import { linkTo } from "./links.js";

const SVG = "http://www.w3.org/2000/svg";
let state = null; // the server's last answer
let history = [];
let squares = [];

const isMyTurn = ({ turn }) => ["", turn].includes($("lines-side").value);
const signed = (value) => (value > 0 ? `+${value}` : String(value).replace("-", "−"));
const nameOf = (at, [width, height, depth]) => [at % width, Math.floor(at / width) % height, ...(depth ? [Math.floor(at / width / height)] : [])].join(",");

function buildBoard([width, height, depth = 1]) {
  squares = Array.from({ length: width * height * depth }, (_, at) =>
    element("button", { onclick: () => playAt(at), onkeydown: (event) => moveFocus(event, at) }),
  );
  const layers = Array.from({ length: depth }, (_, z) => {
    const grid = element("div", { className: "squares" }, ...squares.slice(z * width * height, (z + 1) * width * height));
    grid.style.setProperty("--columns", width);
    return element("figure", { className: "layer" }, element("figcaption", { textContent: depth > 1 ? `z = ${z}` : "" }), grid);
  });
  $("layers").classList.toggle("crowded", depth > 3);
  $("layers").replaceChildren(...layers);
}

// Left and right run on through the layers, as they lie on the screen.
function moveFocus(event, at) {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  const [width, height] = state.sides;
  const [dx, dy] = ARROWS[event.key];
  const column = Math.floor(at / width / height) * width + (at % width) + dx;
  const row = (Math.floor(at / width) % height) + dy;
  if (column >= 0 && row >= 0 && row < height) squares[(Math.floor(column / width) * height + row) * width + (column % width)]?.focus();
}

function drawStrokes() {
  if (!state || $("lines").hidden) return;
  const frame = $("cube").getBoundingClientRect();
  const middleOf = (at) => {
    const box = squares[at].getBoundingClientRect();
    return `${box.x + box.width / 2 - frame.x} ${box.y + box.height / 2 - frame.y}`;
  };
  const paths = state.lines.map(({ side, cells }) => {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", `M${cells.map(middleOf).join("L")}`);
    path.classList.add(side);
    path.classList.toggle("latest", cells.includes(state.last));
    return path;
  });
  $("strokes").replaceChildren(...paths);
}

function drawSquares(analysis) {
  const scored = new Set(state.lines.flatMap(({ cells }) => cells));
  squares.forEach((square, at) => {
    const stone = state.cells[at] === "." ? null : state.cells[at];
    const value = analysis?.values[at];
    square.textContent = stone ?? (value == null ? "" : (analysis.exact ? "" : "~") + signed(value));
    square.className = stone ?? "empty";
    square.classList.toggle("last", at === state.last);
    square.classList.toggle("scored", scored.has(at));
    square.classList.toggle("best", Boolean(analysis?.best.includes(at)));
    square.ariaLabel = `${nameOf(at, state.sides)}: ${stone ?? "empty"}${value == null ? "" : `, value ${value}`}`;
  });
  $("lines-key").textContent = analysis?.text ?? state.rules;
}

async function showValues() {
  cancel("values");
  drawSquares(null);
  if (!$("lines-values").checked || state.is_over || !isMyTurn(state)) return;
  const question = { game: state.game, cells: state.cells };
  drawSquares(await ask("/api/lines/values", question, { label: "Working out the values", channel: "values" }));
}

function show(answer) {
  if (String(answer.sides) !== String(state?.sides)) buildBoard(answer.sides);
  state = answer;
  [$("lines-x").textContent, $("lines-o").textContent] = state.counts;
  $("lines-state").textContent = state.status;
  $("lines-undo").disabled = !history.some(isMyTurn);
  $("lines-move").disabled = state.is_over;
  showValues();
  drawStrokes();
  if (!state.is_over && !isMyTurn(state)) advance({ player: $("lines-player").value });
}

async function advance(move) {
  const answer = await ask("/api/lines/move", { game: state.game, cells: state.cells, ...move }, { label: "Thinking", channel: "lines" });
  if (!answer) return;
  history.push(state);
  show(answer);
}

function playAt(at) {
  if (!state.is_over && isMyTurn(state) && state.cells[at] === ".") advance({ at });
}

function undo() {
  cancel("lines");
  const at = history.findLastIndex(isMyTurn);
  if (at >= 0) show(history.splice(at)[0]);
}

async function newGame() {
  clearError();
  const answer = await ask("/api/lines/new", { game: $("lines-game").value }, { label: "Starting", channel: "lines" });
  history = [];
  if (answer) show(answer);
}

export function offerPlayers(names) {
  $("lines-player").append(...names.map((name) => new Option(name, name, false, name === "ruthless")));
}

export const enter = () => (state ? drawStrokes() : newGame());

export function load(opened) {
  cancel("lines");
  if (![...$("lines-game").options].some(({ value }) => value === opened.game)) $("lines-game").append(new Option(opened.game));
  $("lines-game").value = opened.game;
  $("lines-side").value = opened.turn;
  $("lines-values").checked = true;
  history = [];
  show(opened);
}

onSubmit($("lines-new"), newGame);
$("lines-game").addEventListener("change", newGame);
$("lines-side").addEventListener("change", () => show(state));
$("lines-values").addEventListener("change", showValues);
$("lines-undo").addEventListener("click", undo);
$("lines-move").addEventListener("click", () => advance({ player: isMyTurn(state) ? "perfect" : $("lines-player").value }));
$("lines-link").addEventListener("click", () => copy(linkTo({ lines: state.cells, game: state.game })));
$("lines-text").addEventListener("click", () => copy(state.cells));
new ResizeObserver(drawStrokes).observe($("cube"));
