import { useState, type ReactElement } from "react";

/** `navigator.clipboard` exists only on loopback and over HTTPS, so plain HTTP needs the old command. */
export async function copy(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  const focused = document.activeElement;
  // Nothing outside a modal dialog can be selected.
  const field = (focused?.closest("dialog") ?? document.body).appendChild(document.createElement("textarea"));
  field.value = text;
  field.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
}

export function CopyButton({ text, name }: { text: string | null; name: string }): ReactElement {
  const [last, setLast] = useState({ text: "", label: "" });
  const onClick = (): void => {
    if (!text) return;
    copy(text).then(
      () => setLast({ text, label: "Copied" }),
      () => setLast({ text, label: "Not allowed" }),
    );
  };
  return (
    <button type="button" className="copy" aria-label={`Copy ${name}`} disabled={!text} onClick={onClick}>
      {text && last.text === text ? last.label : "Copy"}
    </button>
  );
}
