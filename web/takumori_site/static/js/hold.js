// The deliberate gesture: a pointer, Space or Enter held down on an element with `data-hold`.

const HOLD_MS = 1200;

export function onHold(root, action) {
  let held;
  let timer;
  /** The gesture is complete but not yet released, and must not press whatever has come under it. */
  let spent = false;

  const holdable = (event) => event.target.closest("[data-hold]");

  function cancel() {
    clearTimeout(timer);
    held?.classList.remove("holding");
    held = undefined;
  }

  function begin(element) {
    cancel();
    spent = false;
    if (!element) return;
    held = element;
    held.classList.add("holding");
    timer = setTimeout(() => {
      cancel();
      spent = true;
      action(element);
    }, HOLD_MS);
  }

  function release() {
    cancel();
    if (spent) setTimeout(() => (spent = false), 50);
  }

  function swallow(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  root.addEventListener("pointerdown", (event) => event.button === 0 && begin(holdable(event)));
  root.addEventListener("pointerout", (event) => held?.contains(event.relatedTarget) || cancel());
  root.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    if (!event.repeat) begin(holdable(event));
    if (held || spent) event.preventDefault();
  });
  for (const end of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(end, release);
  addEventListener("click", (event) => spent && swallow(event), true);
  root.addEventListener("contextmenu", (event) => (spent || holdable(event)) && event.preventDefault());
}
