/** A map as data. It has the parts and definitions that the text has, and all of the lists that the text cuts. */

import type { EntryPoint } from "../../../code/packages/model.ts";
import type { DefinitionKind } from "../../../code/read/facts.ts";
import { shown, type View } from "../../live/view.ts";
import type { Tally } from "../tally.ts";
import type { Part } from "./parts.ts";
import type { Choices, Plan } from "./plan.ts";
import type { Survey } from "./survey.ts";

/** A part, and how many files make the connection. */
type Link = { path: string; files: number };

interface PartDetails {
  path: string;
  package: string | undefined;
  files: number;
  lines: number;
  /** Files by language. */
  languages: Record<string, number>;
  uses: Link[];
}

export interface OverviewDetails extends PartDetails {
  usedBy: Link[];
  parts: PartDetails[];
  definitions: { name: string; kind: DefinitionKind; path: string; line: number; signature: string; users: number }[];
  entryPoints: EntryPoint[];
  routes: number;
  /** Numbers of files. */
  tests: number;
  generated: number;
  unparsed: number;
  sample: Survey["sample"];
}

export function detailsOf(view: View, survey: Survey, choices: Choices, plan: Plan): OverviewDetails {
  const linksOf = (tally: Tally<Part>): Link[] =>
    tally.ranked().map(([{ path }, files]) => ({ path: shown(view, path), files }));
  const described = ({ path, files, lines, languages, uses }: Part): PartDetails => ({
    path: shown(view, path),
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
      return { name, kind, path: shown(view, path), line, signature, users };
    }),
    entryPoints: survey.entryPoints.started.map((each) => ({ ...each, path: shown(view, each.path) })),
    routes: survey.entryPoints.routes,
    tests: survey.tests.length,
    generated: survey.generated.length,
    unparsed: survey.unparsed.length,
    sample: survey.sample,
  };
}
