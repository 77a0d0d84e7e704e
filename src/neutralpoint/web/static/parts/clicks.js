// One action for one intention, however often the button is pressed.

const PRESSED = "button, a, tr[tabindex], svg";

/** The later clicks of a double click do nothing, whatever now lies under the pointer. A `.repeats` takes them all. */
export function ignoreDoubleClicks() {
  addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest(PRESSED) || event.target.closest(".repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

/** A listener that is deaf for as long as a promise that it returned is pending. */
export function oneAtATime(listener) {
  let busy = false;
  return function (event) {
    if (busy && !this.matches(".repeats")) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const work = listener.call(this, event);
    busy = work instanceof Promise;
    return busy && work.finally(() => (busy = false));
  };
}
