// What a player means by an arrow among a few drawn pieces. A search's pattern is the position after its move,
// so the drawing is changed to that. Whether the move is legal does not matter here: the search finds out.
import type { Arrow } from "../../board/ArrowLayer";
import { membersOf, PIECES, withPieceMoved, withSymbol, type Squares } from "../../board/squares";
import type { AddressChanges } from "../../common/location";
import type { Pattern } from "../usePattern";
import { newBoardConditions, victimIn } from "./boardConditions";
import { drawnMoveOf, textOf, type DrawnMove } from "./drawnMove";

interface Meaning {
  move: Partial<DrawnMove>;
  after: Squares;
  victim?: string;
}

interface Drawing {
  squares: Squares;
  /** What a square becomes when its piece leaves. */
  blank: string;
}

const fileOf = (square: string): number => square.charCodeAt(0) - "a".charCodeAt(0);
const isPiece = (symbol = ""): boolean => PIECES.includes(symbol);
const roleOf = (symbol: string): string | undefined => (isPiece(symbol) ? symbol.toUpperCase() : undefined);

/** For a piece, for "any white piece" and the like, and for a choice within one colour. */
function isWhite(symbol: string): boolean | undefined {
  const members = symbol.includes("^") ? [] : membersOf(symbol);
  if (members.length > 0 && members.every((each) => "KQRBNPO".includes(each))) return true;
  return members.length > 0 && members.every((each) => "kqrbnpo".includes(each)) ? false : undefined;
}

const inColourOf = (symbol: string, text: string): string => (isWhite(symbol) ? text : text.toLowerCase());

/** From 1 to 8, counted from the side of the symbol's owner. */
const rankFor = (symbol: string, square: string): number =>
  isWhite(symbol) ? Number(square[1]) : 9 - Number(square[1]);

/** The symbol on a square, if it stands for a piece of some kind. */
function occupant(squares: Squares, square?: string): string | undefined {
  const symbol = squares[square ?? ""] ?? "?";
  return /[-?^]/.test(symbol) ? undefined : symbol;
}

/** The symbol of a promoted pawn. `promotion` is a letter, or * for any. */
export const promoted = (square: string, promotion: string): string =>
  inColourOf(square.endsWith("8") ? "P" : "p", promotion === "*" ? "[QRBN]" : promotion);

const isLastStep = (symbol: string, { from, to }: Arrow): boolean =>
  from !== undefined &&
  rankFor(symbol, from) === 7 &&
  rankFor(symbol, to) === 8 &&
  Math.abs(fileOf(to) - fileOf(from)) <= 1;

/** Whether the arrow has the shape of one of this piece's moves. */
export function movesLike(piece: string, { from, to }: Arrow): boolean {
  const role = roleOf(piece);
  if (!from) return role !== "P" || rankFor(piece, to) > 2;
  const files = Math.abs(fileOf(to) - fileOf(from));
  const forward = rankFor(piece, to) - rankFor(piece, from);
  const ranks = Math.abs(forward);
  if (role === "P")
    return forward === 1 ? files <= 1 : forward === 2 && files === 0 && rankFor(piece, to) === 4;
  if (role === "K") return Math.max(files, ranks) === 1;
  if (role === "N") return files * ranks === 2;
  return (role !== "R" && files === ranks) || (role !== "B" && files * ranks === 0);
}

/** Whether an arrow along the first rank of this king and rook castles, and if so whether on the king's side. */
function castlesShort(squares: Squares, from: string, to: string, king: string): boolean | undefined {
  const rook = inColourOf(king, "R");
  const has = (file: string, piece: string): boolean => squares[file + to.charAt(1)] === piece;
  const [tail, head] = [occupant(squares, from), occupant(squares, to)];
  if (tail === king && head === rook) return from < to;
  if (tail === rook && head === king) return from > to;
  for (const [corner, kingTo, rookTo] of [
    ["h", "g", "f"],
    ["a", "c", "d"],
  ] as const) {
    const hasPartner = head ? head === king : has(corner, rook) || has(rookTo, rook);
    const castles = {
      [`e${kingTo}`]: tail ? tail === king : hasPartner,
      [`e${corner}`]: tail ? tail === king : head === rook,
      // A rook's step is castling only if it passes its king.
      [corner + rookTo]: (tail ?? head ?? rook) === rook && has(kingTo, king),
    };
    if (castles[from.charAt(0) + to.charAt(0)]) return corner === "h";
  }
  return undefined;
}

