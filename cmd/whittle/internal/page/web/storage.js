// Text that the browser keeps, by key. It may refuse, or run out of room: that text then lasts as long
// as the tab, which asks before it closes.

const unstored = new Map();

addEventListener("beforeunload", (event) => unstored.size > 0 && event.preventDefault());

/** Returns undefined if the action throws, as any use of storage may. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

export const keysFrom = (start) =>
  [...new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unstored.keys()])].filter((key) => key.startsWith(start));

export const get = (key) => unstored.get(key) ?? attempt(() => localStorage.getItem(key));

export const isStored = (key) => !unstored.has(key);

export function set(key, text) {
  unstored.set(key, text);
  attempt(() => {
    localStorage.setItem(key, text);
    unstored.delete(key);
  });
}

/** Gives up a text that the browser has not kept. */
export const dropUnstored = (key) => unstored.delete(key);

export function remove(key) {
  unstored.delete(key);
  attempt(() => localStorage.removeItem(key));
}

/** Calls action(key) when another tab changes a key with that start. */
export const onChange = (start, action) => addEventListener("storage", ({ key }) => key?.startsWith(start) && action(key));

/** What only this tab knows, and keeps over a reload. */
export const tab = {
  get: (key) => attempt(() => sessionStorage.getItem(key)),
  set: (key, text) => attempt(() => sessionStorage.setItem(key, text)),
};
