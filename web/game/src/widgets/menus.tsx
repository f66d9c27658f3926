import { type MenuInfo, Watched } from "@overworld/sdk";
import type { Game, Key } from "../game.ts";
import { walkLabels } from "../input/keyboard.ts";
import { t } from "../strings.ts";
import { moreWindow, OtherButtons } from "../ui/buttons.tsx";
import { keyName } from "../ui/components.tsx";
import { useWatched } from "../ui/hooks.ts";
import { onPhone } from "../ui/phone.ts";

/** With more menus than this, the last button opens a window that lists the rest. On a phone it lists them all. */
const maxButtons = 5;

interface Menu extends MenuInfo {
  /** The KeyboardEvent.code that toggles it, unless the game has another use for that key. */
  code: string | undefined;
  toggle(): void;
}

/** Adds a button, and a key if it is free, for each of the world's `menus`. */
export function addMenus(game: Game): void {
  const { scripts, windows, session } = game;
  const menus = new Watched<Menu[]>([]);
  const opening = new Set<string>();
  let keys: Key[] = [];

  async function toggle(id: string): Promise<void> {
    if (opening.has(id)) return;
    windows.close(moreWindow);
    if (scripts.windows.value.some((open) => open.id === id)) return scripts.closeWindow(id);
    opening.add(id);
    await game.requests.track(() => scripts.openWindow(id));
    opening.delete(id);
  }

  // By the welcome all features have registered their keys. Another follows each reload of the world.
  session.on("welcome", register);
  session.on("language", register);
  function register(): void {
    for (const key of keys) game.keys.splice(game.keys.indexOf(key), 1);
    const used = new Set([...walkLabels(), ...game.keys].map(({ code }) => code));
    menus.value = (game.world.scripts.menus ?? []).map((menu) => {
      const code = `Key${menu.key}`;
      windows.releaseKey(code);
      const free = menu.key && !used.has(code) && !opensWindow(game, code);
      used.add(code);
      return { ...menu, code: free ? code : undefined, toggle: () => toggle(menu.id) };
    });
    // Where not all fit on the screen, those that the world has given a key go first.
    if (menus.value.length > maxButtons) menus.value = menus.value.toSorted((a, b) => +!a.code - +!b.code);
    keys = menus.value.flatMap(({ code, title, toggle }) =>
      // A world's module may add a window with the same key later.
      code ? { code, label: title, run: () => !opensWindow(game, code) && toggle() } : [],
    );
    game.keys.push(...keys);
  }

  game.buttons.push(() => <MenuBar game={game} menus={useWatched(menus)} />);
  const More = () => <MoreMenus game={game} menus={useWatched(menus)} />;
  windows.add({ id: moreWindow, title: t("worldMenus"), View: More });
}

function MoreMenus({ game, menus }: { game: Game; menus: Menu[] }) {
  const phone = useWatched(onPhone);
  return (
    <div class="more-menus">
      {phone && <OtherButtons game={game} />}
      {menus.slice(phone ? 0 : maxButtons - 1).map((menu) => (
        <MenuButton key={menu.id} game={game} menu={menu} />
      ))}
    </div>
  );
}

function opensWindow({ windows }: Game, code: string): boolean {
  return windows.all.some(({ key }) => key === code);
}

function MenuBar({ game, menus }: { game: Game; menus: Menu[] }) {
  useWatched(game.windows.opened);
  if (menus.length === 0) return null;
  const overflows = menus.length > maxButtons;
  return (
    <nav class="menus" aria-label={t("worldMenus")}>
      {menus.slice(0, overflows ? maxButtons - 1 : maxButtons).map((menu) => (
        <MenuButton key={menu.id} game={game} menu={menu} />
      ))}
      {overflows && (
        <button
          type="button"
          aria-expanded={game.windows.isOpen(moreWindow)}
          onClick={() => game.windows.toggle(moreWindow)}
        >
          {t("moreMenus")}
        </button>
      )}
    </nav>
  );
}

function MenuButton({ game, menu: { id, title, code, toggle } }: { game: Game; menu: Menu }) {
  return (
    <button
      type="button"
      title={code ? t("withKey", { label: title, key: keyName(code) }) : title}
      aria-expanded={useWatched(game.scripts.windows).some((open) => open.id === id)}
      onClick={toggle}
    >
      {title}
    </button>
  );
}