/** Castling may be drawn with the king or the rook, and with either of them where it starts or where it lands. */
function castling({ squares, blank }: Drawing, { from, to }: Arrow): Meaning | undefined {
  const rank = to.charAt(1);
  if (from?.charAt(1) !== rank || !"18".includes(rank)) return undefined;
  const [king, rook] = rank === "1" ? (["K", "R"] as const) : (["k", "r"] as const);
  const isShort = castlesShort(squares, from, to, king);
  if (isShort === undefined) return undefined;
  const kingTo = (isShort ? "g" : "c") + rank;
  const rookFrom = [from, to, (isShort ? "h" : "a") + rank].find((square) => squares[square] === rook);
  let after = squares;
  for (const [square, symbol] of Object.entries(squares))
    if (symbol === king || square === rookFrom) after = withSymbol(after, square, blank);
  return {
    move: { piece: "K", from: `e${rank}`, to: kingTo, captures: false },
    after: { ...after, [kingTo]: king, ...(rookFrom && { [(isShort ? "f" : "d") + rank]: rook }) },
  };
}

/** The arrow of a pawn may point behind the pawn that it takes, or at it. */
function enPassant({ squares, blank }: Drawing, from: string, to: string): Meaning | undefined {
  const mover = squares[from] ?? "";
  const ahead = rankFor(mover, to) - rankFor(mover, from);
  const taken = to.charAt(0) + from.charAt(1);
  const landing = to.charAt(0) + (isWhite(mover) ? "6" : "3");
  const isBeside = Math.abs(fileOf(to) - fileOf(from)) === 1 && (ahead === 0 || ahead === 1);
  if (!isBeside || rankFor(mover, from) !== 5 || squares[taken] !== (mover === "P" ? "p" : "P"))
    return undefined;
  if (occupant(squares, landing) && squares[landing] !== mover) return undefined;
  return {
    move: { piece: "P", from, to: landing, captures: true, isEnPassant: true },
    after: withSymbol(withPieceMoved(squares, from, landing, blank), taken, blank),
  };
}

/** A pawn that is drawn beside the arrow's tail and behind its head was taken en passant, by a pawn not drawn. */
function enPassantOfUndrawn(drawing: Drawing, from: string, to: string): Meaning | undefined {
  const mover = from.endsWith("5") ? "P" : "p";
  if (to.charAt(1) === from.charAt(1)) return undefined;
  return enPassant({ ...drawing, squares: { ...drawing.squares, [from]: mover } }, from, to);
}

/** The piece at the arrow's tail moves, and takes any enemy at its head. */
function moveFromTail(drawing: Drawing, mover: string, from: string, to: string): Meaning {
  const { squares, blank } = drawing;
  const piece = roleOf(mover);
  const head = occupant(squares, to);
  const isOwn = head !== undefined && isWhite(head) !== undefined && isWhite(head) === isWhite(mover);
  const target = isOwn ? undefined : head;
  // A king is never taken, so the piece gives check from where it stands.
  if (target && roleOf(target) === "K") return { move: { piece, to: from, mark: "+" }, after: squares };

  const passing = piece === "P" ? enPassant(drawing, from, to) : undefined;
  if (passing) return passing;
  const captures = piece === "P" ? fileOf(from) !== fileOf(to) : target ? true : undefined;
  const move = { piece, from, to, ...(captures !== undefined && { captures }) };
  const victim = captures && isPiece(target) ? target : undefined;
  const after = withPieceMoved(squares, from, to, blank);
  if (piece !== "P" || rankFor(mover, to) !== 8) return { move, after, victim };
  const promotion = isOwn && /^[QRBN]$/i.test(head) ? head.toUpperCase() : "*";
  return { move: { ...move, promotion }, after: { ...after, [to]: promoted(to, promotion) }, victim };
}

/** The piece at the arrow's head was taken there, by a piece that is not drawn. */
function takenAtHead(squares: Squares, arrow: Arrow): Meaning {
  const victim = squares[arrow.to] ?? "";
  return {
    move: { ...arrow, captures: true },
    after: { ...squares, [arrow.to]: isWhite(victim) ? "o" : "O" },
    victim,
  };
}

