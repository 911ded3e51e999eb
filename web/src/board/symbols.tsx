import type { ReactElement } from "react";
import { defaultPieces } from "react-chessboard";
import { membersOf, PIECES } from "./squares";

export const spriteId = (piece: string): string => `piece-${piece < "a" ? "w" : "b"}${piece.toUpperCase()}`;

/** Defines each piece once for the whole page. */
export function PieceSprites(): ReactElement {
  return (
    <svg className="unseen" aria-hidden="true">
      {Object.entries(defaultPieces).map(([name, Piece]) => (
        <symbol key={name} id={`piece-${name}`} viewBox="0 0 45 45">
          <Piece />
        </symbol>
      ))}
    </svg>
  );
}

/** A PPN symbol or choice in a box of 45 units, drawn as the program's pictures draw it. */
export function Mark({ symbol }: { symbol: string }): ReactElement {
  if (PIECES.includes(symbol)) return <use href={`#${spriteId(symbol)}`} width="45" height="45" />;
  if (symbol === "?")
    return (
      <text className="mark-unknown" x="22.5" y="30">
        ?
      </text>
    );
  if (symbol === "-") return <path className="mark-empty" d="M16 16l13 13m0-13L16 29" />;
  if (symbol.length === 1) {
    return (
      <g stroke="#1c1a17" strokeWidth="1.6">
        <circle cx="22.5" cy="22.5" r="13" fill={symbol === "o" ? "#1c1a17" : "#fff"} />
        {symbol === "0" && <path d="M22.5 9.5a13 13 0 0 1 0 26z" fill="#1c1a17" />}
      </g>
    );
  }
  const members = membersOf(symbol);
  const across = Math.ceil(Math.sqrt(members.length));
  const top = (across - Math.ceil(members.length / across)) / 2;
  return (
    <>
      {members.map((member, at) => (
        <g
          key={member}
          transform={`scale(${1 / across}) translate(${45 * (at % across)} ${45 * (top + Math.floor(at / across))})`}
        >
          <Mark symbol={member} />
        </g>
      ))}
      {symbol.includes("^") && (
        <path d="M6 39L39 6" stroke="#d11a2a" strokeWidth="3.2" strokeLinecap="round" />
      )}
    </>
  );
}
