/** The texts, numbers and booleans in a value, at any depth. */
export function leavesOf(value: unknown, leaves: unknown[] = []): unknown[] {
  if (typeof value !== 'object') leaves.push(value);
  else for (const key in value) leavesOf((value as Record<string, unknown>)[key], leaves);
  return leaves;
}
