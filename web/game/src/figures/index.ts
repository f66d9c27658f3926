export type { Figure } from "./figure.ts";
export { type Art, Figures } from "./figures.ts";
export { Preview } from "./preview.ts";
