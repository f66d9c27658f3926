extends RefCounted
## The z_index of each part of the picture. Bodies, and the tiles that sort among them, have 0.

const GROUND := -2
## Warnings and rings.
const MARKS := -1
const ROOFS := 1
## Projectiles and weather.
const AIR := 2
## Names and numbers.
const PLATES := 3
