import "./buttons.css";
import type { Game, View } from "../game.ts";
import { t } from "../strings.ts";
import { keyName } from "./components.tsx";
import { useWatched } from "./hooks.ts";
import { Icon, type IconName } from "./icons.tsx";
import { onPhone } from "./phone.ts";
import type { WindowSpec } from "./windows.ts";

/** The window that lists the buttons for which the screen has no room. */
export const moreWindow = "more-menus";

/** The windows whose buttons come first, and stay on a phone's screen. */
const keptOnPhone = ["character", "bag", "quests", "map"];

const hasButton = ({ key, icon }: WindowSpec<View>) => Boolean(key || icon);

/** The buttons in the corner of the screen. */
export function Buttons({ game }: { game: Game }) {
  const phone = useWatched(onPhone);
  const { windows } = game;
  const kept = keptOnPhone.flatMap(
    (id) => windows.all.find((spec) => spec.id === id && hasButton(spec)) ?? [],
  );
  return (
    <div class="buttons">
      <nav class="row" aria-label={t("windows")}>
        {kept.map((spec) => (
          <WindowButton key={spec.id} game={game} spec={spec} />
        ))}
        {!phone && <OtherButtons game={game} />}
        {phone && (
          <IconButton
            icon="more"
            label={t("moreMenus")}
            aria-expanded={windows.isOpen(moreWindow)}
            onClick={() => windows.toggle(moreWindow)}
          />
        )}
      </nav>
      {!phone && game.buttons.map((View) => <View key={View} game={game} />)}
    </div>
  );
}

/** The buttons of the windows that a phone's screen has no room for. */
export function OtherButtons({ game }: { game: Game }) {
  const left = game.windows.all.filter((spec) => hasButton(spec) && !keptOnPhone.includes(spec.id));
  return (
    <>
      {left.map((spec) => (
        <WindowButton key={spec.id} game={game} spec={spec} />
      ))}
    </>
  );
}

function WindowButton({ game: { windows }, spec }: { game: Game; spec: WindowSpec<View> }) {
  const { id, title, key, icon } = spec;
  const toggling = {
    "aria-expanded": windows.isOpen(id),
    onClick() {
      windows.close(moreWindow);
      windows.toggle(id);
    },
  };
  if (icon) return <IconButton icon={icon} label={title} code={key} {...toggling} />;
  return (
    <button type="button" title={key && t("withKey", { label: title, key: keyName(key) })} {...toggling}>
      {title}
    </button>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** The KeyboardEvent.code that does the same. */
  code?: string | undefined;
  "aria-expanded"?: boolean;
  "aria-pressed"?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, code, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="pictured" aria-label={label} {...rest}>
      <Icon name={icon} />
      <span class="name">{label}</span>
      <span class="name-tip" aria-hidden="true">
        {label} {code && <kbd>{keyName(code)}</kbd>}
      </span>
    </button>
  );
}
