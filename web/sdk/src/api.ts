import { routeUrl } from "./address.ts";
import { eventStream, waitInLine } from "./line.ts";
import type { MapOverview, ZoneMap } from "./map.ts";
import { Watched } from "./watched.ts";
import type { WorldInfo } from "./world.ts";

export interface Character {
  id: number;
  name: string;
  class: string;
  appearance: string[];
  zone: string;
}

export type NewCharacter = Pick<Character, "name"> & Partial<Omit<Character, "id">>;

export interface Account {
  name: string;
  guest: boolean;
  characters: Character[];
  /** False for a guest, and for an account that has only the provider. */
  password: boolean;
  /** Whether the account is linked to the server's OpenID Connect provider. */
  linked: boolean;
  /** How many unused recovery codes the account has. */
  recovery_codes: number;
}

/** A sign-in that has been started with the server's OpenID Connect provider. */
export interface SignIn {
  /** The provider's page, to open in a window. */
  url: string;
  /** The provider returns this with the authorisation code. */
  state: string;
  /** A secret that `finishSignIn` must send with the code. */
  ticket: string;
}

/** The server refused a request. `message` is for players, `code` for programs. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/**
 * A request fails after this long, so that the player does not wait for ever on a dead connection. Each word of
 * its place in line starts the time again.
 */
const requestTimeoutMs = 60_000;
/** A shorter timeout for a cluster node's response headers, used while there is another node to try. */
const nodeTimeoutMs = 5000;
/** The status with which a node says that it serves no accounts. */
const misdirected = 421;

/** Aborts a request after a time. The returned function starts that time again. */
function abortAfter(ms: number, request: AbortController): () => void {
  let latest: AbortSignal;
  const restart = () => {
    // Unlike setTimeout, this does not keep Node.js running.
    const signal = AbortSignal.timeout(ms);
    latest = signal;
    signal.addEventListener("abort", () => signal === latest && request.abort(signal.reason));
  };
  restart();
  return restart;
}

/** The client for a server's HTTP routes: accounts, characters, the world's description and its maps. */
export class Api {
  /** The base URLs of a cluster's nodes, which a Session keeps current. A server that runs alone has none. */
  nodes: string[] = [];
  /**
   * The player's languages, best first, such as "de-AT,en". The world, maps, refusals and new sessions come in
   * the closest that the world has. If it is empty, they come as they were written.
   */
  language = "";
  /**
   * While many log in, a request that sends a password waits in line. This is its place, counted from 1, or 0 if
   * no request waits.
   */
  readonly place = new Watched(0);
  #activeNode: string | undefined;
  readonly #inLine = new Set<AbortController>();

  /** @param url The server's address, such as "http://127.0.0.1:7777" or "https://example.com/game". */
  constructor(
    readonly url: string,
    public token = "",
  ) {}

  /** Where requests go first: `url`, or in a cluster the node that last responded. */
  get base(): string {
    return this.#activeNode ?? this.url;
  }

