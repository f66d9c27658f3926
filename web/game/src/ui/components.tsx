import { boundTo } from "../settings/preferences.ts";
import { type StringKey, t } from "../strings.ts";
import { answerOnce, justAnswered } from "./answer-once.ts";
import { useWatched } from "./hooks.ts";

interface BarProps {
  kind: "health" | "mana" | "experience" | "cast";
  label: string;
  value: number;
  max: number;
  /** Written on the bar. */
  text?: string;
}

export function Bar({ kind, label, value, max, text }: BarProps) {
  return (
    <div class={`bar ${kind}`}>
      <progress aria-label={label} value={value} max={max || 1} />
      {text && <span>{text}</span>}
    </div>
  );
}

export const answerKeys = { accept: "KeyY", decline: "KeyN" };

/** A question for the "centre" slot. It takes no focus, because it may come in the middle of a fight. */
export function Question({
  text,
  onAccept,
  onDecline,
}: {
  text: string;
  onAccept(): void;
  onDecline(): void;
}) {
  const inactive = useWatched(justAnswered);
  return (
    <div class="panel question" role="alertdialog" aria-label={text}>
      <p role="alert">{text}</p>
      <div class="row">
        <button
          type="button"
          class="primary"
          title={keyName(answerKeys.accept)}
          aria-disabled={inactive}
          onClick={() => answerOnce(onAccept)}
        >
          {t("accept")}
        </button>
        <button
          type="button"
          class="decline"
          title={keyName(answerKeys.decline)}
          aria-disabled={inactive}
          onClick={() => answerOnce(onDecline)}
        >
          {t("decline")}
        </button>
      </div>
    </div>
  );
}

export function Switch({ label, on, set }: { label: StringKey; on: boolean; set(on: boolean): void }) {
  return (
    <label class="row switch">
      <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
      {t(label)}
    </label>
  );
}

export function ErrorMessage({ text }: { text: string }) {
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}

/** Pass as a ref to focus an element when it appears. */
export function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}

const keySigns: Record<string, string | undefined> = {
  Escape: "Esc",
  Slash: "/",
  Minus: "-",
  Equal: "=",
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
};

/** What is printed on the key that the player presses for a registered KeyboardEvent.code. */
export function keyName(code: string): string {
  const bound = boundTo(code);
  return keySigns[bound] ?? bound.replace(/^(Key|Digit)/, "");
}
