/** Runs `task` once the browser has painted, or soon in a hidden page, which never paints. */
export function afterPaint(task) {
  let done = false;
  const once = () => {
    if (done) return;
    done = true;
    task();
  };
  requestAnimationFrame(() => setTimeout(once));
  setTimeout(once, 200);
}

/** Runs `task` whenever the page goes out of sight, after which a phone may kill it without notice. */
export function onHide(task) {
  addEventListener("pagehide", task);
  document.addEventListener("visibilitychange", () => document.hidden && task());
}

export function onShow(task) {
  document.addEventListener("visibilitychange", () => document.hidden || task());
}