/** The piece at the arrow's head has just come there. */
function arrivedAtHead(squares: Squares, arrow: Arrow): Meaning {
  const head = squares[arrow.to] ?? "";
  const piece = roleOf(head);
  const isPromotion = piece === "P" ? rankFor(head, arrow.to) === 8 : head === promoted(arrow.to, "*");
  if (isPromotion)
    return {
      move: { ...arrow, piece: "P", promotion: "*" },
      after: { ...squares, [arrow.to]: promoted(arrow.to, "*") },
    };
  // A queen on e8 that came from e7 may have been a pawn.
  return { move: { ...arrow, piece: isLastStep(head, arrow) ? undefined : piece }, after: squares };
}

function meaningOf(drawing: Drawing, arrow: Arrow): Meaning {
  const { squares } = drawing;
  const { from, to } = arrow;
  const castles = castling(drawing, arrow);
  if (castles) return castles;
  const [tail, head] = [occupant(squares, from), occupant(squares, to)];
  if (from && tail) return moveFromTail(drawing, tail, from, to);
  if (!head)
    return (from ? enPassantOfUndrawn(drawing, from, to) : undefined) ?? { move: arrow, after: squares };
  if (!isPiece(head) || squares[from ?? ""] === "-" || isLastStep(head, arrow))
    return arrivedAtHead(squares, arrow);
  if (roleOf(head) === "K")
    return movesLike(head, arrow)
      ? arrivedAtHead(squares, arrow)
      : { move: { to: from, mark: "+" }, after: squares };
  // An arrow out of the enemy's half is far more often the enemy's capture than a retreat.
  const isRetreat = from !== undefined && rankFor(head, from) > Math.max(4, rankFor(head, to));
  return (isRetreat || !movesLike(head, arrow) ? takenAtHead : arrivedAtHead)(squares, arrow);
}

/** The search as far as an arrow changes it. */
export interface DrawnSearch {
  pattern: Pattern;
  moveText: string;
  conditions: string[];
}

function changesFor({ pattern, conditions }: DrawnSearch, kept: DrawnMove, meaning: Meaning): AddressChanges {
  const { after, victim } = meaning;
  const move = { ...kept, ...meaning.move, mark: kept.mark || (meaning.move.mark ?? "") };
  const mover = occupant(after, move.to);
  return {
    move: textOf(move),
    // List the piece first: the ranking of near misses assumes that the first piece has just moved.
    ...(move.to && mover && { pattern: pattern.textFor({ [move.to]: mover, ...after }) }),
    ...newBoardConditions(conditions, victim),
  };
}

const PLAIN: DrawnMove = { captures: false, mark: "" };

/** What the buttons say of a move, as against what its arrow says. */
const flagsOf = ({ captures, mark, annotation }: DrawnMove): DrawnMove => ({ captures, mark, annotation });

/** The changes to the address for a new arrow. */
export function arrowChanges(search: DrawnSearch, arrow: Arrow): AddressChanges {
  const { squares, isWhole } = search.pattern;
  const blank = isWhole ? "-" : "?";
  const old = drawnMoveOf(search.moveText) ?? PLAIN;
  // An arrow from another empty square corrects the last one. Any other is a new move, with no capture or check yet.
  if (old.to !== arrow.to || occupant(squares, arrow.from))
    return changesFor(search, old.to ? PLAIN : flagsOf(old), meaningOf({ squares, blank }, arrow));
  // A victim whose captor was not drawn goes back on the board, since the new arrow may mean something else by it.
  const victim = victimIn(search.conditions);
  if (victim && /^o$/i.test(squares[arrow.to] ?? "")) {
    const meaning = meaningOf({ squares: { ...squares, [arrow.to]: victim }, blank }, arrow);
    return changesFor(search, { ...flagsOf(old), captures: false }, meaning);
  }
  const meaning = old.piece
    ? { move: { ...old, from: arrow.from }, after: squares, victim }
    : meaningOf({ squares, blank }, arrow);
  return changesFor(search, flagsOf(old), meaning);
}

/** The changes that make the piece at the arrow's head the victim if it was the mover, and the other way round. */
export function otherReadingChanges(search: DrawnSearch, move: DrawnMove & Arrow): AddressChanges {
  const { squares } = search.pattern;
  const arrow = { from: move.from, to: move.to };
  const victim = victimIn(search.conditions);
  return victim
    ? changesFor(
        search,
        { ...flagsOf(move), captures: false },
        arrivedAtHead({ ...squares, [move.to]: victim }, arrow),
      )
    : changesFor(search, flagsOf(move), takenAtHead(squares, arrow));
}
