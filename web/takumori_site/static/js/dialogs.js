// Keeps every <dialog> of the frame open as a modal, until Python leaves it out.

/** From the bottom up, each with the element that had the focus before it. */
let stack = [];

export const topDialog = () => stack.at(-1)?.dialog;

export function syncDialogs(root, focusedBefore) {
  const gone = stack.find(({ dialog }) => !dialog.isConnected);
  stack = stack.filter(({ dialog }) => dialog.isConnected);
  if (gone?.opener?.isConnected) gone.opener.focus({ preventScroll: true });
  for (const dialog of root.querySelectorAll("dialog")) {
    if (!stack.some((entry) => entry.dialog === dialog)) stack.push({ dialog, opener: gone?.opener ?? focusedBefore });
  }
  // A dialog that was moved, or closed by the browser, has lost its place, and so have those above it.
  const lost = stack.findIndex(({ dialog }) => !dialog.matches(":modal"));
  for (const { dialog } of lost < 0 ? [] : stack.slice(lost)) {
    dialog.close();
    dialog.showModal();
  }
}

/** Calls `dismiss` with the top dialog when the user tries to leave it. */
export function onDismiss(root, dismiss) {
  const onBackdrop = ({ target, clientX: x, clientY: y }) => {
    if (target !== topDialog()) return false;
    const box = target.getBoundingClientRect();
    return x < box.left || x > box.right || y < box.top || y > box.bottom;
  };
  const instead = (event) => {
    event.preventDefault();
    dismiss(topDialog());
  };

  // Selecting text may end with the pointer outside, and that is no tap on the backdrop.
  let pressedBackdrop = false;
  root.addEventListener("pointerdown", (event) => (pressedBackdrop = onBackdrop(event)));
  root.addEventListener("click", (event) => pressedBackdrop && onBackdrop(event) && instead(event));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing && topDialog()?.matches(":modal") && !document.getElementById("failure")) instead(event);
  });
  // Android's Back button arrives as `cancel`. Pressed twice, it closes the dialog whatever the page says.
  root.addEventListener("cancel", (event) => event.target === topDialog() && instead(event), true);
  root.addEventListener("close", () => syncDialogs(root), true);
}
