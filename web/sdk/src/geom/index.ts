// A port of the server's internal/geom. Both are tested against proto/vectors/movement.json.
export { type Dir, dirOf, velocity } from "./dir.ts";
export { Grid, type GridJSON } from "./grid.ts";
export { nearestFree } from "./nearest.ts";
export { type Outcome, Pathfinder, pathLength, type Route, type Trip } from "./path.ts";
export { type Intent, step } from "./step.ts";
export { distSq, px, type Rect, same, square, type Tile, unit, type Vec } from "./vec.ts";
export { isFree, lineOfSight, type Walls } from "./walls.ts";
