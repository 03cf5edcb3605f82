import { Player } from './player.js';

/**
 * Follows each action at one table until every player has seen it.
 *
 * A client's `connect(url, size, table)` returns one `{ view, send(action) -> id, close() }` for
 * each seat, with `view` as in the protocol, and reports back through seen, refused and fault.
 * It has a `start(connections)` if a full table does not start by itself.
 */
export class Table {
  players = [];

  #connections = [];
  #lastSeen; // [observer][actor] -> id
  #tally;

  constructor(tally) {
    this.#tally = tally;
  }

  async open(client, url, size) {
    this.#connections = await client.connect(url, size, this);
    this.players = this.#connections.map((connection) => new Player(connection));
    this.#lastSeen = this.players.map(() => Array(size).fill(0));
  }

  start(client) {
    client.start?.(this.#connections);
  }

  get playing() {
    return this.#connections.every(({ view }) => view?.phase === 'playing');
  }

  get done() {
    return this.players.every((player) => player.done);
  }

  seen(observer, actor, id) {
    const player = this.players[actor];
    const action = player.inFlight.get(id);
    if (!action || id <= this.#lastSeen[observer][actor]) return this.fault('repeated');

    this.#lastSeen[observer][actor] = id;
    if (++action.seenBy === this.players.length) {
      player.inFlight.delete(id);
      this.#tally.answered(action.start);
    }
    if (observer === actor) player.proceed();
  }

  refused(actor, id) {
    const player = this.players[actor];
    const action = player.inFlight.get(id);
    if (!action) return this.fault('repeated');

    player.inFlight.delete(id);
    this.#tally.answered(action.start, { refused: true });
    player.proceed();
  }

  fault(kind) {
    this.#tally.fault(kind);
  }

  /** Once play has stopped: nothing is outstanding, views agree, and no card is lost or doubled. */
  audit() {
    for (const { start } of this.players.flatMap((player) => [...player.inFlight.values()])) {
      this.#tally.unanswered(start);
      this.fault('lost');
    }
    if (!this.done) return;

    const views = this.#connections.map(({ view }) => view);
    const centres = views.map(({ centre }) => centre.filter(Boolean).sort());
    if (centres.some((centre) => `${centre}` !== `${centres[0]}`)) this.fault('views_differ');

    const hands = views.map(({ hand }) => hand ?? []).filter((hand) => hand.length);
    const cards = [centres[0], ...hands].flat();
    const expected = 4 * (1 + hands.length);
    if (cards.length !== expected || new Set(cards).size !== expected) this.fault('wrong_cards');
  }

  close() {
    for (const connection of this.#connections) connection.close();
  }
}
