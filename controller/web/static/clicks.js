// A click does what the hand meant: once, and to the thing that was under it.

// On a board, a run of quick taps on one spot is play, and the referee judges it.
/** @type {(event: Event) => boolean} */
const isPlay = ({ target }) => target instanceof Element && target.closest(".board > :first-child") !== null;

/** The second click of a double click would repeat the first, or hit whatever the first has put in its place. */
export function ignoreSecondClicks() {
  let beganAsPlay = false;
  /** @param {MouseEvent} event */
  function filter(event) {
    if (event.detail < 2) beganAsPlay = isPlay(event);
    else if (event.detail === 2 || !(beganAsPlay && isPlay(event))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }
  addEventListener("click", filter, { capture: true });
}

/**
 * Puts `draw` off while `element` is pressed, since a click on something that is rebuilt meanwhile is lost.
 * @template {unknown[]} Inputs
 * @param {HTMLElement} element
 * @param {(...inputs: Inputs) => void} draw
 * @returns {(...inputs: Inputs) => void}
 */
export function stillWhilePressed(element, draw) {
  let pressed = false;
  let drawLatest = () => {};
  // The click comes after the pointer's own event.
  const release = () =>
    setTimeout(() => {
      pressed = false;
      drawLatest();
    });
  element.addEventListener("pointerdown", ({ button }) => {
    pressed = button === 0;
  });
  element.addEventListener("pointerup", release);
  element.addEventListener("pointerleave", release);
  return (...inputs) => {
    drawLatest = () => draw(...inputs);
    if (!pressed) drawLatest();
  };
}
