/** The colours of all the interface's pictures, by the letter that stands for each. A dot is transparent. */
export const palette: Record<string, string | undefined> = {
  k: "#150f19",
  w: "#fff6e0",
  c: "#e8d3a4",
  t: "#c49a5e",
  b: "#96602f",
  d: "#5e3a1e",
  y: "#f2c14e",
  o: "#c2802a",
  r: "#d8483c",
  m: "#932c34",
  g: "#7dcb5c",
  e: "#3c7d44",
  u: "#6ab8f0",
  n: "#3560b0",
  s: "#c9ccd8",
  a: "#7d7f96",
  p: "#f0b98a",
  v: "#c796ff",
  x: "#7548b8",
  // Light and shade, through which a frame's own colour shows.
  "+": "#ffe9c047",
  "-": "#150f1961",
};

/** One pixel of a picture covers this many CSS px. */
export const pixelSize = 2;

/** Splits a picture that is written as lines of letters into its rows. */
export function rowsOf(picture: string): string[] {
  return picture.trim().split(/\s+/);
}

/** Adds a dark outline, which makes the picture one pixel larger on each side. */
export function outlined(rows: string[]): string[] {
  const at = (x: number, y: number) => rows[y - 1]?.[x - 1] ?? ".";
  const touches = (x: number, y: number) =>
    at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1) !== "....";
  const pixel = (x: number, y: number) => (at(x, y) === "." && touches(x, y) ? "k" : at(x, y));
  const range = (length: number) => Array.from({ length: length + 2 }, (_, i) => i);
  return range(rows.length).map((y) =>
    range(rows[0]?.length ?? 0)
      .map((x) => pixel(x, y))
      .join(""),
  );
}

/** Returns a picture as the URL of an SVG image. */
export function imageOf(rows: string[]): string {
  const paths = new Map<string, string>();
  rows.forEach((row, y) => {
    for (const { 0: run, 1: letter = "", index: x } of row.matchAll(/([^.])\1*/g))
      paths.set(letter, `${paths.get(letter) ?? ""}M${x} ${y}h${run.length}v1h-${run.length}z`);
  });
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const size = `width="${width * pixelSize}" height="${height * pixelSize}" viewBox="0 0 ${width} ${height}"`;
  const shapes = [...paths].map(([letter, path]) => `<path fill="${palette[letter]}" d="${path}"/>`).join("");
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} shape-rendering="crispEdges">${shapes}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
