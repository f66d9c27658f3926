import { useRef } from "preact/hooks";
import type { LogLine } from "../game.ts";
import { type StringKey, t } from "../strings.ts";

export interface Tab {
  label: StringKey;
  /** The kind of log line that the tab shows. Undefined shows all. */
  kind?: string;
  /** The command for lines typed without a slash. */
  command: string;
}

export const firstTab: Tab = { label: "tabAll", command: "s" };
const tabs: Tab[] = [
  firstTab,
  { label: "tabGlobal", kind: "global", command: "g" },
  { label: "party", kind: "party", command: "p" },
  { label: "guild", kind: "guild", command: "gu" },
  { label: "whisper", kind: "whisper", command: "r" },
];

export function shows(tab: Tab, line: LogLine): boolean {
  return !tab.kind || line.kind === tab.kind || line.everyTab;
}

export function Tabs({
  lines,
  current,
  onChoose,
}: {
  lines: LogLine[];
  current: Tab;
  onChoose(tab: Tab): void;
}) {
  /** The id of the last line that was shown, by kind. */
  const read = useRef(new Map<string | undefined, number>()).current;
  for (const line of lines) if (!current.kind || line.kind === current.kind) read.set(line.kind, line.id);
  const unread = ({ kind }: Tab) =>
    lines.some((line) => line.kind === kind && !line.everyTab && line.id > (read.get(kind) ?? -1));
  return (
    <div class="tabs" role="tablist" aria-label={t("chatTabs")}>
      {tabs.map((tab) => (
        <button
          key={tab.label}
          type="button"
          role="tab"
          aria-selected={tab === current}
          // On a phone the tabs show only while the chat has the focus, which Safari gives to no button.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(tab)}
        >
          {t(tab.label)}
          {unread(tab) && <i role="img" aria-label={t("unread")} />}
        </button>
      ))}
    </div>
  );
}
