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

const put = (key, value) => attempt(() => (localStorage.setItem(key, value), true), false);

/** Whether the value was stored. The remembered screen gives up its room to anything else. */
export function write(key, value) {
  if (put(key, value)) return true;
  remove(SCREEN_KEY);
  return put(key, value);
}
