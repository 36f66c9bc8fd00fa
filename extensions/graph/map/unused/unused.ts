/** The map's section of unused code. */
import { posix } from "node:path";
import type { DefinitionKind } from "../../../code/read/facts.ts";
import { plural } from "../../../text.ts";
import { characterCount } from "../../layout.ts";
import { progressOf } from "../../live/gaps.ts";
import { unreadLines } from "../../live/unread.ts";
import { displayPath, type View } from "../../live/view.ts";
import type { Area, WrittenSection } from "../section.ts";
import { type Cluster, setClustersApart } from "./clusters.ts";
import { findUnused, type UnusedFinding } from "./find.ts";
import { notesOf } from "./notes.ts";
import type { FileRange } from "./own-text.ts";
import { groupByFile, rowsWithin, sizeInLines } from "./rows.ts";
import { isProduct, type JudgedFile } from "./source.ts";
import { surveyUsage, type UsageSurvey } from "./survey.ts";

export interface UnusedItem extends FileRange {
  kind: DefinitionKind | "file";
  /** The qualified name, or the path of a file. */
  name: string;
  line: number;
  /** `unnamed`: its name stands nowhere else. `unlinked`: wherever it does, it means something else. */
  evidence: UnusedFinding["verdict"];
  /** Its other parts: overloads, a declaration, methods written outside it, the export list that names it. */
  parts: FileRange[];
}

export interface UnusedDetails {
  /** All of them, in the order of the text, which may show fewer. */
  items: UnusedItem[];
  /** False if code that could use them was not read. */
  isComplete: boolean;
  libraries: string[];
  setApart: Cluster[];
  /** The files that were not parsed whole, or whose language has no conventions here. */
  notJudged: string[];
}

export async function writeUnused(view: View, area: Area, room: number): Promise<WrittenSection<UnusedDetails>> {
  if (view.pending.size > 0) {
    const details = { items: [], isComplete: false, libraries: [], setApart: [], notJudged: area.files };
    return {
      lines: [`Unused code is not judged while the graph is ${progressOf(view)}: any file could hold a use.`],
      details,
    };
  }
  const survey = await surveyUsage(view);
  const files = area.files.flatMap((path) => survey.files.get(path) ?? []);
  const judged = new Set(files.filter(({ facts }) => !facts.syntaxErrorLine).map(({ path }) => path));
  const { kept, clusters } = await findIn(survey, area, files);
  const groups = groupByFile(kept);
  const details: UnusedDetails = {
    items: groups.flat().map(itemOf),
    isComplete: !view.narrowedBecause && unreadLines(view).length === 0,
    libraries: [...survey.libraries.names],
    setApart: clusters,
    notJudged: area.files.filter((path) => !judged.has(path) && isProduct(view, path)),
  };

  const heading = headingOf(view, area, kept, judged.size, details.isComplete);
  const notes = notesOf(view, area, details);
  const rows = rowsWithin(view, groups, room - characterCount([heading, ...notes]));
  // The notes give way before the count does.
  const fitting = notes.filter((_, at) => characterCount([heading, ...rows, ...notes.slice(0, at + 1)]) <= room);
  return { lines: [heading, ...rows, ...fitting], details };
}

/** Whether a single file is one of a cluster shows only beside the others of its folder. */
async function findIn(
  survey: UsageSurvey,
  area: Area,
  files: JudgedFile[],
): Promise<{ kept: UnusedFinding[]; clusters: Cluster[] }> {
  const findings = await findUnused(survey, files);
  const isLoneFile = findings.some(({ file, definition }) => !definition && file.path === area.path);
  if (!isLoneFile) return setClustersApart(survey, findings);

  const folder = posix.dirname(area.path);
  const neighbours = [...survey.files.values()].filter(({ path }) => posix.dirname(path) === folder);
  const { clusters } = setClustersApart(survey, await findUnused(survey, neighbours));
  const cluster = clusters.find(({ path }) => path === folder);
  return cluster ? { kept: [], clusters: [cluster] } : { kept: findings, clusters: [] };
}

function headingOf(view: View, area: Area, findings: UnusedFinding[], judged: number, isComplete: boolean): string {
  const where = area.path === "." ? "" : ` in ${displayPath(view, area.path)}`;
  if (judged === 0 && findings.length === 0)
    return `Nothing was judged${where}: it has no parsed code besides tests, examples and generated files.`;
  if (findings.length === 0) return `No unused code found${where}, in the ${plural(judged, "file")} judged.`;
  const files = findings.filter(({ definition }) => !definition).length;
  const counts = [
    files > 0 && plural(files, "file"),
    findings.length > files && plural(findings.length - files, "definition"),
  ];
  const title = isComplete ? `Unused${where}` : `Possibly unused${where}, since code that was not read may use them`;
  return `${title}: ${counts.filter(Boolean).join(" and ")}, ${plural(sizeInLines(findings), "line")}. By file, most first.`;
}

function itemOf({ file, definition, ranges: [own, ...parts], verdict }: UnusedFinding): UnusedItem {
  const { kind = "file", qualifiedName = file.path, line = 1 } = definition ?? {};
  return { kind, name: qualifiedName, line, ...(own as FileRange), evidence: verdict, parts };
}
