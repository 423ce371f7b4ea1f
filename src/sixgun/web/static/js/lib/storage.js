// What a browser remembers between visits. Storage may be switched off, and then it does without.

/** @type {Map<string, string | null>} */
const thisVisit = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`sixgun ${key}`);
  } catch {
    return thisVisit.get(key) ?? null;
  }
}

/**
 * Says whether it will outlast a reload. Null forgets it.
 * @param {string} key
 * @param {string | null} value
 */
export function remember(key, value) {
  thisVisit.set(key, value);
  try {
    if (value === null) localStorage.removeItem(`sixgun ${key}`);
    else localStorage.setItem(`sixgun ${key}`, value);
    return true;
  } catch {
    return false;
  }
}
