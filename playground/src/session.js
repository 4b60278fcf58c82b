// Python runs in a worker, so that the page stays alive and a long run can be ended.

export class Session {
  #worker = null;
  #isBusy = false;
  #next = null;

  /** `listener` has `progress`, `result`, `done` and `failed`. */
  constructor(listener) {
    this.listener = listener;
  }

  /** Only the latest state that waits is ever run, and only its results are shown. */
  run(state) {
    this.#next = state;
    if (!this.#isBusy) this.#send();
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = this.#next = null;
    this.#isBusy = false;
  }

  #send() {
    if (!this.#worker) {
      this.#worker = new Worker("worker.js", { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = () => this.#receive({ kind: "failed", text: "Python did not start" });
    }
    this.#worker.postMessage(this.#next);
    this.#next = null;
    this.#isBusy = true;
  }

  #receive(message) {
    if (message.kind === "failed") this.stop();
    if (message.kind === "done") this.#isBusy = false;
    if (!this.#next || message.kind === "progress") this.listener[message.kind](message);
    else if (!this.#isBusy) this.#send();
  }
}
