import { entryOf } from './maps.js';

/** Freezes a value at every depth. */
export function frozen<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null) for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}

const texts = new WeakMap<object, string>();

/** JSON.stringify, done only once for a value that `frozen` has been given. */
export function jsonOf(value: unknown): string {
  const isShared = typeof value === 'object' && value !== null && Object.isFrozen(value);
  return isShared ? entryOf(texts, value, JSON.stringify) : JSON.stringify(value);
}
