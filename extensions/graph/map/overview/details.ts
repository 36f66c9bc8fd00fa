/** A map as data. It has the parts and definitions that the text has, and all of the lists that the text cuts. */

import type { EntryPoint } from "../../../code/packages/model.ts";
import type { DefinitionKind } from "../../../code/read/facts.ts";
import { displayPath, type View } from "../../live/view.ts";
import type { Tally } from "../tally.ts";
import type { MapPart } from "./parts.ts";
import type { MapChoices, MapPlan } from "./plan.ts";
import type { MapSurvey } from "./survey.ts";

/** A part, and how many files make the connection. */
type PartLink = { path: string; files: number };

interface PartDetails {
  path: string;
  package: string | undefined;
  files: number;
  lines: number;
  /** Files by language. */
  languages: Record<string, number>;
  uses: PartLink[];
}

export interface OverviewDetails extends PartDetails {
  usedBy: PartLink[];
  parts: PartDetails[];
  definitions: { name: string; kind: DefinitionKind; path: string; line: number; signature: string; users: number }[];
  entryPoints: EntryPoint[];
  routes: number;
  /** Numbers of files. */
  tests: number;
  generated: number;
  unparsed: number;
  sample: MapSurvey["sample"];
}

export function overviewDetails(view: View, survey: MapSurvey, choices: MapChoices, plan: MapPlan): OverviewDetails {
  const linksOf = (tally: Tally<MapPart>): PartLink[] =>
    tally.ranked().map(([{ path }, files]) => ({ path: displayPath(view, path), files }));
  const described = ({ path, files, lines, languages, uses }: MapPart): PartDetails => ({
    path: displayPath(view, path),
    package: survey.packages.get(path)?.name,
    files,
    lines,
    languages: Object.fromEntries(languages.ranked()),
    uses: linksOf(uses),
  });
  const parts = new Set([...choices.rows.slice(0, plan.rows), ...choices.topLevel.slice(0, plan.named)]);
  const chosen = choices.definitionsFor(plan.rows).slice(0, plan.definitions);
  return {
    ...described(survey.top),
    usedBy: linksOf(survey.usedBy),
    parts: [...parts].map(described),
    definitions: chosen.map(([, { definition, users }]) => {
      const { qualifiedName: name, kind, path, line, signature } = definition;
      return { name, kind, path: displayPath(view, path), line, signature, users };
    }),
    entryPoints: survey.entryPoints.started.map((each) => ({ ...each, path: displayPath(view, each.path) })),
    routes: survey.entryPoints.routes,
    tests: survey.tests.length,
    generated: survey.generated.length,
    unparsed: survey.unparsed.length,
    sample: survey.sample,
  };
}
