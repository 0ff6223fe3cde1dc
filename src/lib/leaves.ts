/** The texts, numbers and booleans in a value, at any depth. */
export function leavesOf(value: unknown, leaves: unknown[] = []): unknown[] {
  if (typeof value !== 'object') leaves.push(value);
  else for (const key in value) leavesOf((value as Record<string, unknown>)[key], leaves);
  return leaves;
}

/** What lies at that path inside a value, if anything. */
export const valueAt = (value: unknown, path: readonly string[]): unknown =>
  path.reduce((part, key) => (part as Record<string, unknown> | undefined)?.[key], value);
