/** The marks that judge a move, with the class that colours it. The others judge the position. */
const VERDICTS: Record<string, { name: string; tone: string }> = {
  "!": { name: "good move", tone: "good" },
  "!!": { name: "brilliant move", tone: "good" },
  "!?": { name: "interesting move", tone: "notable" },
  "?!": { name: "dubious move", tone: "doubtful" },
  "?": { name: "mistake", tone: "bad" },
  "??": { name: "blunder", tone: "bad" },
};

const OTHER_NAMES: Record<string, string> = {
  "□": "only move",
  "=": "equal position",
  "∞": "unclear position",
  "⩲": "White is slightly better",
  "⩱": "Black is slightly better",
  "±": "White is better",
  "∓": "Black is better",
  "+−": "White is winning",
  "−+": "Black is winning",
  "⨀": "zugzwang",
  "⟳": "development",
  "↑": "initiative",
  "→": "attack",
  "⇆": "counterplay",
  "=/∞": "with compensation",
  "⊕": "time trouble",
  "∆": "with the idea",
  "⌓": "better is",
  N: "novelty",
};

/** Few fonts have these two signs. */
const SPELLINGS: Record<string, string> = { "⩲": "+=", "⩱": "=+" };

export const shownAs = (mark: string): string => SPELLINGS[mark] ?? mark;

export const toneOf = (mark: string): string | undefined => VERDICTS[mark]?.tone;

export const namesOf = (marks: string[]): string =>
  marks.map((mark) => VERDICTS[mark]?.name ?? OTHER_NAMES[mark] ?? mark).join(", ");
