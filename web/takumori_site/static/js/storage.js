// localStorage that never throws. A browser that blocks it throws at the mere mention of its name.

export const PREFIX = "takumori:";
export const SCREEN_KEY = `${PREFIX}screen`;

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** A missing value is undefined, which Python sees as None. */
export const read = (key) => attempt(() => localStorage.getItem(key) ?? undefined);
export const remove = (key) => attempt(() => localStorage.removeItem(key));
export const names = () => attempt(() => Object.keys(localStorage), []);
/** Counted here, since handing a year's log to Python would slow every start. */
export const used = () => names().reduce((sum, key) => sum + key.length + (read(key)?.length ?? 0), 0);

const put = (key, value) => attempt(() => (localStorage.setItem(key, value), true), false);

/** Whether the value was stored. The remembered screen gives up its room to anything else. */
export function write(key, value) {
  if (put(key, value)) return true;
  remove(SCREEN_KEY);
  return put(key, value);
}

/** A long text that Python has too, so that neither needs to pass it again. */
let kept;
export const keep = (text) => void (kept = text);
export const writeKept = (key) => write(key, kept);
export const holdsKept = (key) => read(key) === kept;

/** A tab keeps its name through a reload, and no quota or setting can refuse it. */
export const readNote = () => (window.name.startsWith(PREFIX) ? window.name.slice(PREFIX.length) : "");
export const writeNote = (words) => void (window.name = words && PREFIX + words);
