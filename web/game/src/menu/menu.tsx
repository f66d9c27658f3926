import "./menu.css";
import { useEffect } from "preact/hooks";
import type { Game } from "../game.ts";
import { AccountForm } from "../pages/account-form.tsx";
import { accounts } from "../pages/accounts.ts";
import { SaveGuestKey } from "../pages/guest-key.tsx";
import { t } from "../strings.ts";
import { answerKeys } from "../ui/components.tsx";
import { useTask, useWatched } from "../ui/hooks.ts";
import { addLogout } from "./logout.tsx";

export function menu(game: Game): void {
  const logOut = addLogout(game);
  game.windows.add({
    id: "menu",
    title: t("menu"),
    key: "Escape",
    icon: "menu",
    View: () => <Menu game={game} logOut={logOut} />,
  });
  game.keys.push(
    { code: answerKeys.accept, label: t("accept"), run: () => answer("primary") },
    { code: answerKeys.decline, label: t("decline"), run: () => answer("decline") },
  );
}

function answer(button: "primary" | "decline"): void {
  document.querySelector<HTMLElement>(`.question .${button}`)?.click();
}

function Menu({ game, logOut }: { game: Game; logOut(): void }) {
  const account = useWatched(accounts.current);
  const task = useTask();
  useEffect(() => void task.run(() => accounts.refresh()), []);
  function openSettings(): void {
    game.windows.close("menu");
    game.windows.open("settings");
  }
  return (
    <div class="stack menu">
      <button type="button" onClick={openSettings}>
        {t("settings")}
      </button>
      <button type="button" onClick={logOut}>
        {t("switchCharacter")}
      </button>
      {account?.guest && (
        <details>
          <summary>{t("registerHint")}</summary>
          <AccountForm how="register" onDone={(name) => game.toast(t("registered", { name }))} />
        </details>
      )}
      {account?.guest && <p class="muted">{t("guestWarning")}</p>}
      <SaveGuestKey />
    </div>
  );
}
