import { useState, type ReactElement } from "react";
import type { Change } from "../address";

/** The server quotes the text around a fault, with ▸ at its place. */
function Fault({ error }: { error: string }): ReactElement {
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
  text: string;
  error?: string;
  onChange: Change;
}

export function ConditionBox({ text, error, onChange }: Props): ReactElement {
  const [wasOpen] = useState(text !== "");
  return (
    <details open={wasOpen || error !== undefined || undefined}>
      <summary>A condition, for analysts</summary>
      <div className="stack">
        <input
          className="notation"
          aria-label="Condition"
          aria-invalid={error !== undefined}
          placeholder="N attacks k & N attacks q"
          autoCapitalize="off"
          autoCorrect="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => onChange({ where: target.value }, true)}
        />
        {error && <Fault error={error} />}
        <p className="quiet">
          Capitals are White’s men. For example <code>xray([BRQ], n, k)</code>, <code>count(Q) &gt; 1</code>{" "}
          or <code>captured(Q) and later(mate, 7)</code>.
        </p>
      </div>
    </details>
  );
}
