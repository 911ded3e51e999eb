import { useRef, useState, type ReactElement } from "react";
import type { Clue, Search } from "../../api/schema";
import type { Panel } from "../OptionBar";
import { droppingAll } from "../request";
import { ChangeButton, type Apply } from "../results/ChangeButton";
import { conditionInWords } from "../story/boardConditions";
import { ClueEditor } from "./ClueEditor";
import { faultIn, isInPanel, type Fault } from "./faults";
import { FaultText } from "./FaultText";
import { Suggestions } from "./Suggestions";

/** Joins the two ends of a period into one chip, so that it can be moved in one step. */
function withOnePeriod(clues: Clue[]): Clue[] {
  const [since, until] = ["since", "until"].map((name) => clues.find(({ field }) => field === name));
  if (!since || !until) return clues;
  const period = {
    ...since,
    field: "period",
    text: since.value === until.value ? `In ${since.value}` : `From ${since.value} to ${until.value}`,
    changes: droppingAll([since.changes, until.changes]),
  };
  return clues.filter((clue) => clue !== until).map((clue) => (clue === since ? period : clue));
}

const inWords = (clue: Clue): Clue =>
  clue.field === "where" ? { ...clue, text: conditionInWords(clue.value) ?? clue.text } : clue;

interface Props {
  clues: Clue[];
  faults: Fault[];
  /** The open panel, which shows the faults of its own fields. */
  panel?: Panel;
  /** The search that they belong to. */
  request: Search;
  onApply?: Apply;
  onClear: () => void;
}

/** A chip for each clue that is not drawn on the board. A click on its text edits it, and its cross drops it. */
export function Clues({ clues: all, faults, panel, request, onApply, onClear }: Props): ReactElement | null {
  const [opened, setOpened] = useState<{ at: number; search: string }>();
  const opener = useRef<HTMLElement>(null);
  const isFaulty = ({ field }: Clue): boolean => faultIn(faults, field) !== undefined;
  const rejection = faults.find(({ isRejection }) => isRejection);
  const clues = (rejection ? all : withOnePeriod(all)).map(inWords);
  if (clues.length === 0) return null;
  const search = JSON.stringify(request);
  const edited = opened?.search === search ? clues[opened.at] : undefined;
  const close = (): void => {
    setOpened(undefined);
    opener.current?.focus();
  };
  return (
    <>
      <div className="row wrap chips clues" role="group" aria-label="Your clues">
        {clues.map((clue, at) => (
          <span
            key={at}
            className={`clue${clue.unsure ? " unsure" : ""}${clue === edited ? " open" : ""}${isFaulty(clue) ? " faulty" : ""}`}
          >
            <button
              type="button"
              className="chip edit"
              title={`Change “${clue.text}”`}
              aria-expanded={clue === edited}
              onClick={({ currentTarget }) => {
                opener.current = currentTarget;
                setOpened(clue === edited ? undefined : { at, search });
              }}
            >
              {isFaulty(clue) && <span className="warning" role="img" aria-label="Not accepted" />}
              {clue.unsure && <i className="quiet">Maybe: </i>}
              {clue.text}
            </button>
            <ChangeButton
              className="chip drop"
              aria-label={`Drop ${clue.text}`}
              title="Drop this clue"
              changes={clue.changes}
              onApply={onApply}
            >
              ✕
            </ChangeButton>
          </span>
        ))}
        <button type="button" className="link" onClick={onClear}>
          New search
        </button>
      </div>
      {rejection && !edited && !isInPanel(rejection, panel) && <FaultText fault={rejection} />}
      {faults
        .filter((fault) => fault.suggestions?.length && !isInPanel(fault, panel))
        .map((fault) => (
          <p key={fault.field} className="quiet">
            <Suggestions {...{ fault, onApply }} />
          </p>
        ))}
      {edited && onApply && (
        <ClueEditor
          key={opened?.at}
          clue={edited}
          request={request}
          fault={faultIn(faults, edited.field)}
          onApply={onApply}
          onClose={close}
        />
      )}
    </>
  );
}
