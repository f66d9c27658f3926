import type { Stack } from "@overworld/sdk";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { linkInChat } from "../chat/link-in-chat.ts";
import { t } from "../strings.ts";
import { useWatched } from "../ui/hooks.ts";
import { goodsOf, signatureOf } from "./catalogue.ts";
import { type ItemController, type PlacedStack, type Side, shownOf } from "./controller.ts";
import { ItemDetails } from "./facts.tsx";

/** Scrolling sooner would move the cell away from under a second click. */
const doubleClickMs = 500;

/** The selected stack, if it is on this side, with a button for each action on it. */
export function SelectedStack({
  controller,
  side,
  stacks,
}: {
  controller: ItemController;
  side: Side;
  stacks: Stack[];
}) {
  const selected = useWatched(controller.selected);
  const moving = useWatched(controller.moving);
  const picked = useWatched(controller.game.hotbar.picked);
  const stack = selected?.side === side && stacks.find(({ slot }) => slot === selected.slot);
  if (moving?.side === side) return <p role="status">{t("chooseSlot")}</p>;
  if (side === "own" && typeof picked === "string") return <p role="status">{t("placeHint")}</p>;
  if (!stack) return null;
  const placed = { side, slot: stack.slot, ...goodsOf(stack) };
  return <Actions key={`${stack.slot} ${signatureOf(stack)}`} controller={controller} placed={placed} />;
}

function Actions({ controller, placed }: { controller: ItemController; placed: PlacedStack }) {
  const [count, setCount] = useState(placed.count);
  const box = useRef<HTMLDivElement>(null);
  const cell = useRef(document.activeElement);
  useWatched(controller.game.items.container);
  useWatched(controller.game.items.trade);
  useLayoutEffect(() => {
    if (cell.current?.matches(".cell:focus-visible")) box.current?.querySelector("button")?.focus();
    const timer = setTimeout(() => box.current?.scrollIntoView({ block: "nearest" }), doubleClickMs);
    return () => clearTimeout(timer);
  }, []);
  function perform(run: () => unknown, event: MouseEvent): void {
    controller.clear();
    run();
    if (event.detail === 0 && cell.current instanceof HTMLElement) cell.current.focus();
  }
  const actions = controller.actions(placed, count);
  return (
    <div class="choice" ref={box}>
      <ItemDetails game={controller.game} goods={shownOf(placed)} />
      <div class="row">
        {placed.count > 1 && actions.length > 0 && (
          <Amount value={count} max={placed.count} onChange={setCount} />
        )}
        {actions.map(({ label, run }) => (
          <button key={label} type="button" onClick={(event) => perform(run, event)}>
            {label}
          </button>
        ))}
        {placed.side === "own" && (
          <button type="button" onClick={() => linkInChat(controller.game, placed)}>
            {t("linkInChat")}
          </button>
        )}
      </div>
    </div>
  );
}

export function Amount({ value, max, onChange }: { value: number; max: number; onChange(n: number): void }) {
  const [text, setText] = useState(String(value));
  return (
    <input
      class="amount"
      type="number"
      inputMode="numeric"
      aria-label={t("amount")}
      {...{ min: 1, max, value: text }}
      onInput={({ currentTarget: input }) => {
        setText(input.value);
        onChange(Math.max(1, Math.min(max, Math.floor(input.valueAsNumber) || 1)));
      }}
      onBlur={() => setText(String(value))}
    />
  );
}
