// Who owns the text in a control: the user while typing, and Python otherwise.

const NOT_TYPED = ["checkbox", "radio", "button", "submit", "file", "range", "color"];

export const isTextField = (element) =>
  element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !NOT_TYPED.includes(element.type));

export const valueOf = (control) => (control.type === "checkbox" ? String(control.checked) : control.value);

/** Fields that have been typed in since they were last committed. */
export const uncommitted = new WeakSet();

/** Whether a new frame must leave the text of this focused element alone. */
export const isBeingTyped = (element) =>
  isTextField(element) && (uncommitted.has(element) || !("change" in element.dataset) || "input" in element.dataset);

/** Changes when Python wants its own value in a field, or when a morph turns it into another field. */
export const revisionOf = ({ id, dataset }) => [dataset.valueRev, id || [dataset.change, dataset.input]].join("\n");
