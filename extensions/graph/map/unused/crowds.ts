/** Where nearly everything looks unused, a convention that we do not know is likelier than so much dead code. */
import { posix } from "node:path";
import type { Finding } from "./find.ts";
import type { Survey } from "./survey.ts";

const MIN_CROWD = 5;
const MIN_SHARE = 0.6;

export interface Crowd {
  /** A folder of files, or the file of a type. */
  path: string;
  /** The type whose members they are. */
  type?: string;
  count: number;
}

export function setCrowdsApart(survey: Survey, findings: Finding[]): { kept: Finding[]; crowds: Crowd[] } {
  const crowds: Crowd[] = [];
  const apart = new Set<Finding>();
  const consider = (group: Finding[], peers: number, crowd: Omit<Crowd, "count">): void => {
    if (group.length < MIN_CROWD || group.length < peers * MIN_SHARE) return;
    crowds.push({ ...crowd, count: group.length });
    for (const finding of group) apart.add(finding);
  };

  const folders = Map.groupBy(survey.files.keys(), (path) => posix.dirname(path));
  const files = findings.filter(({ definition }) => !definition);
  for (const [path, group] of Map.groupBy(files, ({ file }) => posix.dirname(file.path))) {
    consider(group, folders.get(path)?.length ?? 0, { path });
  }
  for (const [type, group] of Map.groupBy(findings, ({ definition }) => definition?.owner)) {
    const peers = type && survey.files.get(type.path)?.definitions.filter(({ owner }) => owner === type);
    if (peers) consider(group, peers.length, { path: type.path, type: type.qualifiedName });
  }
  return { kept: findings.filter((finding) => !apart.has(finding)), crowds: crowds.sort((a, b) => b.count - a.count) };
}
