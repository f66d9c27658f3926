/** The response of /api/world: the lists that indexes in the protocol refer to. Distances are in px. */
export interface WorldInfo {
  name: string;
  /** The version of the world's files. */
  content: string;
  start_zones: string[];
  zones: Record<string, { title: string; instanced: boolean; pvp?: boolean }>;
  /** The world's overrides of the interface's strings. */
  strings?: Record<string, string>;
  /** The BCP 47 tags of the world's languages. It is written in the first. */
  languages?: string[];
  /** The one of them that this description is in. */
  language?: string;
  /**
   * Translations of what is always sent as written: the names and titles of bodies, quests' givers and the
   * labels of hits. Do not apply them to the name of a player or a corpse.
   */
  names?: Record<string, string>;
  /** Paths under /assets, by the event, weather, ability or ability's visual that they are played for. */
  sounds: Record<string, string>;
  wardrobe: WardrobeInfo;
  classes: ClassInfo[];
  abilities: AbilityInfo[];
  effects?: EffectInfo[];
  mobs: MobInfo[];
  entities?: EntityInfo[];
  items: Record<string, ItemInfo>;
  shops: Record<string, { wares: WareInfo[]; currency?: string }>;
  /** The names of the equipment slots, from Slot.WEAPON on. */
  slots: string[];
  scripts: ScriptsInfo;
  recipes: RecipeInfo[];
  door_range: number;
  board_range: number;
  /** What a death leaves in a corpse. */
  on_death?: "everything" | "carried" | "coins" | "nothing";
  guide?: GuideInfo;
  time?: TimeInfo;
}

/** The game's day. It is night from the hour `dusk` until the hour `dawn`. */
export interface TimeInfo {
  /** Zero: the world has no day and night. */
  day_length_ms: number;
  dawn: number;
  dusk: number;
  /** The colour, as #rrggbb, that multiplies the world at night. */
  night_light: string;
}

/** Where things are, so that a client can lead the way across zones. */
export interface GuideInfo {
  /**
   * By zone: where its links lead, the quest givers in it, and how many of each mob its spawns hold. `names` has
   * the names in it that a quest's `hand_in` or `where` refers to.
   */
  zones: Record<
    string,
    { exits: string[]; givers: string[]; mobs: Record<string, number>; names?: string[] }
  >;
  /** For each item that a quest collects, the mobs that drop it. */
  drops: Record<string, string[]>;
}

export interface WardrobeInfo {
  pixels_per_tile: number;
  /** Bottom first. A chosen slot is part of a character's appearance. */
  slots: { id: string; chosen: boolean }[];
  /** `image` is a key of `sheets`, or empty. */
  layers: { id: string; slot: string; image: string }[];
  /** Keys of `sheets`. */
  things: Record<string, string>;
  /** Every sprite sheet of the world, creatures' and entities' too. */
  sheets?: Record<string, SheetInfo>;
  cuts?: CutInfo[];
}

export interface SheetInfo {
  /** Paths under /assets. */
  images: string[];
  /** An index into `cuts`. */
  cut: number;
}

/** The frames and animations of the sheets that are cut alike. */
export interface CutInfo {
  pixels_per_tile: number;
  /** Whether to draw a shadow under a figure. Things never get one. */
  shadow: boolean;
  frames: FrameInfo[];
  animations: Record<string, AnimationInfo>;
  /**
   * The animation to play in place of one that is missing. Each of stand, walk, strike, cast, die and open is
   * in one of the two.
   */
  fallbacks: Record<string, string>;
}

/** A rectangle of one of a sheet's images. */
export interface FrameInfo {
  image: number;
  x: number;
  y: number;
  width: number;
  height: number;
  /** Where its corner is drawn, from the body's position. */
  left: number;
  top: number;
  /** The image holds it turned a quarter clockwise, so `height` wide and `width` high. */
  rotated?: boolean;
}

export interface AnimationInfo {
  loop: boolean;
  clips: ClipInfo[];
  /** An index into `clips` for each of the eight directions on the screen, clockwise from east. */
  facing: number[];
}

/** An animation from one side. */
export interface ClipInfo {
  /** Indexes into the cut's `frames`, and how long each shows. */
  frames: number[];
  ms: number[];
  /** Flip it left to right about the body's position. */
  mirror?: boolean;
  /** Lay the figure on its side: the sheet has no art for the dead. */
  lying?: boolean;
}

export interface ClassInfo {
  id: string;
  name: string;
  description: string;
  outfit: string[];
  /** At level 1, and what each further level adds. */
  stats?: Stats;
  per_level?: Stats;
  own_stats: Record<string, number> | null;
  /** The first is the basic attack. */
  abilities: number[];
}

