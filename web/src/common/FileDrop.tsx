import { useState, type DragEvent, type ReactElement } from "react";
import { foldersIn, sortFiles } from "./droppedFiles";
import { Problem } from "./Problem";

interface Props {
  title: string;
  hint: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileDrop({ title, hint, multiple, onFiles }: Props): ReactElement {
  const [over, setOver] = useState(false);
  const [problem, setProblem] = useState<string>();
  const take = (files: File[], folders?: string[]): void => {
    const sorted = sortFiles(files, folders);
    setProblem(sorted.problem);
    if (sorted.usable.length > 0) onFiles(sorted.usable);
  };
  const hover =
    (isOver: boolean) =>
    (event: DragEvent): void => {
      event.preventDefault();
      setOver(isOver);
    };
  const drop = (event: DragEvent): void => {
    setOver(false);
    // Dragged text is left to the page's `DropTarget`.
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    take([...event.dataTransfer.files], foldersIn(event.dataTransfer));
  };
  return (
    <>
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
            take([...(target.files ?? [])]);
            target.value = "";
          }}
        />
      </label>
      <Problem message={problem} />
    </>
  );
}
