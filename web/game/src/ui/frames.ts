import { iconUrl } from "./icons.tsx";
import { imageOf, rowsOf } from "./pixels.ts";

// A frame is cut in nine by `border-image`. It holds only the outline, light, shade and studs. Its colour
// comes from the style sheet, so a world that changes --edge or --gold changes every frame.
const frames = {
  panel: `
    .kkkkk.
    k++++.k
    k+kkk-k
    k+k.k-k
    k+kkk-k
    k.----k
    .kkkkk.`,
  window: `
    .kkkkkkkkkkk.
    kwyyyk+kyyyok
    kyoook.koyyok
    kyokkkkkkkyok
    kyok.....kyok
    kkkk.....kkkk
    k+.k.....k.-k
    kkkk.....kkkk
    kyok.....kyok
    kyokkkkkkkyok
    kyyyyk.kyyyok
    kooook-kooook
    .kkkkkkkkkkk.`,
  raised: `
    .kkkkk.
    k++++.k
    k+...-k
    k+...-k
    k....-k
    k-----k
    .kkkkk.`,
  sunken: `
    .kkkkk.
    k-----k
    k-....k
    k-....k
    k-....k
    k.....k
    .+++++.`,
  plain: `
    .kkkkk.
    k.....k
    k.....k
    k.....k
    k.....k
    k.....k
    .kkkkk.`,
  pad: `
    ..........kkkkkk..........
    .......kkk++++++kkk.......
    .....kk+++------+++kk.....
    ....k++-----cc-----++k....
    ...k+------cccc------+k...
    ..k+------------------+k..
    ..k+------------------+k..
    .k+--------------------+k.
    .k+--------------------+k.
    .k+--------------------+k.
    k+----------------------+k
    k+--c----------------c--+k
    k+-cc----------------cc-+k
    k+-cc----------------cc-+k
    k+--c----------------c--+k
    k+----------------------+k
    .k+--------------------+k.
    .k+--------------------+k.
    .k+--------------------+k.
    ..k+------------------+k..
    ..k+------------------+k..
    ...k+------cccc------+k...
    ....k++-----cc-----++k....
    .....kk+++------+++kk.....
    .......kkk++++++kkk.......
    ..........kkkkkk..........`,
  knob: `
    ...kkkk...
    .kkwwcckk.
    .kwccccck.
    kwccccccck
    kwcccccctk
    kccccccctk
    kcccccctbk
    .kcccttbk.
    .kkttbbkk.
    ...kkkk...`,
};

/** Gives the style sheets their pictures, each as a variable --art-NAME. */
export function installFrames(): void {
  const set = (name: string, url: string) =>
    document.documentElement.style.setProperty(`--art-${name}`, `url("${url}")`);
  for (const [name, picture] of Object.entries(frames)) set(name, imageOf(rowsOf(picture)));
  for (const name of ["chat", "tick", "down"] as const) set(name, iconUrl(name));
}