export interface AbilityInfo {
  id: string;
  name: string;
  description: string;
  target: "enemy" | "ally" | "self" | "point" | "direction";
  through_walls?: boolean;
  /** `speed` is in px a second, and `pierce` is how many bodies it passes through. */
  projectile?: { speed: number; radius: number; pierce: number } | null;
  range: number;
  radius: number;
  cost: number;
  cast_ms: number;
  cooldown_ms: number;
  level: number;
  visual: string;
  /** A path under /assets, or empty. */
  icon: string;
}

/** Whether an ability goes to a place rather than to a body. */
export function isAimed({ target }: AbilityInfo): boolean {
  return target === "point" || target === "direction";
}

/** A named effect, which scripts put on bodies. */
export interface EffectInfo {
  id: string;
  name: string;
  /** A path under /assets, or empty. */
  icon: string;
  harmful: boolean;
  max_stacks: number;
}

export interface MobInfo {
  id: string;
  name: string;
  level: number;
  /** A key of the wardrobe's `sheets`. It is empty for a humanoid, which is drawn from the `look` in its Sighting. */
  sheet: string;
  boss: boolean;
}

/** One look of an entity. It has at most one of a creature's sheet, a still image and wardrobe layers. */
export interface EntityArt {
  id: string;
  sheet: string;
  image: string;
  look: number[];
  /** What it plays in place of standing. */
  animation?: string;
}

/** A kind of body that scripts drive. */
export interface EntityInfo extends EntityArt {
  name: string;
  use_time_ms: number;
  /** The art for each Status.pose from 1 on. */
  states: EntityArt[];
}

export interface Stats {
  health: number;
  mana: number;
  power: number;
  armour: number;
}

export interface ItemInfo {
  id: string;
  name: string;
  description?: string;
  /** A path under /assets. */
  icon?: string;
  stack: number;
  /** The price that a merchant pays for it. */
  value: number;
  /** The item that `value` is in, if not coins. */
  currency?: string;
  /** The Slot in which it is worn. */
  slot_number?: number;
  stats?: Stats;
  /** The stats that the world defines. */
  own_stats?: Record<string, number>;
  classes?: string[];
  level?: number;
  restores?: { health: number; mana: number };
  /** How long a use keeps every item of its `cooldown_group` from being used. */
  cooldown_ms?: number;
  cooldown_group?: string;
}

export interface Quantity {
  item: string;
  count: number;
}

export interface WareInfo {
  item: string;
  price: number;
  /** Zero: it never runs out. */
  stock: number;
}

export interface RecipeInfo {
  id: string;
  book: string;
  level?: number;
  takes: Quantity[];
  makes: Quantity[];
}

export interface ScriptsInfo {
  /** The names of the fixtures that can be talked to, in lower case. */
  talkers: string[];
  commands: string[];
  /** The items that a script makes usable. */
  usable: string[];
  quests: QuestInfo[];
  /** The world's own modules and styles, as paths under /assets. */
  windows: string[];
  windows_version: number;
  menus?: MenuInfo[];
  hints?: HintInfo[];
}

/** In its texts, a capital or a digit in braces, such as `{B}`, stands for that key, which a player may rebind. */
export interface HintInfo {
  id: string;
  text: string;
  /** The text for a touch screen, if that differs. */
  touch?: string;
}

/** A script's window that a player can open at any time. */
export interface MenuInfo {
  id: string;
  title: string;
  /** A letter from A to Z. */
  key?: string;
}

export interface QuestInfo {
  id: string;
  title: string;
  text: string;
  giver: string;
  /** Who takes the finished quest, if not the giver. */
  hand_in?: string;
  /** The id of the quest that must be done first, or empty. */
  after?: string;
  /** As a goal's `where`, for a giver or `hand_in` that is on no map, by its name in lower case. */
  where?: Record<string, string[]>;
  goals: GoalInfo[];
  reward: Quantity[] | null;
  experience: number;
  /** When it is offered again after being handed in. */
  repeat?: "daily" | "weekly" | "always";
}

export interface GoalInfo {
  kind: "kill" | "collect" | "deed";
  /** The id of a mob or an item, or the text of a deed. */
  subject: string;
  /** Each is "zone", "name" or "zone/name", in lower case. A name is a map object's name, `kind` or `mob`. */
  where?: string[];
  count: number;
}

export function zoneTitle(world: WorldInfo, zone: string): string {
  return world.zones[zone]?.title || zone;
}
