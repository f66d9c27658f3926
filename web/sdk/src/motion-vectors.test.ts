import { readFileSync } from "node:fs";
import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { Picture } from "./picture.ts";
import { FrameSchema, WelcomeSchema } from "./wire/play_pb.ts";

interface VectorFrame {
  tick: number;
  sightings?: { body: number; speed: number }[];
  motion: string;
  bodies?: { body: number; x: number; y: number; facing: number }[];
  malformed?: boolean;
}

const file = new URL("../../../proto/vectors/motion.json", import.meta.url);
const vectors: { speed: number; cases: { name: string; frames: VectorFrame[] }[] } = JSON.parse(
  readFileSync(file, "utf8"),
);

test.each(vectors.cases)("the shared motion vector $name", ({ frames }) => {
  const picture = new Picture(create(WelcomeSchema, { speed: vectors.speed }));
  for (const { tick, sightings, motion, bodies, malformed } of frames) {
    const list = Buffer.from(motion.replaceAll(" ", ""), "hex");
    const apply = () => picture.apply(create(FrameSchema, { tick, sightings, motion: list }), tick);
    if (malformed) {
      expect(apply).toThrow();
      continue;
    }
    apply();
    const seen = [...picture.bodies.values()].sort((a, b) => a.id - b.id);
    expect(seen.map((body) => ({ body: body.id, ...body.at(tick), facing: body.facing }))).toEqual(bodies);
  }
});
