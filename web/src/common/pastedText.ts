// Tells kinds of text apart by their shape, to decide where each goes. The core does the reading.

export const hasPgnTags = (text: string): boolean => /^\s*\[\w+\s+"/m.test(text);

export const isMoves = (text: string): boolean => /^1\.\s*\S/.test(text);

export const slashesIn = (text: string): number => text.split("/").length - 1;

export const oneLine = (text: string): string => text.trim().replace(/\s+/g, " ");
