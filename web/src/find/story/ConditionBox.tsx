import { useState, type ReactElement } from "react";
import type { Change } from "../address";
import { ParameterInputs } from "../ParameterInputs";
import { hasTypedCondition } from "./boardConditions";

/** The server quotes the text around an error, with ▸ at its place. */
export function ConditionError({ error }: { error: string }): ReactElement {
  const [whole, before, word, after, cause] =
    /^at character \d+ of '(.*?)▸(\S*?)(\s.*?)?': (.*)$/s.exec(error) ?? [];
  return (
    <p className="problem" role="alert">
      {whole && (
        <code className="block">
          {before}
          <mark>{word || " "}</mark>
          {after}
        </code>
      )}
      {cause ?? error}
    </p>
  );
}

interface Props {
  conditions: string[];
  error?: string;
  onChange: Change;
}

export function ConditionBox({ conditions, error, onChange }: Props): ReactElement {
  const [wasOpen] = useState(hasTypedCondition(conditions));
  return (
    <details open={wasOpen || error !== undefined || undefined}>
      <summary>A condition, for analysts</summary>
      <div className="stack">
        <ParameterInputs
          name="where"
          className="notation"
          label="Condition"
          aria-invalid={error !== undefined}
          placeholder="N attacks k & N attacks q"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          values={conditions}
          onChange={onChange}
        />
        {error && <ConditionError error={error} />}
        <p className="quiet">
          Capitals are White’s pieces. For example <code>xray([BRQ], n, k)</code>,{" "}
          <code>count(Q) &gt; 1</code>, <code>clock(white) &lt; 10</code> or{" "}
          <code>captured(Q) and later(mate, 7)</code>.
        </p>
      </div>
    </details>
  );
}
