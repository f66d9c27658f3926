import { equals } from "@bufbuild/protobuf";
import { Body } from "./body.ts";
import type { Rect } from "./geom/index.ts";
import { type MotionRecord, readMotion } from "./motion.ts";
import { type Sighting, StatusSchema } from "./wire/body_pb.ts";
import type { Event, Frame, Welcome } from "./wire/play_pb.ts";

/** What a client knows of the bodies round it. */
export class Picture {
  readonly bodies = new Map<number, Body>();
  /** The tick of the last frame. */
  tick = 0;
  /** The last Move that has taken effect. */
  ack = 0;
  /** How fast the own body walks now. */
  speed: number;

  constructor(readonly welcome: Welcome) {
    this.speed = welcome.speed;
  }

  /** The client's own body, once it is placed. */
  get self(): Body | undefined {
    return this.bodies.get(this.welcome.body);
  }

  /** What blocks the way besides the map: closed doors. */
  solids(): Rect[] {
    return [...this.bodies.values()]
      .filter((body) => body.status?.solid)
      .map((body) => body.bounds(this.tick));
  }

  /**
   * Brings the picture up to a frame that arrived while `viewTick` was shown. Throws if it is garbled.
   * Returns its events, less those that only repeat a status or a look.
   */
  apply(frame: Frame, viewTick: number): Event[] {
    this.tick = frame.tick;
    this.ack = frame.ack || this.ack;
    for (const record of readMotion(frame.motion, frame.tick)) {
      const body = this.bodies.get(record.body);
      if (record.velocity === "gone") this.bodies.delete(record.body);
      else if (body) body.turn(record, viewTick);
      else this.#sight(record, frame.sightings);
    }
    const news: Event[] = [];
    for (const event of frame.events) {
      if (this.#repeats(event)) continue;
      this.#revise(event);
      news.push(event);
    }
    return news;
  }

  #sight(record: MotionRecord, sightings: Sighting[]): void {
    const who = sightings.findLast((sighting) => sighting.body === record.body);
    if (!who || !record.at) throw new Error(`body ${record.body} was never sighted`);
    this.bodies.set(record.body, new Body(who, this.welcome, record, record.at));
  }

  #repeats({ kind }: Event): boolean {
    if (kind.case === "look") return this.bodies.get(kind.value.body)?.look.join() === kind.value.look.join();
    if (kind.case !== "status") return false;
    const known = this.bodies.get(kind.value.body)?.status;
    return !!known && !!kind.value.status && equals(StatusSchema, known, kind.value.status);
  }

  #revise({ kind }: Event): void {
    if (kind.case === "speed") this.speed = kind.value.speed;
    if (kind.case !== "status" && kind.case !== "look") return;
    const body = this.bodies.get(kind.value.body);
    if (!body) return;
    if (kind.case === "status") body.status = kind.value.status;
    else body.look = kind.value.look;
  }
}
