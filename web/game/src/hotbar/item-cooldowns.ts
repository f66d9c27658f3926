import type { Session, WorldInfo } from "@overworld/sdk";

/** When each item can be used again. The server sends no event for it, so this follows the answers to uses. */
export class ItemCooldowns {
  /** The items of the uses that have no answer yet, by request. */
  readonly #asked = new Map<number, string>();
  /** By cooldown group, in the time of `performance.now()`. */
  readonly #running = new Map<string, { readyAt: number; ms: number }>();

  constructor(
    session: Session,
    private readonly world: WorldInfo,
  ) {
    session.on("welcome", () => this.#asked.clear());
    session.on("sent", ({ number, request }) => {
      const kind = request.case === "items" ? request.value.kind : undefined;
      if (kind?.case === "use") this.#asked.set(number, kind.value.item ?? "");
    });
    session.on("items", ({ kind }) => kind.case === "receipt" && this.#answered(kind.value.request));
    session.on("refusal", ({ request, retryAfterMs }) => this.#answered(request, retryAfterMs));
  }

  /** How long an item still waits, and what share of its cooldown that is. */
  of(item: string): { leftMs: number; share: number } {
    const { readyAt = 0, ms = 1 } = this.#running.get(this.#groupOf(item)) ?? {};
    const leftMs = Math.max(0, Math.round(readyAt - performance.now()));
    return { leftMs, share: leftMs / ms };
  }

  #answered(request: number, retryAfterMs?: number): void {
    const item = this.#asked.get(request);
    if (item === undefined) return;
    this.#asked.delete(request);
    const whole = this.world.items[item]?.cooldown_ms ?? 0;
    const left = retryAfterMs ?? whole;
    if (left > 0)
      this.#running.set(this.#groupOf(item), {
        readyAt: performance.now() + left,
        ms: Math.max(left, whole),
      });
  }

  #groupOf(item: string): string {
    return this.world.items[item]?.cooldown_group ?? item;
  }
}
