import type { ReactElement } from "react";
import { Chip } from "../../common/Chip";
import { capitalised } from "../../common/words";
import type { Change } from "../address";
import { NameInput } from "../NameInput";

interface Props {
  parameters: URLSearchParams;
  scope: string[];
  /** Whether the games are those of accounts, whose owners stand in for a player. */
  hasOwners: boolean;
  onChange: Change;
}

/** Chooses whose games are explored, and with which colour. */
export function Repertoire({ parameters, scope, hasOwners, onChange }: Props): ReactElement {
  const player = parameters.get("player") ?? "";
  const changePlayer: Change = (changes, typed) =>
    onChange(changes.player || hasOwners ? changes : { ...changes, color: "" }, typed);
  return (
    <div className="row repertoire" role="group" aria-label="Repertoire">
      <NameInput
        label="Repertoire of"
        kind="players"
        name="player"
        value={player}
        example={hasOwners ? "You, or a player" : "A player’s name"}
        scope={scope}
        onChange={changePlayer}
      />
      {(["white", "black"] as const).map((color) => {
        const isChosen = parameters.get("color") === color;
        return (
          <Chip
            key={color}
            pressed={isChosen}
            disabled={!isChosen && !player.trim() && !hasOwners}
            onClick={() => onChange({ color: isChosen ? "" : color })}
          >
            As {capitalised(color)}
          </Chip>
        );
      })}
    </div>
  );
}
