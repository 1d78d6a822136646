// Who owns the text in a control: the user while typing, and Python otherwise.

const NOT_TYPED = ["checkbox", "radio", "button", "submit", "file", "range", "color"];

export const isTextField = (element) =>
  element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !NOT_TYPED.includes(element.type));

/** Safari ends composition before the key that confirms it, which only this key code gives away. */
export const isComposing = (keyEvent) => keyEvent.isComposing || keyEvent.keyCode === 229;

export const valueOf = (control) => (control.type === "checkbox" ? String(control.checked) : control.value);

/** Fields that have been typed in since they were last committed. */
export const uncommitted = new WeakSet();

/** Whether a new frame must leave the text of this focused element alone. */
export const isBeingTyped = (element) =>
  isTextField(element) && (uncommitted.has(element) || !("change" in element.dataset) || "input" in element.dataset);

/** Changes when Python wants its own value in a field, or when a morph turns it into another field. */
export const revisionOf = ({ id, dataset }) => [dataset.valueRev, id || [dataset.change, dataset.input]].join("\n");

/** Selects the line of a <textarea> that its `data-select` begins with, and scrolls there. */
export function selectLine(field) {
  if (!field) return;
  const lines = field.value.split("\n", parseInt(field.dataset.select));
  const upTo = lines.join("\n");
  // Lines wrap, and no browser tells where one is drawn. A copy that ends with it is as tall as its place.
  const copy = Object.assign(field.cloneNode(), { id: "", className: "measured", value: upTo });
  copy.style.width = `${field.clientWidth + 2 * field.clientLeft}px`;
  field.after(copy);
  const foot = copy.scrollHeight;
  copy.remove();
  field.focus({ preventScroll: true });
  field.setSelectionRange(upTo.length - lines.at(-1).length, upTo.length);
  field.scrollTop = foot - field.clientHeight / 3;
  field.scrollIntoView({ block: "nearest" });
}
