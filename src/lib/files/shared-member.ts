import { frozen } from '../frozen.js';
import { collecting, isMap } from '../input/validate.js';
import { type Line, parseLine } from './jsonl.js';

/** Parses lines that repeat a large list under one key. Those that have the same get one frozen copy, which is parsed once. */
export class SharedMember {
  readonly #key: string;
  #last: { bytes: Buffer; list: unknown[] } | undefined;

  constructor(key: string) {
    this.#key = key;
  }

  parse(line: Pick<Line, 'file' | 'number' | 'bytes'>): unknown {
    const [key, last] = [this.#key, this.#last];
    const start = last ? line.bytes.indexOf(last.bytes) : -1;
    if (start >= 0) {
      const bytes = Buffer.concat([
        line.bytes.subarray(0, start),
        Buffer.from(`"${key}":0`),
        line.bytes.subarray(start + last!.bytes.length),
      ]);
      const value = collecting([], () => parseLine({ ...line, bytes }));
      // The same bytes may also stand deeper in the line.
      if (isMap(value) && value[key] === 0) return Object.assign(value, { [key]: last!.list });
    }
    return parseLine(line);
  }

  /** Takes note of a list that has been found sound, and freezes it. */
  share(list: unknown[]): void {
    this.#last = { bytes: Buffer.from(`"${this.#key}":${JSON.stringify(list)}`), list: frozen(list) };
  }
}
