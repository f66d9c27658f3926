import { ambience } from "./ambience/ambience.ts";
import { chat } from "./chat/chat.ts";
import { moderation } from "./chat/moderation.ts";
import { combat } from "./combat/combat.ts";
import { entities } from "./entities/entities.tsx";
import type { Feature } from "./game.ts";
import { hints } from "./hints/hints.tsx";
import { stick } from "./input/stick.tsx";
import { items } from "./items/items.tsx";
import { language } from "./language/feature.tsx";
import { worldMap } from "./map/map.tsx";
import { menu } from "./menu/menu.tsx";
import { minimap } from "./minimap/minimap.tsx";
import { network } from "./network/network.tsx";
import { scripts } from "./scripts/scripts.tsx";
import { settings } from "./settings/settings.tsx";
import { friends } from "./social/friends.tsx";
import { social } from "./social/social.tsx";
import { sound } from "./sound/sound.ts";
import { travel } from "./travel/travel.tsx";
import { followUpdates } from "./updates.ts";

/** Panels in the same slot, and window buttons, appear in this order. */
export const features: Feature[] = [
  followUpdates,
  ambience,
  chat,
  moderation,
  combat,
  travel,
  items,
  minimap,
  scripts,
  worldMap,
  entities,
  social,
  friends,
  hints,
  stick,
  settings,
  language,
  sound,
  network,
  menu,
];
