import { Watched } from "@overworld/sdk";
import type { IconName } from "./icons.tsx";

export interface WindowSpec<View> {
  id: string;
  title: string;
  /** The KeyboardEvent.code that toggles it. A window with a key or an icon also gets a button. */
  key?: string | undefined;
  /** The key goes to a world's own window or menu, if one asks for it. */
  yieldsKey?: boolean;
  icon?: IconName;
  /** It may be as wide as the screen allows. */
  wide?: boolean;
  View: View;
  onClose?(): void;
}

/** The windows that features have registered, and which of them are open. `View` is their component type. */
export class Windows<View> {
  readonly all: WindowSpec<View>[] = [];
  /** In the order of their opening. */
  readonly opened = new Watched<WindowSpec<View>[]>([]);
  /** The ids of the open windows, from the back to the front. */
  readonly stacked = new Watched<string[]>([]);

  /**
   * Registers a window. It replaces one with the same id, but keeps that one's `key` and `onClose` as
   * defaults.
   */
  add(spec: WindowSpec<View>): void {
    if (spec.key && !spec.yieldsKey) this.releaseKey(spec.key);
    const old = this.all.find(({ id }) => id === spec.id);
    if (old) Object.assign(old, spec);
    else this.all.push(spec);
    this.opened.value = [...this.opened.value]; // Renders again, so that a window added late gets its button.
  }

  /** Takes a key from the window that has it, if that window yields it. */
  releaseKey(code: string): void {
    for (const spec of this.all) if (spec.yieldsKey && spec.key === code) spec.key = undefined;
  }

  isOpen(id: string): boolean {
    return this.opened.value.some((spec) => spec.id === id);
  }

  open(id: string): void {
    if (this.isOpen(id)) return;
    this.opened.value = [...this.opened.value, ...this.all.filter((spec) => spec.id === id)];
    this.raise(id);
  }

  /** Brings an open window to the front. */
  raise(id: string): void {
    const stacked = this.stacked.value;
    if (this.isOpen(id) && stacked.at(-1) !== id)
      this.stacked.value = [...stacked.filter((other) => other !== id), id];
  }

  get front(): WindowSpec<View> | undefined {
    return this.opened.value.find(({ id }) => id === this.stacked.value.at(-1));
  }

  close(id: string): void {
    const closing = this.opened.value.find((spec) => spec.id === id);
    this.opened.value = this.opened.value.filter((spec) => spec !== closing);
    if (closing) this.stacked.value = this.stacked.value.filter((other) => other !== id);
    closing?.onClose?.();
  }

  toggle(id: string): void {
    if (this.isOpen(id)) this.close(id);
    else this.open(id);
  }
}
