import { assetUrl } from "../textures.ts";
import { vorbisSeconds } from "./ogg.ts";
import { decodeVorbis } from "./vorbis.ts";

/** Sounds are decoded at this rate. */
const sampleRate = 44_100;

/** Chromium keeps the padding of an Ogg file's last block, which would click in a loop. */
function cutTo(seconds: number | undefined, sound: AudioBuffer): AudioBuffer {
  const length = Math.round((seconds ?? Infinity) * sampleRate);
  if (length >= sound.length) return sound;
  const { numberOfChannels } = sound;
  const cut = new AudioBuffer({ length, numberOfChannels, sampleRate });
  for (let i = 0; i < numberOfChannels; i++) cut.copyToChannel(sound.getChannelData(i), i);
  return cut;
}

async function decode(file: ArrayBuffer): Promise<AudioBuffer> {
  const seconds = vorbisSeconds(file);
  try {
    // Unlike a playing context, an offline one may be made before the player's first gesture.
    // It gets a copy, because it empties the buffer even when it fails.
    return cutTo(seconds, await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(file.slice(0)));
  } catch (error) {
    if (seconds === undefined) throw error;
    return decodeVorbis(file); // Safari before 18.4 has no decoder for it.
  }
}

async function fetchSound(url: string): Promise<AudioBuffer | undefined> {
  try {
    return await decode(await (await fetch(url)).arrayBuffer());
  } catch {
    return undefined; // A lost file, or a format that this browser lacks, is no reason to stop the game.
  }
}

/** The decoded sounds that are in use, by URL. */
export class SoundCache {
  #sounds = new Map<string, Promise<AudioBuffer | undefined>>();
  readonly #ready = new Map<string, AudioBuffer>();

  /** Loads these sounds and evicts all others. Returns a promise for each. */
  loadOnly(paths: readonly string[]): Promise<unknown>[] {
    this.#sounds = new Map(paths.map(assetUrl).map((url) => [url, this.#sounds.get(url) ?? this.#load(url)]));
    for (const url of this.#ready.keys()) if (!this.#sounds.has(url)) this.#ready.delete(url);
    return [...this.#sounds.values()];
  }

  /** Resolves to undefined for a sound that was not loaded or cannot be played. */
  async get(path: string): Promise<AudioBuffer | undefined> {
    return this.#sounds.get(assetUrl(path));
  }

  /** The sound, if it has finished loading. */
  ready(path: string): AudioBuffer | undefined {
    return this.#ready.get(assetUrl(path));
  }

  async #load(url: string): Promise<AudioBuffer | undefined> {
    const sound = await fetchSound(url);
    // A failure may have been the network's, so the next zone tries again.
    if (!sound) this.#sounds.delete(url);
    else if (this.#sounds.has(url)) this.#ready.set(url, sound);
    return sound;
  }
}
