import { useEffect, useState, type ReactElement } from "react";

/** On a phone the results lie below the board. This shows their count until they are in sight. */
export function JumpButton({ target, text }: { target: string; text: string }): ReactElement {
  const [inSight, setInSight] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setInSight(entries.at(-1)?.isIntersecting ?? false),
      { rootMargin: "0px 0px -120px 0px" },
    );
    const element = document.getElementById(target);
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [target]);
  return (
    <button
      type="button"
      className="primary jump"
      hidden={inSight}
      onClick={() => document.getElementById(target)?.scrollIntoView({ behavior: "smooth" })}
    >
      {text} ↓
    </button>
  );
}
