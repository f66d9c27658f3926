import type { ComponentChildren } from "preact";
import { t } from "../strings.ts";

export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

interface Props {
  children: ComponentChildren;
  /** The first button, if there is one. */
  action: { label: string; run(): unknown } | undefined;
  onSkip(): void;
}

export function HintPanel({ children, action, onSkip }: Props) {
  return (
    <section class="panel hint" aria-label={t("hint")}>
      <p aria-live="polite">{children}</p>
      <div class="row">
        {action && (
          <button type="button" class="primary" onClick={action.run}>
            {action.label}
          </button>
        )}
        <button type="button" onClick={onSkip}>
          {t("skipHints")}
        </button>
      </div>
    </section>
  );
}
