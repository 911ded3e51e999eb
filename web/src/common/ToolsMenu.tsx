import { useEffect, useRef, useState, type ReactElement, type ReactNode } from "react";

/** The header's list of the pages that few people need. Its children are their links. */
export function ToolsMenu({
  isCurrent,
  children,
}: {
  isCurrent: boolean;
  children: ReactNode;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!isOpen) return;
    const closeFromOutside = ({ target }: Event): void => {
      if (!(target instanceof Node && menu.current?.contains(target))) setOpen(false);
    };
    const closeOnEscape = ({ key }: KeyboardEvent): void => {
      if (key !== "Escape") return;
      setOpen(false);
      opener.current?.focus();
    };
    const listening = new AbortController();
    const options = { signal: listening.signal };
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, closeFromOutside, options);
    addEventListener("keydown", closeOnEscape, options);
    return () => listening.abort();
  }, [isOpen]);
  return (
    <div className={isCurrent ? "tools-menu current" : "tools-menu"} ref={menu}>
      <button
        type="button"
        className="plain"
        ref={opener}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        Tools <span aria-hidden="true">▾</span>
      </button>
      {isOpen && (
        <div
          className="panel"
          onClick={() => {
            setOpen(false);
            opener.current?.focus();
          }}
        >
          {children}
        </div>
      )}
    </div>
  );
}
