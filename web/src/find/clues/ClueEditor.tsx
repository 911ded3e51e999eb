import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState, type ReactElement } from "react";
import type { Clue, Search } from "../../api/schema";
import { Problem } from "../../common/Problem";
import { capitalised } from "../../common/words";
import { FieldInput } from "../FieldInput";
import { FIELDS, OTHER_FIELDS, type Field } from "../options";
import type { Apply } from "../results/ChangeButton";
import { useMotifs } from "../story/useMotifs";
import { withValue, withWords } from "./edits";
import type { Fault } from "./faults";

const IN_WORDS: Field = { name: "words", label: "Say it another way" };

/** The control for an option, if it has one. */
function useControl(name: string): Field | undefined {
  const motifs = useMotifs();
  if (name !== "motif" && name !== "with")
    return [...FIELDS, ...OTHER_FIELDS].find((field) => field.name === name);
  return { name, label: "Motif", choices: Object.fromEntries(motifs.map((each) => [each.name, each.label])) };
}

interface Props {
  clue: Clue;
  request: Search;
  /** What is wrong with its present value. */
  fault?: Fault;
  onApply: Apply;
  onClose: () => void;
}

/** Changes one clue, with its option's control or else in words. */
export function ClueEditor({ clue, request, fault, onApply, onClose }: Props): ReactElement {
  const control = useControl(clue.field);
  const field = control ?? IN_WORDS;
  // Without the chip's punctuation, its text is one phrase.
  const first = control ? clue.value : clue.text.replace(/[,:] /g, " ");
  const [draft, setDraft] = useState(first);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>("input, select")?.focus(), []);
  const { mutate, reset, error } = useMutation({
    mutationFn: async () =>
      draft.trim() ? (control ? withValue : withWords)(clue, request, draft) : clue.changes,
  });

  return (
    <form
      ref={form}
      className="panel stack clue-editor"
      aria-label={`Change ${clue.text}`}
      onKeyDown={({ key, defaultPrevented }) => key === "Escape" && !defaultPrevented && onClose()}
      onSubmit={(event) => {
        event.preventDefault();
        if (draft === first) onClose();
        else
          mutate(undefined, {
            onSuccess: (changes) => {
              onApply(changes);
              onClose();
            },
          });
      }}
    >
      <div className="row wrap">
        <FieldInput
          field={field}
          values={[draft]}
          scope={[request.in ?? []].flat()}
          onChange={(changes) => {
            setDraft([changes[field.name]].flat().join());
            reset();
          }}
        />
        <button type="submit" className="primary">
          Change
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
      <Problem message={error ? capitalised(error.message) : draft === first ? fault?.message : undefined} />
    </form>
  );
}
