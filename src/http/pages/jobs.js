// Runs the work that a card waits for. Meanwhile the card is dimmed, and has a Cancel button.

/** @type {Set<{card: HTMLElement, controller: AbortController}>} */
const running = new Set();

/**
 * @param {HTMLElement} card
 * @param {(signal: AbortSignal) => Promise<void>} work its calls throw once it is cancelled
 */
export async function runIn(card, work) {
  const job = { card, controller: new AbortController() };
  running.add(job);
  card.ariaBusy = "true";
  try {
    await work(job.controller.signal);
  } catch (error) {
    if (!job.controller.signal.aborted) reportError(error);
  }
  running.delete(job);
  card.ariaBusy = String([...running].some((other) => other.card === card));
}

/** @param {?Element} card */
export function cancel(card) {
  for (const job of running) {
    if (job.card === card) job.controller.abort();
  }
}

for (const button of document.querySelectorAll(".cancel")) {
  button.addEventListener("click", () => cancel(button.parentElement));
}
