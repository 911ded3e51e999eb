import { useCallback, useEffect, useLayoutEffect, useState } from "react";
import { addressWith, navigate } from "../../common/location";
import { addressOf, hitIn, placeIn } from "./address";
import { stepFor, type Place, type Step } from "./steps";
import type { Position } from "./tree";

interface Walk {
  place: Place;
  hit: Position;
  take: (step: Step) => void;
  goTo: (position: Position) => void;
  /** Writes the place into the address at once. Otherwise that happens at the next pause. */
  keepPlace: () => void;
}

/** Where the user is in a game. It begins as the address says, and follows the keyboard unless it is held. */
export function usePlace(start: Position, parameters: URLSearchParams, isHeld: boolean): Walk {
  const hit = hitIn(start, parameters);
  const [place, take] = useState(() => placeIn(start, parameters));
  const goTo = useCallback((position: Position) => take({ current: position }), []);

  const { current } = place;
  // The fragment may hold the game.
  const keepPlace = useCallback(
    () => navigate(addressWith(addressOf(current, hit)) + location.hash, true),
    [current, hit],
  );
  useEffect(() => {
    // Browsers limit how often the address can change, and a held key repeats faster than that.
    const timer = setTimeout(keepPlace, 150);
    return () => clearTimeout(timer);
  }, [keepPlace]);

  // The replay is modal, so every key is meant for it.
  useLayoutEffect(() => {
    if (isHeld) return;
    const onKey = (event: KeyboardEvent): void => {
      const step = stepFor(event, place);
      if (!step) return;
      event.preventDefault();
      take(step);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [place, isHeld]);

  return { place, hit, take, goTo, keepPlace };
}
