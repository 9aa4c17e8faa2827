// Requests to the server, with the progress toast and the error banner that go with them.

import { $ } from "./dom.js";

const QUIET_MILLISECONDS = 300;
const running = new Map(); // channel -> { label, started, controller }

export function showError(message, { fromReading = false } = {}) {
  $("error-text").textContent = message;
  $("error-options").hidden = !fromReading;
  $("error").hidden = false;
}

export const clearError = () => ($("error").hidden = true);
export const cancel = (channel) => running.get(channel)?.controller.abort();

/**
 * POST `body` and give the answer, or null if it failed or was cancelled.
 * A request cancels the one before it on its channel, whose answer would be stale.
 */
export async function ask(path, body, { label, channel = path, onError = showError }) {
  cancel(channel);
  const job = { label, started: performance.now(), controller: new AbortController() };
  running.set(channel, job);
  const ticker = setInterval(showProgress, 100);
  try {
    const response = await fetch(path, {
      method: "POST",
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: job.controller.signal,
    });
    const answer = await response.json();
    if (job.controller.signal.aborted) return null;
    if (!answer.error) return answer;
    onError(answer.error.text);
  } catch (failure) {
    if (failure.name !== "AbortError") showError("gridsolve does not answer: is `gridsolve web` still running?");
  } finally {
    clearInterval(ticker);
    if (running.get(channel) === job) running.delete(channel);
    showProgress();
  }
  return null;
}

function showProgress() {
  const [oldest] = running.values();
  const elapsed = oldest ? performance.now() - oldest.started : 0;
  $("busy").hidden = elapsed < QUIET_MILLISECONDS;
  if (oldest) $("busy-text").textContent = `${oldest.label}… ${Math.floor(elapsed / 1000)} s`;
}

/** A function that runs the actions given to it one after another, so that none is lost. */
export function queue() {
  let last = Promise.resolve();
  return (action) => (last = last.then(action, action));
}

$("cancel").addEventListener("click", () => [...running.keys()].forEach(cancel));
$("error-close").addEventListener("click", clearError);
