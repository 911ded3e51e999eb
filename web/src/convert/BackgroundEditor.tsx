import type { ReactElement } from "react";
import type { Fill } from "../api/schema";
import { FILL_COLOURS, isWhiteCell, qrBit, type Background } from "../board/squares";

const FILLS: [Fill, string][] = [
  ["G", "Light grey"],
  ["g", "Dark grey"],
  ["R", "Light red"],
  ["r", "Dark red"],
];

export function BackgroundEditor({
  background: { fill, qr },
  onChange,
}: {
  background: Background;
  onChange: (background: Background) => void;
}): ReactElement {
  const toggled = (cell: number): string =>
    (parseInt(qr ?? "ffff", 16) ^ qrBit(cell)).toString(16).padStart(4, "0");
  return (
    <div className="row wrap background">
      <div className="stack grow">
        <div className="row wrap chips" role="group" aria-label="Fill">
          <button type="button" className="chip" aria-pressed={!fill} onClick={() => onChange({})}>
            Not a tile
          </button>
          {FILLS.map(([letter, name]) => (
            <button
              key={letter}
              type="button"
              className="chip"
              aria-pressed={fill === letter}
              onClick={() => onChange({ fill: letter, qr })}
            >
              <span className="dot" style={{ background: FILL_COLOURS[letter] }} /> {name}
            </button>
          ))}
        </div>
        <label className="row">
          <input
            type="checkbox"
            checked={Boolean(qr)}
            onChange={({ target }) => onChange({ fill: fill ?? "G", qr: target.checked ? "ffff" : null })}
          />
          It has QR cells
        </label>
      </div>
      <div className={qr ? "qr-grid" : "qr-grid stale"} role="group" aria-label="QR cells">
        {Array.from({ length: 16 }, (_, cell) => (
          <button
            key={cell}
            type="button"
            aria-label={`Row ${Math.floor(cell / 4) + 1}, column ${(cell % 4) + 1} is black`}
            aria-pressed={Boolean(qr) && !isWhiteCell(qr ?? "", cell)}
            onClick={() => onChange({ fill: fill ?? "G", qr: toggled(cell) })}
          />
        ))}
      </div>
    </div>
  );
}
