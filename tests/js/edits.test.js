import assert from "node:assert/strict";
import { test } from "node:test";
import { applyChanges } from "../../src/sixgun/web/static/js/lib/changes.js";
import {
  asText,
  edited,
  effective,
  same,
  weaponsIn,
} from "../../src/sixgun/web/static/js/lib/edits.js";

const STORED = { hp: 5, weapons: { colt: { damage: "d8", ranges: [1, 2, 3, 4] } } };
const WINCHESTER = { name: "Winchester", kind: "rifle", damage: "d10", holds: 15 };

test("edits are laid over the stored values, which stay as they were", () => {
  const before = JSON.stringify(STORED);
  const values = edited(STORED, [
    { path: ["hp"], value: "7" },
    { path: ["weapons", "keg", "damage"], value: "d12" },
    { path: ["weapons", "colt"] },
  ]);
  assert.deepEqual(values, { hp: "7", weapons: { keg: { damage: "d12" } } });
  assert.equal(JSON.stringify(STORED), before);
});

test("a row may have any name", () => {
  const { weapons } = edited(STORED, [{ path: ["weapons", "__proto__"], value: { hands: 1 } }]);
  assert.deepEqual(Object.keys(weapons), ["colt", "__proto__"]);
});

test("typing what is stored is no edit, unless another is on its way", () => {
  const [five, six] = ["5", "6"].map((value) => ({ path: ["hp"], value }));
  assert.deepEqual(effective(STORED, [five]), []);
  assert.deepEqual(effective(STORED, [six, five]), [six, five]);
});

test("values are the same if they fill their boxes alike", () => {
  const alike = [
    [5, "5"],
    [null, ""],
    [undefined, false],
    [[1, 2], "1, 2"],
    [WINCHESTER, "Winchester (d10)"],
    [{ colt: { speed: 1 } }, { colt: { speed: "1", holds: "" } }],
  ];
  const unlike = [
    [0, ""],
    ["5", "5 "],
    [["a"], ["a", "b"]],
    [undefined, {}],
    [{}, { keg: {} }],
  ];
  for (const [one, other] of alike) assert.ok(same(one, other) && same(other, one), asText(one));
  for (const [one, other] of unlike) assert.ok(!same(one, other) && !same(other, one), asText(one));
});

test("a weapon keeps the figures that its box does not show", () => {
  assert.equal(weaponsIn(" Winchester (d10) ", [WINCHESTER], false), WINCHESTER);
  assert.deepEqual(weaponsIn("Winchester (2d6)", [WINCHESTER], false), {
    ...WINCHESTER,
    damage: "2d6",
  });
});

test("a comma in brackets does not part two weapons", () => {
  assert.deepEqual(weaponsIn("keg (d10, blast), knife,", [], true), ["keg (d10, blast)", "knife"]);
});

test("a push sets, deletes and splices, and shares what it leaves alone", () => {
  const view = { scene: { title: "Bank" }, tale: ["a", "b", "c"], asks: [], lull: true };
  const now = applyChanges(view, [
    [["scene", "title"], "Jail"],
    [["lull"]],
    [["tale"], 1, 1, ["x"]],
  ]);
  assert.deepEqual(now, { scene: { title: "Jail" }, tale: ["a", "x", "c"], asks: [] });
  assert.equal(now.asks, view.asks);
});
