import assert from "node:assert/strict";
import { test } from "node:test";
import { Followed } from "../../src/sixgun/web/static/js/prep/renaming.js";

const [GUARD, COLE] = [{ name: "Guard" }, { name: "Cole" }];

function rename(to, taken) {
  const followed = new Followed("Guard");
  const form = { name: "bank: Guard", moveTo: (name) => Object.assign(form, { name }) };
  followed.seen(GUARD);
  return [followed, form, followed.rename(form, to, [GUARD, COLE], Promise.resolve(taken))];
}

test("a new name is used at once, and he is as he was until the table shows it", () => {
  const [followed, form] = rename(" Otis ", true);
  assert.deepEqual([followed.name, form.name], ["Otis", "bank: Otis"]);
  assert.equal(followed.seen(undefined), GUARD);
  followed.seen({ name: "Otis" });
  assert.equal(followed.seen(undefined), undefined);
});

test("a refused name is given up", async () => {
  const [followed, form, done] = rename("Otis", false);
  await done;
  assert.deepEqual([followed.name, form.name], ["Guard", "bank: Guard"]);
});

test("another's name is never followed", () => {
  assert.equal(rename("Cole", false)[0].name, "Guard");
});
