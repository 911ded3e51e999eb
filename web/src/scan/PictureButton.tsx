import { useRef, type ReactElement } from "react";

/** Asks for a picture. A phone then offers its camera as well as its photos. */
export function PictureButton({ onPicture }: { onPicture: (file: File) => void }): ReactElement {
  const held = useRef<HTMLInputElement>(null);
  const choose = (): void => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
    input.onchange = () => input.files?.[0] && onPicture(input.files[0]);
    // Safari forgets an input that nothing holds before the user has chosen.
    held.current = input;
    input.click();
  };
  return (
    <button
      type="button"
      className="picture-button"
      aria-label="Read a picture"
      title="Read the board in a screenshot or a book’s diagram. You can also paste or drop one."
      onClick={choose}
    >
      <svg viewBox="0 0 24 24" aria-hidden>
        <path d="M3 8h4l2-3h6l2 3h4v11H3z" />
        <circle cx="12" cy="13" r="3.3" />
      </svg>
    </button>
  );
}
