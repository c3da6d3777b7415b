// The space bar is the player's button, unless the Tab key has taken them to a control of their choice,
// or a dialog is open.
// A click leaves the focus behind, and the page moves it too. `:focus-visible` would take both for a choice.

/** @type {Element | null} */
let tabbedTo = null;

export function followTheTabKey() {
  /** @param {Event} event */
  function notice(event) {
    if (!(event instanceof KeyboardEvent)) tabbedTo = null;
    else if (event.key === "Tab") tabbedTo = document.activeElement;
  }
  for (const type of ["keyup", "pointerdown", "focusin"]) addEventListener(type, notice, { capture: true });
}

/** @type {(event: KeyboardEvent) => boolean} */
export const isForAControl = ({ target }) =>
  target instanceof Element && target.matches(target === tabbedTo ? "button, [role=button]" : "dialog *");
