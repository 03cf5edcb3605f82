/** The table's socket, which mends itself. */

const SILENCE_MS = 15_000;
const UNANSWERED_MS = 5_000;
const FINAL_ERRORS = ["replaced", "signed_out", "no_such_game", "game_damaged", "no_such_party", "party_damaged", "people_only", "removed_from_party", "not_played_yet"];

export class Link {
  /** @type {"connecting" | "open" | "lost" | "ended"} open from the snapshot on */
  state = "connecting";
  /** Whether the server is waiting for one of its own services. */
  waiting = false;
  /** Why the server turned the socket away for now, if it did. */
  excuse = "";
  /** @type {{code: string, message: string, reason?: string} | null} */ finalError = null;

  /** @type {WebSocket | null} */ #socket = null;
  /** @type {AbortController | null} */ #probe = null;
  #failures = 0;
  #timer = 0;
  #expectsAnswer = false;
  #url;
  #onFrame;

  /** @param {string} path @param {(messages: any[]) => void} onFrame also told of a new state */
  constructor(path, onFrame) {
    this.#url = `${location.origin.replace("http", "ws")}${path}`;
    this.#onFrame = onFrame;
    const hurry = () => this.state === "lost" && !document.hidden && this.#retry();
    addEventListener("online", hurry);
    addEventListener("offline", () => this.state === "open" && this.#lose());
    document.addEventListener("visibilitychange", hurry);
  }

  /** Also the way to take up a new seat, since a socket's seat is fixed when it connects. */
  connect() {
    this.#drop();
    if (this.state !== "lost") this.state = "connecting";
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#lose();
    this.#loseIn(UNANSWERED_MS * 2);
  }

  /** @param {object} action */
  send(action) {
    this.#write(action);
    if (!this.#expectsAnswer && !this.waiting) this.#loseIn(UNANSWERED_MS);
    this.#expectsAnswer = true;
  }

  /** A socket that is closing takes nothing more. @param {object} message */
  #write(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {any[]} messages */
  #receive(messages) {
    this.#expectsAnswer = false;
    this.#loseIn(SILENCE_MS);
    for (const message of messages) {
      if (message.type === "ping") {
        this.#write({ type: "pong", n: message.n });
      } else if (message.type === "waiting") {
        this.waiting = message.waiting;
      } else if (message.type === "snapshot") {
        if (this.state !== "open") this.waiting = false;
        this.state = "open";
        this.excuse = "";
        this.#failures = 0;
      } else if (message.type === "error" && message.code === "too_many_sockets") {
        this.excuse = message.message;
      } else if (message.type === "error" && FINAL_ERRORS.includes(message.code)) {
        this.#drop();
        this.state = "ended";
        this.finalError = message;
      }
    }
    this.#onFrame(messages);
  }

  /** Tries again soon at first, and at random, so that a crowd does not return all at once. */
  #lose() {
    this.#drop();
    this.state = "lost";
    const longest = this.#failures < 60 ? 2_000 : 10_000;
    const delay = Math.min(200 * 2 ** this.#failures++, longest) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#retry(), delay);
    this.#onFrame([]);
  }

  /**
   * Firefox holds back each new socket for longer after every one that failed, up to a minute.
   * So after the first try, no socket is opened until the server has answered a plain request.
   */
  async #retry() {
    if (this.#failures <= 1) return this.connect();
    this.#drop();
    this.#probe = new AbortController();
    const { signal } = this.#probe;
    this.#loseIn(UNANSWERED_MS);
    const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    this.#probe = null;
    // A proxy answers 502 or the like for a server that is down. After an upgrade, 404 is possible.
    if (answer && answer.status < 500) this.connect();
    else this.#lose();
  }

  /** @param {number} ms */
  #loseIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), ms);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#probe?.abort();
    this.#probe = null;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
