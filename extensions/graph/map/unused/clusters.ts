/** Where nearly everything looks unused, a convention that we do not know is likelier than so much dead code. */

import { posix } from "node:path";
import { isHook } from "../../../code/languages/index.ts";
import type { Definition } from "../../../code/link/model.ts";
import { qualifierOf } from "../../kinds.ts";
import type { UnusedFinding } from "./find.ts";
import type { JudgedFile } from "./source.ts";
import type { UsageSurvey } from "./survey.ts";

const MIN_CLUSTER = 5;
const MIN_SHARE = 0.6;

export interface Cluster {
  /** A folder of files, or the file of a type. */
  path: string;
  /** The type whose methods they are. */
  type?: string;
  count: number;
}

export function setClustersApart(
  survey: UsageSurvey,
  findings: UnusedFinding[],
): { kept: UnusedFinding[]; clusters: Cluster[] } {
  const clusters: Cluster[] = [];
  const apart = new Set<UnusedFinding>();
  const setApart = (group: UnusedFinding[], place: Omit<Cluster, "count">): void => {
    clusters.push({ ...place, count: group.length });
    for (const finding of group) apart.add(finding);
  };

  const folders = Map.groupBy(survey.files.keys(), (path) => posix.dirname(path));
  const files = findings.filter(({ definition }) => !definition);
  for (const [path, group] of Map.groupBy(files, ({ file }) => posix.dirname(file.path))) {
    if (isCluster(group.length, folders.get(path)?.length ?? 0)) setApart(group, { path });
  }
  const methods = findings.filter(({ definition }) => definition?.kind === "method");
  for (const [file, inFile] of Map.groupBy(methods, ({ file }) => file)) {
    for (const [type, group] of Map.groupBy(inFile, ({ definition }) => typeNameOf(definition))) {
      if (areCalledByOthers(group, type, file)) setApart(group, { path: file.path, type });
    }
  }
  return {
    kept: findings.filter((finding) => !apart.has(finding)),
    clusters: clusters.sort((a, b) => b.count - a.count),
  };
}

const isCluster = (count: number, peers: number): boolean => count >= MIN_CLUSTER && count >= peers * MIN_SHARE;

const typeNameOf = (method: Definition | undefined): string => (method ? qualifierOf(method) : "");

/** A type that is in use, while none of its public methods is, has probably been handed to a library. */
function areCalledByOthers(unused: UnusedFinding[], type: string, file: JudgedFile): boolean {
  const methods = file.definitions.filter(
    (each) => each.kind === "method" && typeNameOf(each) === type && !isHook(each),
  );
  const offered = methods.filter((method) => !file.usage.isPrivate(method, file));
  const isNoneCalled =
    offered.length > 1 && offered.every((method) => unused.some(({ definition }) => definition === method));
  return isCluster(unused.length, methods.length) || (isNoneCalled && file.usage.inheritance?.isDuckTyped === true);
}
