// The page: one view for each puzzle, and the way between them.

import { ask, clearError } from "./api.js";
import * as circuit from "./circuit.js";
import { $ } from "./dom.js";
import * as lines from "./lines.js";
import * as maze from "./maze.js";
import * as mines from "./mines.js";
import { startOpening } from "./opening.js";
import { toggleTheme } from "./theme.js";

// Each view has `load(opened, unsaved)`, and `enter()` for when it is chosen by its tab.
const VIEWS = { mines, circuit, maze, lines };
const tabs = [...document.querySelectorAll("nav button")];

function reveal(name) {
  for (const tab of tabs) {
    const isChosen = tab.dataset.view === name;
    $(tab.dataset.view).hidden = !isChosen;
    tab.ariaCurrent = isChosen ? "page" : null;
    if (isChosen) tab.hidden = false;
  }
}

function choose(name) {
  clearError();
  $("notes").hidden = true;
  reveal(name);
  VIEWS[name].enter();
}

function showPuzzle(opened, unsaved) {
  reveal(opened.puzzle);
  VIEWS[opened.puzzle].load(opened, unsaved);
}

for (const tab of tabs) tab.addEventListener("click", () => choose(tab.dataset.view));
$("theme").addEventListener("click", toggleTheme);
choose("mines");
const setup = await ask("/api/setup", {}, { label: "Starting" });
lines.offerPlayers(setup?.players ?? []);
startOpening(showPuzzle, setup?.has_file);
