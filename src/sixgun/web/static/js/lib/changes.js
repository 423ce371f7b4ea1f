// A push holds only what has changed in the view.

/**
 * `[path]` deletes, `[path, value]` sets, and `[path, start, count, items]` splices a list.
 * @typedef {(string | number)[]} Path
 * @typedef {[Path] | [Path, unknown] | [Path, number, number, unknown[]]} Change
 */

/**
 * The view is copied along each path, so that the one before it can still be compared with it.
 * @param {unknown} view
 * @param {Change[]} changes
 */
export const applyChanges = (view, changes) =>
  changes.reduce((value, change) => changed(value, change[0], change), view);

/**
 * @param {unknown} value
 * @param {Path} path
 * @param {Change} change
 * @returns {unknown}
 */
function changed(value, [key, ...below], change) {
  if (key === undefined) {
    if (change.length !== 4) return change[1];
    const [, start, count, items] = change;
    const list = /** @type {unknown[]} */ (value);
    return [...list.slice(0, start), ...items, ...list.slice(start + count)];
  }
  if (Array.isArray(value)) {
    const list = [...value];
    list[Number(key)] = changed(list[Number(key)], below, change);
    return list;
  }
  const entries = new Map(Object.entries(Object(value)));
  if (below.length === 0 && change.length === 1) entries.delete(String(key));
  else entries.set(String(key), changed(entries.get(String(key)), below, change));
  return Object.fromEntries(entries);
}
