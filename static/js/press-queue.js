// The presses that the site has not yet accepted, in order.
//
// They live in the browser's storage, so a reload or a closed tab loses none. `seen` is how many
// actions the contest had before the first. Each has a key, by which the site knows a retry.

const newKey = () => crypto.getRandomValues(new Uint32Array(2)).reduce((key, part) => key + part.toString(36), "");

export class PressQueue {
  constructor(name) {
    this.name = name;
  }

  // Read afresh each time, since another tab may share it.
  read() {
    return JSON.parse(localStorage.getItem(this.name)) ?? { seen: 0, presses: [] };
  }

  change(edit) {
    const queue = this.read();
    edit(queue);
    if (queue.presses.length) localStorage.setItem(this.name, JSON.stringify(queue));
    else localStorage.removeItem(this.name);
  }

  add(text, seen) {
    this.change((queue) => {
      if (!queue.presses.length) queue.seen = seen;
      queue.presses.push({ key: newKey(), text });
    });
  }

  replaceFirst(text) {
    this.change(({ presses }) => presses.length && (presses[0] = { key: newKey(), text }));
  }

  // Once a press has been sent, only the site can say whether it counted.
  toSend(most) {
    this.change(({ presses }) => presses.slice(0, most).forEach((press) => (press.sent = true)));
    return this.read().presses.slice(0, most);
  }

  // Drops those that the site has accepted. With `isSure`, it has looked at the rest and left them.
  settle(accepted, isSure) {
    this.change((queue) => {
      while (accepted.includes(queue.presses[0]?.key)) {
        queue.presses.shift();
        queue.seen++;
      }
      if (isSure) for (const press of queue.presses) press.sent = false;
    });
  }

  // Differs whenever the first press, or the place that it expects, does.
  get front() {
    const { seen, presses } = this.read();
    return presses.length ? `${seen} ${presses[0].key}` : "";
  }
}
