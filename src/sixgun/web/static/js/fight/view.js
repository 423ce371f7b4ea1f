// The view as the screens narrow it, and the marks that its picture is drawn from.

/**
 * @import { FighterView, GameView, RefereeView, SceneView, View } from "api"
 * @typedef {View & { scene: SceneView }} InScene
 * @typedef {InScene & { referee: Required<RefereeView> }} Refereeing
 *
 * @typedef {object} Marks
 * @property {{ shooter: string | null, target: string | null, hit: boolean }} shot
 * @property {{ draws: { name: string, draw: number | null }[] }} draws
 * @property {{ name: string, round: number, draw: number | null, die: number | null }} stare
 * @property {{ name: string, faces: number[], total: number }} pool
 * @property {{ groups: { total: number, fighters: { name: string }[] }[] }} order
 */

/**
 * The marks of one shape in the latest standoff, duel or round.
 * @template {keyof Marks} Shape
 * @param {InScene} view
 * @param {Shape} shape
 */
export function marksOf({ scene }, shape) {
  const marks = scene.picture.marks.filter((mark) => mark.shape === shape);
  return /** @type {Marks[Shape][]} */ (marks);
}

/** @param {Marks["shot"][]} shots */
export function shotsInWords(shots) {
  const told = shots.map(
    ({ shooter, target, hit }) =>
      `${shooter ?? "Someone unseen"} ${hit ? "hits" : "misses"} ${target}.`,
  );
  return told.join(" ") || "Nobody has fired.";
}

/**
 * @param {View} view
 * @returns {view is InScene}
 */
export const hasScene = (view) => view.scene !== null;

/**
 * Those whom the table waits for now. One who is asked only in mid-round holds nobody up.
 * @param {SceneView} scene
 */
export const waitedFor = ({ awaited, asked_later: later, next }) =>
  awaited.filter((name) => next === "roll" || !later.includes(name));

const COLOURS = 5;

/**
 * Everyone by side, in the scene's order.
 * @param {FighterView[]} fighters
 */
export function bySide(fighters) {
  /** @type {Map<string, FighterView[]>} */
  const sides = new Map();
  for (const each of fighters) sides.set(each.side, [...(sides.get(each.side) ?? []), each]);
  return sides;
}

/**
 * Gives the classes that say how to draw someone: his side's colour, his status and his part.
 * Sides that only the referee sees come last, so that the colours agree on every screen.
 * @param {FighterView[]} fighters
 * @returns {(fighter: FighterView) => string[]}
 */
export function looks(fighters) {
  const sides = [...bySide([...fighters.filter((each) => !isUnseen(each)), ...fighters]).keys()];
  return (fighter) => [
    `side-${Math.max(0, sides.indexOf(fighter.side)) % COLOURS}`,
    fighter.status,
    `part-${fighter.part}`,
    isUnseen(fighter) ? "unseen-fighter" : "",
  ];
}

/** @param {FighterView} fighter */
export const isUnseen = ({ hidden, part }) => hidden || part === "arrives";

/**
 * The cast and, for the referee, the rest of the roster.
 * @param {GameView} view
 */
export const everyoneIn = ({ fighters, referee }) => [...fighters, ...(referee?.offstage ?? [])];
