const CHANGED = "$changed";

/** Apply Python's changes to a snapshot. Parts that have not changed stay the very same objects. */
export function withChanges(old: unknown, changes: unknown): unknown {
  if (typeof changes !== "object" || changes === null || !(CHANGED in changes)) return changes;
  const fields = { ...(old as Record<string, unknown>) };
  for (const [name, value] of Object.entries(changes)) {
    if (name !== CHANGED) fields[name] = withChanges(fields[name], value);
  }
  return fields;
}
