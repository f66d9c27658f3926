import type { Vec } from "@overworld/sdk";

/** A press that moves less than this, in px, is a click. */
const dragThreshold = 6;

interface DragSteps {
  /** Called for each move, once the press has become a drag. `by` is the way from the press, in px. */
  onMove(by: Vec): void;
  onDrop?(by: Vec): void;
  /** Called last, also after a click or a drag that the browser has cancelled. */
  onEnd?(): void;
}

/** Follows a press until it is released. */
export function followDrag(start: PointerEvent, { onMove, onDrop, onEnd }: DragSteps): void {
  const listening = new AbortController();
  let dragging = false;

  function follow({ type, pointerId, clientX, clientY }: PointerEvent): void {
    if (pointerId !== start.pointerId) return; // Another finger may be on the stick.
    const by = { x: clientX - start.clientX, y: clientY - start.clientY };
    if (type === "pointermove") {
      dragging ||= Math.hypot(by.x, by.y) > dragThreshold;
      if (dragging) onMove(by);
      return;
    }
    listening.abort();
    if (dragging && type === "pointerup") onDrop?.(by);
    onEnd?.();
  }

  for (const type of ["pointermove", "pointerup", "pointercancel"] as const)
    window.addEventListener(type, follow, { signal: listening.signal });
}

interface IconSteps {
  onMove?(): void;
  /** `under` is the element at the point of release. */
  onDrop(under: Element | null): void;
  onEnd?(): void;
}

/** Follows a press. If the pointer moves, a copy of `icon` goes with it until it is released. */
export function dragIcon(start: PointerEvent, icon: Element | null, steps: IconSteps): void {
  const ghost = Object.assign(document.createElement("div"), { className: "cell ghost" });
  ghost.append(icon?.cloneNode(true) ?? "");
  followDrag(start, {
    onMove({ x, y }) {
      if (!ghost.isConnected) document.body.append(ghost);
      ghost.style.transform = `translate(${start.clientX + x}px, ${start.clientY + y}px)`;
      steps.onMove?.();
    },
    onDrop: ({ x, y }) => steps.onDrop(document.elementFromPoint(start.clientX + x, start.clientY + y)),
    onEnd() {
      ghost.remove();
      steps.onEnd?.();
    },
  });
}
