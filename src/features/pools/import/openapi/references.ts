import { dirname, resolve, sep } from 'node:path';
import { realPath } from '../../../../lib/files/real-path.js';
import { readYaml } from '../../../../lib/input/document.js';
import { collecting, isMap } from '../../../../lib/input/validate.js';
import { valueAt } from '../../../../lib/leaves.js';
import { entryOf } from '../../../../lib/maps.js';

const MOST_HOPS = 20;

/** A part of an OpenAPI description, with the file that its references start from. */
export interface Part {
  value: Record<string, unknown>;
  file: string;
}

/** Follows `$ref` within a description and the files of its folder. It fetches nothing. */
export class References {
  /** Those that lead nowhere. */
  readonly broken = new Set<string>();
  readonly #folder: string;
  readonly #documents: Map<string, unknown>;

  constructor({ value, file }: Part) {
    this.#folder = dirname(realPath(file)) + sep;
    this.#documents = new Map([[file, value]]);
  }

  /** What `value` stands for. Keys beside a `$ref` win over its target's. */
  follow(value: unknown, file: string, hops = 0): Part {
    if (!isMap(value)) return { value: {}, file };
    const { $ref, ...own } = value;
    if (typeof $ref !== 'string') return { value, file };
    const [path = '', pointer = ''] = $ref.split('#');
    const other = path === '' ? file : resolve(dirname(file), path);
    const keys = pointer
      .split('/')
      .slice(1)
      .map((key) =>
        key
          .replace(/(?:%[0-7][\da-f])+/gi, decodeURIComponent)
          .replaceAll('~1', '/')
          .replaceAll('~0', '~'),
      );
    const found = valueAt(this.#document(other), keys);
    if (!isMap(found) || hops === MOST_HOPS) this.broken.add($ref);
    const target = this.follow(hops < MOST_HOPS && found, other, hops + 1);
    return Object.keys(own).length === 0 ? target : { value: { ...target.value, ...own }, file: target.file };
  }

  #document(file: string): unknown {
    return entryOf(
      this.#documents,
      file,
      () => (realPath(file).startsWith(this.#folder) && collecting([], () => readYaml(file).value)) || null,
    );
  }
}
