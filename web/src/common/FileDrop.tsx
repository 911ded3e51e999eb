import { useState, type DragEvent, type ReactElement } from "react";

interface Props {
  title: string;
  hint: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileDrop({ title, hint, multiple, onFiles }: Props): ReactElement {
  const [over, setOver] = useState(false);
  const hover =
    (isOver: boolean) =>
    (event: DragEvent): void => {
      event.preventDefault();
      setOver(isOver);
    };
  const drop = (event: DragEvent): void => {
    hover(false)(event);
    onFiles([...event.dataTransfer.files]);
  };
  return (
    <label
      className={over ? "file-drop over" : "file-drop"}
      onDragOver={hover(true)}
      onDragLeave={hover(false)}
      onDrop={drop}
    >
      <strong>{title}</strong>
      <span className="quiet">{hint}</span>
      <input
        className="unseen"
        type="file"
        multiple={multiple}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </label>
  );
}
