export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Text that starts with a square, such as "f7 was empty", is not changed. */
export const capitalised = (text: string): string =>
  /^[a-h]\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);

export function sizeText(bytes: number): string {
  const unit = bytes >= 1e9 ? 3 : bytes >= 1e6 ? 2 : 1;
  return `${(bytes / 1000 ** unit).toFixed(1)} ${"kMG".charAt(unit - 1)}B`;
}