  /** Gives up the requests that wait in line. They fail with an `AbortError`. */
  leaveLine(): void {
    for (const request of this.#inLine) request.abort();
  }

  async guest(): Promise<void> {
    await this.#signIn("/api/guest");
  }

  /** Makes an account. A guest keeps its characters. */
  async register(name: string, password: string): Promise<void> {
    await this.#signIn("/api/register", { name, password });
  }

  async login(name: string, password: string): Promise<void> {
    await this.#signIn("/api/login", { name, password });
  }

  /** Sets a new password with a recovery code, and ends the account's other logins. */
  async recover(name: string, code: string, password: string): Promise<void> {
    await this.#signIn("/api/recover", { name, code, new_password: password });
  }

  /** The name of the server's OpenID Connect provider, or "" if it has none. */
  async provider(): Promise<string> {
    return (await this.json<{ name?: string }>("GET", "/api/oidc")).name ?? "";
  }

  /** With `link`, the identity is linked to the current account. A guest gives an empty password. */
  beginSignIn(link?: { password: string }): Promise<SignIn> {
    return this.json("POST", "/api/oidc/start", { link: link !== undefined, ...link });
  }

  /** The origin of the page that began a sign-in, or "" if a program did. */
  async signInOrigin(state: string): Promise<string> {
    return (await this.json<{ origin: string }>("GET", `/api/oidc/origin?state=${encodeURIComponent(state)}`))
      .origin;
  }

  async finishSignIn({ ticket }: SignIn, code: string): Promise<void> {
    await this.#signIn("/api/oidc/finish", { ticket, code });
  }

  /** Ends this login, its sessions, and the token that the account had as a guest. */
  async logout(): Promise<void> {
    await this.#call("POST", "/api/logout");
    this.token = "";
  }

  account(): Promise<Account> {
    return this.json("GET", "/api/account");
  }

  createCharacter(character: NewCharacter): Promise<Character> {
    return this.json("POST", "/api/characters", character);
  }

  /** Destroys a character and its items. A guest gives no password. */
  async deleteCharacter(id: number, password = ""): Promise<void> {
    await this.json("POST", "/api/characters/delete", { id, password });
  }

  /** Moves a guest's characters and warehouse to this account. After a refusal the guest still has all. */
  async adoptGuest(guestToken: string): Promise<void> {
    await this.json("POST", "/api/account/adopt", { guest_token: guestToken });
  }

  world(): Promise<WorldInfo> {
    return this.json("GET", "/api/world");
  }

  map(name: string): Promise<ZoneMap> {
    return this.json("GET", `/api/maps/${encodeURIComponent(name)}`);
  }

  /** Like `map`, but a large map comes as an outline, which has `parts`. */
  outline(name: string): Promise<ZoneMap> {
    return this.json("GET", `/api/maps/${encodeURIComponent(name)}?parts=1`);
  }

  /** Enough of a map of any size to draw all of it small. */
  overview(name: string): Promise<MapOverview> {
    return this.json("GET", `/api/maps/${encodeURIComponent(name)}/overview`);
  }

  /** Ends the account's other logins, and voids its recovery codes. */
  async changePassword(password: string, next: string): Promise<void> {
    await this.json("POST", "/api/account/password", { password, new_password: next });
  }

  /** Replaces the account's recovery codes. The server cannot show them again. */
  async makeRecoveryCodes(password: string): Promise<string[]> {
    return (await this.json<{ codes: string[] }>("POST", "/api/account/recovery-codes", { password })).codes;
  }

  /** Unlinks the provider from an account that has a password. */
  async unlink(password: string): Promise<void> {
    await this.json("POST", "/api/account/unlink", { password });
  }

  /** All that the server keeps of the account. A guest gives no password. */
  exportAccount(password = ""): Promise<unknown> {
    return this.json("POST", "/api/account/export", { password });
  }

  async deleteAccount(password = ""): Promise<void> {
    await this.json("POST", "/api/account/delete", { password });
    this.token = "";
  }

  /** Reports a character to the admins. `reporter` is a character of this account. */
  async report(reporter: string, accused: string, reason: string): Promise<void> {
    await this.json("POST", "/api/reports", { reporter, accused, reason });
  }

  /** Runs an admin's command, such as "mute Ana 10m", and returns the answer. */
  async command(line: string, via: "console" | "chat" = "console"): Promise<string> {
    return (await this.json<{ reply: string }>("POST", "/api/admin/commands", { line, via })).reply;
  }

  async #signIn(path: string, body?: object): Promise<void> {
    this.token = (await this.json<{ token: string }>("POST", path, body)).token;
  }

  /** Calls any route. */
  async json<T>(method: string, path: string, body?: object): Promise<T> {
    return (await (await this.#call(method, path, body)).json()) as T;
  }

  /** Fails over to a cluster's other nodes, but only when a retry cannot apply the request twice. */
  async #fetch(path: string, request: RequestInit): Promise<Response> {
    const [last = this.url, ...earlier] = [...new Set([this.base, this.url, ...this.nodes])].reverse();
    const repeatable = request.method === "GET";
    for (const base of earlier.reverse()) {
      try {
        const response = await this.#fetchFrom(
          base,
          path,
          request,
          repeatable ? nodeTimeoutMs : requestTimeoutMs,
        );
        if (response.status !== misdirected) return response;
      } catch (error) {
        if (!repeatable) throw error;
      }
    }
    return this.#fetchFrom(last, path, request, requestTimeoutMs);
  }

  async #fetchFrom(base: string, path: string, request: RequestInit, withinMs: number): Promise<Response> {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), withinMs);
    // This timeout covers the body too. Safari before 17.4 has no AbortSignal.any to combine the two.
    const restartTimeout = abortAfter(requestTimeoutMs, timeout);
    try {
      const url = routeUrl(base, path);
      if (this.language) url.searchParams.set("language", this.language);
      const response = await fetch(url, { ...request, signal: timeout.signal });
      if (response.status !== misdirected) this.#activeNode = base;
      if (!response.body || !response.headers.get("Content-Type")?.startsWith(eventStream)) return response;
      clearTimeout(timer);
      this.#inLine.add(timeout);
      return await waitInLine(response.body, (place) => {
        restartTimeout();
        this.place.value = place;
      });
    } finally {
      clearTimeout(timer);
      if (this.#inLine.delete(timeout) && this.#inLine.size === 0) this.place.value = 0;
    }
  }

  async #call(method: string, path: string, body?: object): Promise<Response> {
    const headers = new Headers(body && { "Content-Type": "application/json" });
    if (method === "POST") headers.set("Accept", `application/json, ${eventStream}`);
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    const response = await this.#fetch(path, { method, headers, body: JSON.stringify(body) });
    if (response.ok) return response;
    // A proxy's error page is not our JSON.
    const refusal = (await response.json().catch(() => ({}))) as { error?: string; message?: string };
    throw new ApiError(
      response.status,
      refusal.error ?? "http",
      refusal.message ?? `HTTP ${response.status}`,
    );
  }
}
