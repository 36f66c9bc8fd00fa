/** What happened to a name or a file, as the clause under which its broken lines are listed. */
import { displayPath, type View } from "../live/view.ts";
import type { Comparison } from "./comparison.ts";
import type { Loss } from "./losses.ts";
import { isRenamed } from "./removals.ts";

export function describeFileChange(view: View, { gone }: Comparison, path: string): string {
  if (!gone.has(path)) return `${displayPath(view, path)} can no longer be imported`;
  const destination = gone.get(path);
  return `${displayPath(view, path)} ${destination ? `has moved to ${displayPath(view, destination)}` : "is deleted"}`;
}

export function describeNameChange(view: View, comparison: Comparison, { name, path, removal }: Loss): string {
  if (removal) {
    const { definition, successor } = removal;
    if (!successor) return `${definition.qualifiedName} is gone`;
    const change = isRenamed(removal)
      ? `is now ${successor.name}`
      : `has moved to ${displayPath(view, successor.path)}`;
    return `${definition.qualifiedName} ${change}`;
  }
  if (comparison.gone.has(path)) return describeFileChange(view, comparison, path);
  const wasExported = comparison.versions.get(path)?.before.names.has(`.${name}`);
  return `${displayPath(view, path)} no longer ${wasExported ? "exports" : "has"} ${name}`;
}
