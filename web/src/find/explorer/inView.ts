// The explorer's table takes much of the window, so the page scrolls to what the user is working with.
import { useLayoutEffect, useRef, type RefObject } from "react";
import type { Panel } from "../OptionBar";
import { isUntouched } from "../untouched";

/**
 * Where the board scrolls with the page, as on a phone, this puts it at the top when the explorer opens, and again
 * if a new position would be out of sight. The table's first rows are then below it.
 */
export function useBoardInView(board: RefObject<HTMLElement | null>, position?: string): void {
  const isOpen = useRef(false);
  useLayoutEffect(() => {
    const wasOpen = isOpen.current;
    isOpen.current = true;
    const isTyping = document.activeElement instanceof HTMLTextAreaElement;
    const { current: element } = board;
    if (!element || isTyping || isUntouched() || getComputedStyle(element).position === "sticky") return;
    const { top, width } = element.getBoundingClientRect();
    if (!wasOpen || top < 0 || top + width > innerHeight) element.scrollIntoView();
  }, [board, position]);
}

/** Scrolls to a panel that opens below the table. */
export function usePanelInView(panel: Panel | undefined, isExploring: boolean): void {
  const last = useRef(panel);
  useLayoutEffect(() => {
    if (isExploring && panel && panel !== last.current)
      document.querySelector(".find-results > .panel")?.scrollIntoView({ block: "nearest" });
    last.current = panel;
  }, [panel, isExploring]);
}
