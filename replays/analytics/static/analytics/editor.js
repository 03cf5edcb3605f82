/** The console's query box. What was typed outlasts a reload, an example and a shared address. */

const KEY = "piles-console";

export class Editor {
  /**
   * @param {HTMLTextAreaElement} box
   * @param {HTMLButtonElement} restoreButton shown while a query is set aside
   * @param {string[]} offered the page's own queries, which need no keeping
   */
  constructor(box, restoreButton, offered) {
    this.box = box;
    this.restoreButton = restoreButton;
    this.offered = new Set(["", box.defaultValue, ...offered]);
    const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    /** @type {string[]} the queries that were replaced, latest last */
    this.setAside = saved.setAside ?? [];
    box.value = saved.text ?? box.value;
    box.addEventListener("input", () => this.save());
    this.save();
  }

  /** @param {string} query */
  replace(query) {
    this.setAside = [...this.setAside, ...this.typed()].filter((each) => each !== query);
    this.box.value = query;
    this.save();
  }

  /** Brings back the latest query that was set aside. Repeating it goes round them all. */
  restore() {
    const query = this.setAside.pop() ?? "";
    this.setAside.unshift(...this.typed());
    this.box.value = query;
    this.save();
  }

  /** @returns {string[]} the text in the box, if it is worth keeping */
  typed() {
    return this.offered.has(this.box.value.trim()) ? [] : [this.box.value];
  }

  save() {
    this.restoreButton.hidden = !this.setAside.length;
    sessionStorage.setItem(KEY, JSON.stringify({ text: this.box.value, setAside: this.setAside }));
  }
}
