import { useLayoutEffect, useState, useSyncExternalStore, type ReactElement } from "react";

const KEY = "dejaboard-theme";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function subscribe(listener: () => void): () => void {
  systemIsDark.addEventListener("change", listener);
  return () => systemIsDark.removeEventListener("change", listener);
}

/** The theme follows the system until this is used. */
export function ThemeButton(): ReactElement {
  const [chosen, setChosen] = useState(() => localStorage.getItem(KEY));
  const usual = useSyncExternalStore(subscribe, () => (systemIsDark.matches ? "dark" : "light"));
  const theme = chosen ?? usual;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const toggle = (): void => {
    const next = theme === "dark" ? "light" : "dark";
    localStorage.setItem(KEY, next);
    setChosen(next);
  };
  return (
    <button type="button" className="plain theme" aria-label="Switch between light and dark" onClick={toggle}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <circle cx="10" cy="10" r="8" fill="none" stroke="currentColor" strokeWidth="1.8" />
        <path d="M10 2a8 8 0 0 1 0 16z" fill="currentColor" />
      </svg>
    </button>
  );
}
