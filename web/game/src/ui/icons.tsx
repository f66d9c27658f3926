import { drawings } from "./icon-drawings.ts";
import { imageOf, outlined, rowsOf } from "./pixels.ts";

export type IconName = keyof typeof drawings;

const urls = new Map<IconName, string>();

export function iconUrl(name: IconName): string {
  const url = urls.get(name) ?? imageOf(outlined(rowsOf(drawings[name])));
  urls.set(name, url);
  return url;
}

/** One of the interface's own pictures. It is decoration, so its button needs a name of its own. */
export function Icon({ name }: { name: IconName }) {
  return <img class="glyph" src={iconUrl(name)} alt="" draggable={false} />;
}
