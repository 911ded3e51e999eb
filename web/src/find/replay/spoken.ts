// What a screen reader is told in place of what the replay shows.
import { namesOf } from "./marks";
import { isFork, nextOf, type Place } from "./steps";
import { commentOf, drawingOf, marksOf, type Position } from "./tree";

const sentences = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(". ");

const spokenMove = ({ move }: Position): string => (move ? move.number + move.san : "The start");

export const spokenBoard = (position: Position): string =>
  sentences([
    `Position: ${position.fen}`,
    ...drawingOf(position).map(({ from, to, color = "green" }) =>
      from ? `A ${color} arrow from ${from} to ${to}` : `A ${color} circle on ${to}`,
    ),
  ]);

export const spokenPosition = (position: Position): string =>
  sentences([
    position.introduction,
    spokenMove(position),
    namesOf(marksOf(position)),
    !position.isPlayed && "Not played",
    commentOf(position),
  ]);

export function spokenChoice(place: Place): string {
  const next = nextOf(place);
  const { children } = place.current;
  return next && isFork(place.current)
    ? `Next: ${spokenMove(next)}, ${children.indexOf(next) + 1} of ${children.length}`
    : "";
}
