import type { Hashes } from "./scanner.ts";

/** A rename is a removal and an addition. */
export interface Changes {
  added: string[];
  edited: string[];
  removed: string[];
}

export function changesBetween(before: Hashes, after: Hashes): Changes {
  const paths = [...after.keys()];
  return {
    added: paths.filter((path) => !before.has(path)),
    edited: paths.filter((path) => before.has(path) && before.get(path) !== after.get(path)),
    removed: [...before.keys()].filter((path) => !after.has(path)),
  };
}

export function countOf({ added, edited, removed }: Changes): number {
  return added.length + edited.length + removed.length;
}
