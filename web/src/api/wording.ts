// The service words its messages for programs and for the command, which share them. Where one names an option, a
// command or a part of HTTP, these tables say it with the app's controls instead. tests/messages.spec.ts provokes
// the real messages, so that a change to their words is noticed.
import { sizeText } from "../common/words";
import { labelOf } from "./labels";

type Rewording = [RegExp, string | ((whole: string, ...groups: string[]) => string)];

const reworded = (text: string, table: Rewording[]): string =>
  table.reduce(
    (all, [old, next]) => (typeof next === "string" ? all.replace(old, next) : all.replace(old, next)),
    text,
  );

const quoted = (field: string): string => `“${labelOf(field)}”`;

/** Begins a message with a capital, unless it begins with a file's or a site's name, and ends it with a stop. */
const asSentence = (text: string): string =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/[^.?…]$/, "$&.");

const OUTDATED = "Dejaboard has changed since this page was opened. Please reload.";
const NOT_SET_UP = "This site is not set up for the address that you used. Please tell whoever runs it.";

/** For these codes, nothing in the service's message is of use to the app's user. */
const BY_CODE: Record<string, string> = {
  unauthorized: "Only this library’s owner may do that. If that is you, reload the page and sign in.",
  read_only: "The games of this site cannot be changed.",
  foreign_host: NOT_SET_UP,
  foreign_origin: NOT_SET_UP,
  not_found: OUTDATED,
  method_not_allowed: OUTDATED,
  out_of_memory: "There is too little memory for this.",
};

const DAMAGE: Rewording = [
  /; 'dejaboard check' says how to save the undamaged games$/,
  IS_STATIC_SITE
    ? ". If these are your own games, remove their collection and add them again"
    : ". Whoever runs Dejaboard can save the other games, and its log says how",
];

const ERRORS: Rewording[] = [
  DAMAGE,
  [
    /^the body of this request can have up to ([\d,]+) bytes?$/,
    (_whole, bytes) =>
      `that is too large: this site takes up to ${sizeText(Number(bytes.replaceAll(",", "")))}`,
  ],
  [/^'.*' is not (a field of this request, .*|an option of a search)$/, OUTDATED],
  [/^the JSON can be .*/, "This search has too many clues."],
  [
    /^offset can be up to ([\d,]+)$/,
    "Only the first $1 games can be listed here. A filter would narrow them down.",
  ],
  [/; to see the game, run 'dejaboard show .*$/, "; to see the game, paste it into the box on the Find page"],
  [/; give its board alone$/, ""],
  [/(^|: |; )give (?=a |at least |up to |the true )/, "$1type "],
  [/(is not) one of [\w-]+(?:, [\w-]+){20,}$/, "$1 a motif that this library knows"],
  [/for every flip, mirror and shift$/, "for every colour, wing and place on the board that is tried"],
  [/^the work was given up after (\S+) s/, "this was stopped after $1 seconds"],
  [
    /; fewer zones, shifts or games make a search quicker$/,
    `. A search is quicker with a filter, or without ${quoted("shift")}`,
  ],
  [
    /^the games of (\S+) are not here; ask for them to be downloaded$/,
    "this site does not have the games of $1 at the moment. “Add games” fetches them",
  ],
  [/^\d+ of your requests are waiting already$/, "this site is still busy with your earlier searches"],
  [/^(this site allows each visitor \S+) requests/, "$1 searches"],
  [/^(\d+) jobs are waiting already/, "$1 files and downloads are waiting already"],
  [/^this site has a fault, which its log describes$/, "this site has a fault. Please tell whoever runs it"],
];

/** `message` already has the app's labels for its fields. */
export function errorInAppWords(code: string, message: string): string {
  const text = BY_CODE[code] ?? reworded(message, ERRORS);
  // What is said of a typed value goes on from the field's name, or is shown under the field.
  return code === "bad_request" ? text : asSentence(text);
}

const CHOOSE = "choose its alphabet under “Do names come out garbled?” and add the file again";

const REPORTS: Rewording[] = [
  DAMAGE,
  [/give encoding, such as windows-1252 .*$/, CHOOSE],
  [/give encoding (\S+)$/, "choose $1 under “Do names come out garbled?” and add the file again"],
  [/^cannot sync /, "cannot download "],
  [/([Tt])he next sync/, "$1he next refresh"],
  [/ \((HTTP \d+|not found)\)/g, ""],
  // The task's row says this, and more.
  [/(no account named .*); check the spelling$/, "$1"],
  [/ refused the request/, " refused to answer"],
  [/ wants a token for this/, " sends this only to those who are logged in"],
  [/ refused the token/, " refused the login"],
  [/ is getting too many requests/, " is too busy"],
  [/^the server died (\d+) times during this job$/, "Dejaboard stopped $1 times while it worked on this"],
  [/this build of Dejaboard cannot/, "this site cannot"],
];

/** For an error or a warning of an import or a download. */
export const reportInAppWords = (line: string): string =>
  reworded(line, REPORTS).replace(/^(cannot|this|the|too) /, (word) => asSentence(word).slice(0, -1));

const OWN_PIECES = "turn on “These were my pieces”";

const NOTES: Rewording[] = [
  // The app offers these names as buttons, where the name was typed.
  [/^(No \w+'s name fits '.*'\.) Did you mean .*\?$/, "$1"],
  [/add --side mine\.$/, `${OWN_PIECES}.`],
  [/add --side mine --by black\.$/, `${OWN_PIECES} and choose “Drawn as Black”.`],
  [/add --color white\.$/, `set ${quoted("color")} to White.`],
  [/add --color black\.$/, `set ${quoted("color")} to Black.`],
  [/use the option for codes, eco\.$/, `use the filter ${quoted("eco")}.`],
  [/give (them|its moves) as the pattern\.$/, "type $1 into the box at the top."],
];

/** For a note on a search's results. */
export const noteInAppWords = (note: string): string => reworded(note, NOTES);
