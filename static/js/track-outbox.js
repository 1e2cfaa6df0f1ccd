// Points wait here, one storage key each, until the server has acknowledged them.

export class Outbox {
  constructor(name) {
    this.prefix = `${name}:point:`;
    this.unstored = new Map(); // For when the browser's storage is full.
  }

  add(point) {
    const key = this.prefix + point.time;
    try {
      localStorage.setItem(key, JSON.stringify(point));
    } catch {
      this.unstored.set(key, point);
    }
  }

  keys() {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    return [...stored, ...this.unstored.keys()].sort();
  }

  read(keys) {
    return keys.map((key) => this.unstored.get(key) ?? JSON.parse(localStorage.getItem(key)));
  }

  remove(keys) {
    for (const key of keys) {
      localStorage.removeItem(key);
      this.unstored.delete(key);
    }
  }
}
