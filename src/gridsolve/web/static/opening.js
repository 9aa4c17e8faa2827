// Getting a file in: by the dialog, a drop, a paste, a link or the command line.

import { ask, clearError, showError } from "./api.js";
import { $, isTyping, onSubmit } from "./dom.js";
import { readLink } from "./links.js";

const NAMED = "the file named on the command line";
let current = null; // a Blob, or NAMED
let show = () => {};

/** Have the server read `input`, and show the puzzle that it is. */
export async function open(input, options = {}) {
  current = input;
  clearError();
  const given = Object.entries({ ...options, name: input.name ?? "" }).filter(([, value]) => value !== "");
  const path = `/api/${input === NAMED ? "named" : "open"}?${new URLSearchParams(given)}`;
  const onError = (text) => showError(text, { fromReading: true });
  const opened = await ask(path, input === NAMED ? {} : input, { label: "Reading", channel: "open", onError });
  if (!opened?.puzzle) return;
  $("notes-text").textContent = [opened.name, ...opened.notes].filter(Boolean).join(" · ");
  $("notes").hidden = false;
  show(opened, input === NAMED || input.name ? null : input);
}

export const openText = (text, options) => open(new Blob([text]), options);

function openLink() {
  try {
    const link = readLink();
    return link && openText(link.text, link.options);
  } catch (failure) {
    showError(failure.message);
    return null;
  }
}

function showDialog(again) {
  if (!again) $("opener-form").reset();
  $("opener-options").open = again;
  $("opener-current").textContent = again ? "Leave both empty to read the last input again." : "";
  $("opener").showModal();
}

function openFromDialog() {
  const text = $("opener-text").value;
  const input = $("opener-file").files[0] ?? (text ? new Blob([text]) : current);
  $("opener").close();
  if (input) open(input, Object.fromEntries(new FormData($("opener-form"))));
  $("opener-file").value = $("opener-text").value = "";
}

function openTransferred(event, transfer) {
  const text = transfer.getData("text/plain");
  const input = transfer.files[0] ?? (text ? new Blob([text]) : null);
  if (!input || (isTyping(event) && !transfer.files.length)) return;
  event.preventDefault();
  $("opener").close();
  $("opener-form").reset();
  open(input);
}

/** `showPuzzle(opened, unsaved)` gets each answer; `unsaved` is the input if it is in no file. */
export function startOpening(showPuzzle, hasNamedFile) {
  show = showPuzzle;
  $("open").addEventListener("click", () => showDialog(false));
  for (const id of ["error-options", "notes-options"]) $(id).addEventListener("click", () => showDialog(true));
  $("notes-close").addEventListener("click", () => ($("notes").hidden = true));
  $("opener-close").addEventListener("click", () => $("opener").close());
  $("opener-file").addEventListener("change", () => $("opener-options").open || openFromDialog());
  onSubmit($("opener-form"), openFromDialog);
  addEventListener("paste", (event) => openTransferred(event, event.clipboardData));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  for (const type of ["dragleave", "drop"]) addEventListener(type, () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => openTransferred(event, event.dataTransfer));
  addEventListener("hashchange", openLink);
  if (!openLink() && hasNamedFile) open(NAMED);
}
