// A form keeps its boxes through a change of name, so that typing can go on in the next one.

/** @import { Form } from "../lib/form.js" */

/**
 * A fighter, a place or a prepared scene that is being edited.
 * @template Thing
 */
export class Followed {
  /** @type {Thing | undefined} */
  #last;
  /** From when a new name is sent until the table shows it. */
  renaming = false;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * What was found under its name; or while that is changing, what was found before.
   * @param {Thing | undefined} found
   */
  seen(found) {
    if (found) this.renaming = false;
    if (!this.renaming) this.#last = found;
    return this.#last;
  }

  /**
   * The new name is used at once, since what is typed next is sent after this.
   * @param {Form} form Its name ends with this thing's.
   * @param {string} typed
   * @param {{ name: string }[]} all A name that one of these has will be refused.
   * @param {Promise<unknown>} sending
   */
  async rename(form, typed, all, sending) {
    const [from, to] = [this.name, typed.trim()];
    if (!to || all.some(({ name }) => name === to)) return sending;
    const stem = form.name.slice(0, -from.length);
    /** @param {string} name */
    const call = (name) => {
      Object.assign(this, { name, renaming: true });
      form.moveTo(stem + name);
    };
    call(to);
    if (!(await sending)) call(from);
    return sending;
  }
}
