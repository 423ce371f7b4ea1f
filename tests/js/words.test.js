import assert from "node:assert/strict";
import { test } from "node:test";
import { counted, dotted, someNames } from "../../src/sixgun/web/static/js/lib/words.js";

test("a long list of names is cut short, and counts the rest", () => {
  assert.equal(someNames(["A", "B", "C", "D"]), "A, B, C and D");
  assert.equal(someNames(["A", "B", "C", "D", "E"]), "A, B, C and 2 others");
});

test("facts that do not apply are left out", () => {
  assert.equal(dotted("4 hp", false, null, "", "hidden"), "4 hp · hidden");
});

test("only one of a thing is singular", () => {
  assert.deepEqual(
    [0, 1, 2].map((count) => counted(count, "place")),
    ["0 places", "1 place", "2 places"],
  );
});
