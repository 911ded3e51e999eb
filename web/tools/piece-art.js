// @ts-check
// Writes react-chessboard's pieces as C++, so that the program draws the same pieces as its web app.
import { writeFileSync } from "node:fs";
import { isValidElement } from "react";
import { defaultPieces } from "react-chessboard";
import svgpath from "svgpath";

/**
 * @typedef {Record<string, string | number | undefined>} Style
 * @typedef {{ style?: Style, children?: unknown, d?: string, transform?: string,
 *             cx?: string, cy?: string, r?: string }} Props
 */

/** @param {Props} props */
function circle({ cx, cy, r }) {
  const radius = Number(r);
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${Number(cx) - radius} ${Number(cy)}${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

/**
 * Rewrites a path with only absolute moves, lines and cubic curves, which Cairo can draw directly.
 * @param {string} path
 * @param {string} transform
 */
function simplified(path, transform) {
  /** @type {(string | number)[]} */
  const words = [];
  const plain = svgpath(path).abs().unarc().unshort().transform(transform).round(2);
  plain.iterate((segment, _index, x, y) => {
    if (segment[0] === "H") words.push("L", segment[1], y);
    else if (segment[0] === "V") words.push("L", x, segment[1]);
    else if ("MLCZ".includes(segment[0])) words.push(...segment);
    else throw new Error(`unexpected path command ${segment[0]}`);
  });
  return words.join(" ");
}

/** @param {Style[string]} paint */
const ink = (paint) => (!paint || paint === "none" ? "{}" : `solid(0x${String(paint).slice(1)})`);

/**
 * @param {unknown} node
 * @param {Style} inherited
 * @returns {string[]}
 */
function strokes(node, inherited) {
  if (Array.isArray(node)) return node.flatMap((child) => strokes(child, inherited));
  if (!isValidElement(node)) return [];
  const props = /** @type {Props} */ (node.props);
  const style = { ...inherited, ...props.style };
  if (node.type !== "path" && node.type !== "circle") return strokes(props.children, style);
  const path = simplified(props.d ?? circle(props), props.transform ?? "");
  const flags = [style.strokeLinecap === "round", style.fillRule === "evenodd"].join(", ");
  return [`{"${path}", ${ink(style.fill)}, ${ink(style.stroke)}, ${style.strokeWidth ?? 1}, ${flags}}`];
}

const pieces = ["w", "b"].flatMap((colour) => [..."PNBRQK"].map((role) => colour + role));
const tables = pieces.map(
  (piece) =>
    `constexpr Outline ${piece}[] = {\n${strokes(defaultPieces[piece]?.(), { fill: "#000000" }).join(",\n")}};`,
);
writeFileSync(
  process.argv[2] ?? "",
  `// Generated. The pieces are by Colin M. L. Burnett; see NOTICE.md.
#include "picture/piece_art.hpp"
namespace dejaboard::engine {
${tables.join("\n")}
std::string_view piece_credit() { return "Pieces by Colin M. L. Burnett"; }
std::span<const Outline> outlines_of(Piece piece) {
  static constexpr std::span<const Outline> all[] = {{}, ${pieces.join(", ")}};
  return all[index(piece)];
}
}
`,
);
