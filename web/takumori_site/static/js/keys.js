// A key is valid for one frame. When a newer frame comes between a tap and its handling, this finds the
// key that the same control has there.

const controlsOf = (scope, attribute) => [...scope.querySelectorAll(`[${attribute}]`)];
const keysOf = (controls, attribute) => controls.map((control) => control.getAttribute(attribute)).join();
export const nameOf = (control) => control.id || control.dataset.testid || (control.getAttribute("aria-label") ?? control.textContent);

/** Takes note of a control as the user saw it. The result gives its key in another frame, if it is there. */
export function follow(control, attribute, shown) {
  const controls = controlsOf(shown, attribute);
  const keys = keysOf(controls, attribute);
  const key = control.getAttribute(attribute);
  const names = new Set(controls.map(nameOf));
  const name = nameOf(control);
  const rank = controls.filter((other) => nameOf(other) === name).indexOf(control);
  const { className } = control;

  return (scope) => {
    const now = controlsOf(scope, attribute);
    if (keysOf(now, attribute) === keys) return key;
    const namesake = now.filter((other) => nameOf(other) === name)[rank];
    // A button may take its label from the very field that changed.
    const relabelled = (other) => other.getAttribute(attribute) === key && other.className === className && !names.has(nameOf(other));
    return (namesake ?? now.find(relabelled))?.getAttribute(attribute);
  };
}
