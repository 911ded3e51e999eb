import { useEffect, useState } from "react";
import type { ExploredPosition } from "../../api/schema";
import type { Line } from "./useLine";

export interface MoveInput {
  /** The square of the piece that has been picked up, and the squares that it can go to. */
  held?: string;
  targets: string[];
  /** If a pawn has reached the last rank, the positions to choose from. */
  promotions: ExploredPosition[];
  hold: (square?: string) => void;
  tap: (square: string) => void;
  drop: (from: string, to: string) => void;
}

interface Attempt {
  /** The pattern of the position in which it was made. */
  on: string | undefined;
  from: string;
  to?: string;
}

/** A king also castles by moving onto its rook. In Chess960, a step to the same square comes first. */
function movesBetween(legal: ExploredPosition[], from: string, to: string): ExploredPosition[] {
  const own = legal.filter(({ move }) => move?.from === from);
  const plain = own.filter(({ move }) => move?.to === to && !move.rook);
  return plain.length > 0 ? plain : own.filter(({ move }) => move?.to === to || move?.rook === to);
}

const PROMOTIONS = "QRBN";
const promotionRank = ({ move }: ExploredPosition): number => PROMOTIONS.indexOf(move?.promotion ?? "");

/** Turns taps and drops into legal moves. One that is made before the legal moves have come waits for them. */
export function useMoveInput({ positions, ply, legal, play }: Line): MoveInput {
  const here = positions[ply]?.pattern;
  const [last, setLast] = useState<Attempt>();
  // An attempt from before the first answer was made in the position that it brings.
  if (last && last.on !== here) setLast(last.on === undefined ? { ...last, on: here } : undefined);
  const { from, to } = last ?? {};

  const fitting = legal && from && to ? movesBetween(legal, from, to) : [];
  const only = fitting.length === 1 && last?.on === here ? fitting[0] : undefined;
  useEffect(() => {
    if (!only) return;
    setLast(undefined);
    play(only);
  }, [only, play]);

  // A second tap that makes no move picks up the piece that it is on.
  const picked = to && legal && fitting.length === 0 ? to : from;
  const moves = legal?.flatMap(({ move }) => (move && move.from === picked ? move : [])) ?? [];
  const held = legal && moves.length === 0 ? undefined : picked;
  const hold = (square?: string): void => setLast(square ? { on: here, from: square } : undefined);
  return {
    held,
    targets: moves.flatMap((move) => move.to ?? []),
    promotions: fitting.length > 1 ? fitting.sort((a, b) => promotionRank(a) - promotionRank(b)) : [],
    hold,
    tap: (square) => {
      if (held && held !== square) setLast({ on: here, from: held, to: square });
      else hold(held ? undefined : square);
    },
    drop: (start, end) => {
      const isIllegal = legal && movesBetween(legal, start, end).length === 0;
      setLast(isIllegal ? undefined : { on: here, from: start, to: end });
    },
  };
}
