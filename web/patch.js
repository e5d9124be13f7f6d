/**
 * Applies a change in the form that src/serve/patch.rs describes. What it leaves alone stays the
 * same object, so that whatever was drawn from that can be kept.
 * @template T
 * @param {T} old
 * @param {unknown} patch
 * @returns {T}
 */
export function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  const changes = /** @type {Record<string, unknown>} */ (patch);
  if (Array.isArray(old)) {
    const kept = old.slice(Number(changes.skip ?? 0));
    const item = (/** @type {unknown} */ _, /** @type {number} */ at) =>
      at in changes ? patched(kept[at], changes[at]) : kept[at];
    return /** @type {T} */ (Array.from({ length: Number(changes.length ?? kept.length) }, item));
  }
  const members = /** @type {Record<string, unknown>} */ ({ ...old });
  for (const [key, change] of Object.entries(changes)) {
    members[key] = patched(members[key], change);
    if (members[key] === undefined) delete members[key];
  }
  return /** @type {T} */ (members);
}
