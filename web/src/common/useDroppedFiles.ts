import { useEffect } from "react";

/** Takes the files that are dropped anywhere on the page, which the browser would otherwise open in its place. */
export function useDroppedFiles(onFiles: (files: File[]) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    addEventListener("dragover", take);
    addEventListener("drop", take);
    return () => {
      removeEventListener("dragover", take);
      removeEventListener("drop", take);
    };
  }, [onFiles]);
}
