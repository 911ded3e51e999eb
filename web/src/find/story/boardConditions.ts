// The conditions that the page itself adds to a drawn board: an arrow's victim, and a chosen next move.
import { nameOf } from "../../board/squares";
import type { AddressChanges } from "../../common/location";

const VICTIM = /^captured\(([QRBNPqrbnp])\)$/;
const NEXT_MOVE =
  /^turn\((white|black)\)(?: and not previous\(turn\(\w+\)\))? and next\(move\(([^()]+)\)(?: and not move\([*x=@]+\))*\)$/;

/** The letter of the piece that the drawn move captures. */
export const victimIn = (conditions: string[]): string | undefined =>
  conditions.map((condition) => VICTIM.exec(condition)?.[1]).find(Boolean);

const typedOnes = (conditions: string[]): string[] =>
  conditions.filter((each) => !VICTIM.test(each) && !NEXT_MOVE.test(each));

/** For a new position or move, to which only the conditions that the user typed still apply. */
export function newBoardConditions(conditions: string[], victim?: string): AddressChanges {
  const where = [...typedOnes(conditions), ...(victim ? [`captured(${victim})`] : [])];
  // Naming a parameter that came from words would take the place of those words.
  return where.join() === conditions.join() ? {} : { where };
}

export const hasTypedCondition = (conditions: string[]): boolean => typedOnes(conditions).length > 0;

/** Says one of these conditions in a player's words. Returns undefined for any other. */
export function conditionInWords(condition: string): string | undefined {
  const victim = victimIn([condition]);
  if (victim) return `Takes a ${nameOf(victim)}`;
  const [, side, move] = NEXT_MOVE.exec(condition) ?? [];
  return move && `Played next: ${side === "black" ? "..." : ""}${move}`;
}
