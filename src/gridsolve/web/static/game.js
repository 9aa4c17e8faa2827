// Playing a game. The server holds the layout and the open cells; the flags are kept here.

import { refreshOdds, showPosition, view, wantsOdds } from "./analysis.js";
import { ask, clearError, queue } from "./api.js";
import { around } from "./board-view.js";
import { isClue } from "./cell-art.js";
import { $, onSubmit } from "./dom.js";
import { hideReview, showReview } from "./review.js";

const STATES = { ready: "Open any cell", playing: "", won: "You won", lost: "That was a mine" };
const inTurn = queue();
let game = null; // the server's last answer
let flags = new Set();
let history = []; // for each action, the flags before it and whether the server has to undo too
let clock = { started: null, stopped: null };
let watching = null;
let isShown = false;

const isOver = () => game.state === "won" || game.state === "lost";
const indexOf = ([x, y]) => y * game.width + x;
const cellOf = (at) => [at % game.width, Math.floor(at / game.width)];

function position() {
  const cells = [...game.cells].map((cell, at) => {
    const isFlagged = flags.has(at) || (game.state === "won" && cell === "*");
    return isFlagged && !isClue(cell) ? "F" : cell;
  });
  return { width: game.width, height: game.height, total: game.total, cells };
}

function render(text = "", marks = {}) {
  if (!isShown) return;
  const wrong = game.state === "lost" ? [...flags].filter((at) => game.cells[at] === "?").map(cellOf) : [];
  const odds = wantsOdds() ? game.odds : null;
  showPosition(position(), { text, odds, marks: { ...marks, wrong, exploded: game.exploded } });
  $("mines-state").textContent = STATES[game.state];
  $("undo").disabled = !history.length;
  for (const id of ["nudge", "hint", "step", "watch"]) $(id).disabled = isOver();
}

async function send(action, body, label) {
  const answer = await ask(`/api/games/${game.id}/${action}`, { ...body, odds: wantsOdds() }, { label, channel: "game" });
  if (!answer) return false;
  if (action !== "undo") history.push({ flags: new Set(flags), isMove: true });
  game = answer;
  for (const cell of answer.flagged ?? []) flags.add(indexOf(cell));
  clock = { started: game.state === "ready" ? null : (clock.started ?? Date.now()), stopped: isOver() ? Date.now() : null };
  render(answer.text, answer.marks);
  if (isOver() && isShown) showReview(game.id, render);
  else hideReview();
  return true;
}

function chord(cell) {
  const neighbours = around(cell, game).filter((other) => game.cells[indexOf(other)] === "?");
  const unflagged = neighbours.filter((other) => !flags.has(indexOf(other)));
  const isMet = String(neighbours.length - unflagged.length) === game.cells[indexOf(cell)];
  return isMet && unflagged.length && send("open", { cells: unflagged }, "Opening");
}

function open(cell) {
  if (isClue(game.cells[indexOf(cell)])) return chord(cell);
  return !flags.has(indexOf(cell)) && send("open", { cells: [cell] }, game.state === "ready" ? "Dealing" : "Opening");
}

function flag(cell) {
  if (game.cells[indexOf(cell)] !== "?") return;
  history.push({ flags: new Set(flags), isMove: false });
  if (!flags.delete(indexOf(cell))) flags.add(indexOf(cell));
  render();
}

const whilePlaying = (act) => (cell) => inTurn(() => game && !isOver() && act(cell));
const step = whilePlaying(() => send("step", { batch: Boolean(watching) && $("pace").value === "0" }, "Thinking"));

function stopWatching() {
  watching = null;
  $("watch").textContent = "Run";
}

async function watch() {
  if (watching) return stopWatching();
  const run = (watching = {});
  $("watch").textContent = "Pause";
  while (watching === run && (await step()) && !isOver()) {
    await new Promise((resume) => setTimeout(resume, Number($("pace").value)));
  }
  return watching === run && stopWatching();
}

async function deal() {
  stopWatching();
  clearError();
  const custom = ["width", "height", "mines"].map((name) => $(`custom-${name}`).value);
  const [width, height, total] = ($("level").value ? $("level").value.split(",") : custom).map(Number);
  const settings = { width, height, total, no_guess: $("no-guess").checked };
  const dealt = await ask("/api/games", settings, { label: "Dealing", channel: "game" });
  if (!dealt) return;
  [game, flags, history, clock] = [dealt, new Set(), [], {}];
  hideReview();
  render();
}

export const play = {
  primary: whilePlaying((cell) => ($("flagging").checked && !isClue(game.cells[indexOf(cell)]) ? flag : open)(cell)),
  secondary: whilePlaying(flag),
  chord: whilePlaying(chord),
  key: (key, cell) => key === "F" && play.secondary(cell),
  undo() {
    stopWatching();
    inTurn(async () => {
      const last = history.pop();
      if (!last) return;
      flags = last.flags;
      if (!last.isMove) render();
      else if (!(await send("undo", {}, "Undoing"))) history.push(last);
    });
  },
  async refreshOdds() {
    const asked = game;
    await refreshOdds({ trustFlags: false });
    if (game === asked && game && !isOver()) game.odds = view.odds;
  },
  enter() {
    isShown = true;
    if (!game) return inTurn(deal);
    render();
    return isOver() ? showReview(game.id, render) : play.refreshOdds();
  },
  leave() {
    isShown = false;
    stopWatching();
    hideReview();
  },
};

onSubmit($("new-game"), () => inTurn(deal));
$("level").addEventListener("change", () => {
  $("custom").hidden = Boolean($("level").value);
  inTurn(deal);
});
$("no-guess").addEventListener("change", () => inTurn(() => game?.state === "ready" && deal()));
$("step").addEventListener("click", () => step());
$("watch").addEventListener("click", watch);
setInterval(() => {
  $("mines-time").textContent = clock.started ? Math.floor(((clock.stopped ?? Date.now()) - clock.started) / 1000) : 0;
}, 250);
