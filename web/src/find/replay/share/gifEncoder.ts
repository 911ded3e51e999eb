// This is bundled apart, as gif.js, and is fetched when an animation is first saved.
export { applyPalette, GIFEncoder, quantize } from "gifenc";
