/** The few folders by which a map tells where its tests, or its generated files, lie. */
import { foldersAround } from "../../../code/link/workspace.ts";
import { isWithin } from "../../../code/testing/project.ts";
import { Tally } from "../tally.ts";
import type { MapSurvey } from "./survey.ts";

/** Each file counts for its top-level folder. If most of those are in a folder of their own, such as `src/test`, that is named. */
export function mainFoldersOf(files: string[], survey: MapSurvey): Tally<string> {
  const withSource = new Set([...survey.parts.keys()].flatMap((path) => [path, ...foldersAround(path)]));
  const ownFolderOf = (file: string): string[] =>
    foldersAround(file)
      .filter((folder) => !withSource.has(folder))
      .slice(-1);
  const holders = containersIn(survey);
  const byTopLevel = Map.groupBy(files, (file) => {
    const holder = holders.findLast((folder) => isWithin(folder, file)) ?? ".";
    return folderBelow(holder, file);
  });
  const mainFolders = [...byTopLevel].flatMap(([topLevel, held]) => {
    const [own = topLevel, count = 0] = Tally.of(held.flatMap(ownFolderOf)).ranked()[0] ?? [];
    const hasMost = count * 2 > held.length;
    return held.map((file) => (hasMost && isWithin(own, file) ? own : topLevel));
  });
  return Tally.of(mainFolders);
}

/** The folders whose children are top-level, the outer ones first. */
function containersIn({ top, packages }: MapSurvey): string[] {
  const containers = top.descendants.filter(({ isContainer, path }) => isContainer && !packages.has(path));
  return [top, ...containers].map(({ path }) => path);
}

/** The next folder on the way to a file, or `folder` itself if that holds it directly. */
function folderBelow(folder: string, file: string): string {
  const end = file.indexOf("/", folder === "." ? 0 : folder.length + 1);
  return end < 0 ? folder : file.slice(0, end);
}
