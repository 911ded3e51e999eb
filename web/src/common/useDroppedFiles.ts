import { useEffect } from "react";

/** Handles files dropped anywhere on the page. Otherwise the browser would leave the app to open them. */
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
