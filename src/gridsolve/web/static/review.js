// After a game: the guesses that were needless or not the best, each shown as it stood.

import { refreshOdds, showPosition, view } from "./analysis.js";
import { ask, cancel } from "./api.js";
import { $, element, press } from "./dom.js";

export function hideReview() {
  cancel("review");
  $("review").hidden = true;
}

/** `showEnd` puts the game's last position back. */
export async function showReview(id, showEnd) {
  const review = await ask(`/api/games/${id}/review`, {}, { label: "Reviewing the game", channel: "review" });
  if (!review) return;
  const buttons = review.slips.map((slip) => element("button", { textContent: slip.title }));
  buttons.forEach((button, at) =>
    button.addEventListener("click", () => {
      const wasShown = button.ariaPressed === "true";
      press(buttons, wasShown ? null : button);
      if (wasShown) return showEnd();
      const { cells, marks, text } = review.slips[at];
      showPosition({ ...view.position, cells: [...cells] }, { marks, text });
      return refreshOdds({ trustFlags: false });
    }),
  );
  $("review-summary").textContent = review.summary;
  $("review-list").replaceChildren(...buttons.map((button) => element("li", {}, button)));
  $("review").hidden = false;
}
