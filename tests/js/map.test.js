// The map's arithmetic: yards and pixels, framing, and finding room for tokens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { shortNames } from "../../src/sixgun/web/static/js/fight/names.js";
import * as camera from "../../src/sixgun/web/static/js/map/camera.js";
import { crowdsAmong, meet, nearestFree } from "../../src/sixgun/web/static/js/map/layout.js";

const { apart, atTheEdge, carried, framingAll, framingTheFight, toPixels, toYards } = camera;

let seed = 1;
function between(least, most) {
  seed = (seed * 48271) % 2147483647;
  return least + ((most - least) * seed) / 2147483647;
}
const anyRoom = () => [between(300, 1900), between(200, 1000)];
const anyPixel = (room) => room.map((length) => between(0, length));
const anySights = (count, spread = 10 ** between(0, 4)) =>
  Array.from({ length: count }, () => ({
    at: [between(-spread, spread), between(-spread, spread)],
    size: [between(1, 16), between(1, 11)],
    people: Math.floor(between(0, 9)),
  }));
const inside = (pixel, room) => apart(atTheEdge(pixel, room), pixel) === 0;

test("a point and its yards convert both ways, at any zoom and crowding", () => {
  for (let n = 0; n < 800; n++) {
    const [room, sights] = [anyRoom(), anySights(1 + (n % 50))];
    const [from, to, pixel] = [anyPixel(room), anyPixel(room), anyPixel(room)];
    const framed = framingTheFight(sights, room);
    const view = carried(framed, room, from, to, 2 ** between(-6, 6));
    assert.ok(apart(toPixels(view, room, toYards(view, room, pixel)), pixel) < 1e-6);
    assert.ok(apart(toYards(view, room, to), toYards(framed, room, from)) < 1e-6);
    for (const { at } of sights) {
      const drawn = toPixels(view, room, at);
      assert.ok(apart(toYards(view, room, drawn), at) < 1e-6);
      const pixels = apart(drawn, toPixels(view, room, sights[0].at));
      assert.ok(Math.abs(pixels / view.scale - apart(at, sights[0].at)) < 1e-6);
    }
  }
});

test("the whole map shows every place, and the fight at least two people in three", () => {
  for (let n = 0; n < 200; n++) {
    const [room, sights] = [anyRoom(), anySights(1 + (n % 50))];
    const shown = (view) => sights.filter(({ at }) => inside(toPixels(view, room, at), room));
    const heads = (some) => some.reduce((sum, { people }) => sum + people, 0);
    assert.equal(shown(framingAll(sights, room)).length, sights.length);
    assert.ok(3 * heads(shown(framingTheFight(sights, room))) >= 2 * heads(sights));
  }
});

test("200 figures among 50 places get room of their own, or are in a crowd that has", () => {
  for (const spread of [0, 40, 200, 2000]) {
    const [room, most] = [[344, 430], 27];
    const spots = anySights(50, spread).map(({ at }) => {
      const pixel = [at[0] + 172, at[1] + 215];
      return { pixel: atTheEdge(pixel, room), far: !inside(pixel, room), things: 5 };
    });
    const crowds = crowdsAmong(spots, most, room);
    const alone = spots.filter((spot) => !crowds.flat().includes(spot));
    const wishes = [...crowds.map(([first]) => first), ...alone.flatMap((s) => Array(5).fill(s))];
    assert.ok(wishes.length <= most);
    const taken = [];
    for (const { pixel } of wishes) {
      const found = nearestFree({ x: pixel[0], y: pixel[1], width: 60, height: 42 }, taken, room);
      assert.ok(!taken.some((other) => meet(other, found)));
      assert.ok(
        inside([found.x - 30, found.y - 21], room) && inside([found.x + 30, found.y + 21], room),
      );
      taken.push(found);
    }
  }
});

test("labels are what a table would say", () => {
  const labels = {
    "Marshal Coldiron": "Coldiron",
    "Deputy 2": "Deputy 2",
    "Mrs. Pruitt": "Mrs. Pruitt",
    "Jailer Pruitt": "Jailer Pruitt",
    "Old town drunk": "Old town drunk",
    "Stable boy": "Stable boy",
    "Getaway Horse": "Horse",
  };
  const cast = Object.keys(labels).map((name) => ({ name, player: false }));
  assert.deepEqual(cast.map(shortNames(cast)), Object.values(labels));
});
