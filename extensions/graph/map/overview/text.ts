/** Writes the text of a map, with as much in it as a `MapPlan` allows. */
import { languageOf } from "../../../code/languages/index.ts";
import { foldersAround } from "../../../code/link/workspace.ts";
import { clip, plural } from "../../../text.ts";
import { formatDefinition, inline } from "../../layout.ts";
import { displayPath, type View } from "../../live/view.ts";
import type { Tally } from "../tally.ts";
import { byExtension } from "../unparsed.ts";
import { entryPointLines } from "./entry-points.ts";
import { mainFoldersOf } from "./main-folders.ts";
import { type MapPart, partName } from "./parts.ts";
import type { MapChoices, MapPlan } from "./plan.ts";
import type { MapSurvey } from "./survey.ts";
import type { RankedDefinition } from "./usage.ts";

const LEGEND = "A number in brackets counts files: those in a folder, or those that use something. A path zooms in.";
const MAX_SIGNATURE = 70;
/** The annotations before a signature are dropped, since they would leave no room for the rest of it. */
const ANNOTATIONS = /^(?:@(?!interface\b)[\w.:]+(?:\((?:[^()]|\([^()]*\))*\))?\s+)+/;
const MAX_USED = 5;
/** How many of its folders a row names: that of a top-level part, and one further in. */
const MAX_FOLDERS = { topLevel: 24, inner: 4 };
/** How many folders are named on a line that is no part's row. */
const MAX_BESIDE = { roomy: 12, tight: 3 };
/** A language with less of a part's files goes unnamed. */
const MINOR_SHARE = 0.1;

const counted = (name: string, count: number): string => `${name} (${count})`;

export class MapText {
  readonly #view: View;
  readonly #survey: MapSurvey;
  readonly #choices: MapChoices;
  readonly #asides: [title: string, items: string[]][];

  constructor(view: View, survey: MapSurvey, choices: MapChoices) {
    this.#view = view;
    this.#survey = survey;
    this.#choices = choices;
    const { tests, generated, sourceless } = survey;
    this.#asides = [
      [`Tests, ${plural(tests.length, "file")}`, this.#folders(mainFoldersOf(tests, survey))],
      [`Generated, ${plural(generated.length, "file")}`, this.#folders(mainFoldersOf(generated, survey))],
      ["Without parsed source", this.#folders(sourceless)],
    ];
  }

  lines(plan: MapPlan): string[] {
    const { top, entryPoints, unparsed, sample } = this.#survey;
    const rows = new Set(this.#choices.rows.slice(0, plan.rows));
    const named = new Set(this.#choices.topLevel.slice(0, plan.named));
    const chosen = plan.definitions > 0 ? this.#choices.definitionsFor(plan.rows).slice(0, plan.definitions) : [];
    const definitions = Map.groupBy(chosen, ([row]) => row);

    const body = (part: MapPart, indent: string): string[] => [
      ...part.children
        .filter((child) => rows.has(child))
        .flatMap((child) => [indent + this.#row(child), ...body(child, `${indent}  `)]),
      ...this.#rest(part, rows, named, plan).map((line) => indent + line),
      ...(definitions.get(part) ?? []).map(([, ranked]) => (indent || "  ") + this.#definition(ranked)),
    ];
    const most = plan.isRoomy ? MAX_BESIDE.roomy : MAX_BESIDE.tight;
    return [
      ...this.#heading(most),
      ...(plan.isRoomy ? [LEGEND] : []),
      ...body(top, ""),
      ...entryPointLines(this.#view, entryPoints, plan.entryPoints),
      ...this.#asides.flatMap(([title, items]) => (items.length > 0 ? `${title}: ${inline(items, most)}` : [])),
      ...(unparsed.length > 0 && plan.isRoomy ? [`Not parsed: ${byExtension(unparsed)}`] : []),
      ...(sample ? [`Uses were counted in a sample: ${sample.counted} of ${plural(sample.of, "file")}.`] : []),
    ];
  }

  #heading(most: number): string[] {
    const { top, usedBy } = this.#survey;
    const line = (title: string, tally: Tally<MapPart>): string[] => {
      const items = tally.ranked().map(([part, count]) => counted(this.#path(part), count));
      return items.length > 0 ? [`${title}: ${inline(items, most)}`] : [];
    };
    return [this.#summary(top), ...line("Uses", top.uses), ...line("Used by", usedBy)];
  }

  #row(part: MapPart): string {
    // A container's parts say for themselves what they use.
    const uses = part.isContainer ? [] : part.uses.ranked();
    const items = uses.map(([used, count]) => {
      const name = this.#nameBeside(part, used);
      // One file uses anything once.
      return part.isFile ? name : counted(name, count);
    });
    return this.#summary(part) + (items.length > 0 ? `; uses ${inline(items, MAX_USED)}` : "");
  }

  /** A row repeats no language of the row around it. */
  #summary(part: MapPart): string {
    const { top, packages } = this.#survey;
    const name = packages.get(part.path)?.name;
    const languages = languagesOf(part);
    const isAsAround = part !== top && part.parent && languagesOf(part.parent).join() === languages.join();
    const facts = [
      ...(name ? [`package ${name}`] : []),
      ...(part.isFile ? [] : [plural(part.files, "file")]),
      part.lines < 10_000 ? plural(part.lines, "line") : `${Math.round(part.lines / 1000)}k lines`,
      ...(isAsAround ? [] : languages),
    ];
    return `${this.#path(part)} ${facts.join(", ")}`;
  }

  #definition({ definition, users }: RankedDefinition): string {
    // A default export without a name, such as a component, is known by its file.
    const facts = this.#view.facts.get(definition.path);
    const isNameless = facts && definition.name === languageOf(facts)?.rules.protocol.defaultExport;
    if (isNameless) return `${counted(displayPath(this.#view, definition.path), users)} | default export`;
    const signature = definition.signature.replace(ANNOTATIONS, "");
    return `${counted(formatDefinition(this.#view, definition), users)} | ${clip(signature, MAX_SIGNATURE)}`;
  }

  /** The children that have no row. */
  #rest(part: MapPart, rows: ReadonlySet<MapPart>, named: ReadonlySet<MapPart>, { isRoomy }: MapPlan): string[] {
    const rest = part.children.filter((child) => !rows.has(child));
    const most = part.parent?.isContainer ? MAX_FOLDERS.topLevel : MAX_FOLDERS.inner;
    const folders = rest.filter(({ isFile }) => !isFile);
    const files = rest.filter(({ isFile }) => isFile);
    const listed = part.isContainer ? [...folders, ...files].filter((it) => named.has(it)) : folders.slice(0, most);
    const isMostlyFlat = files.length * 2 > part.files && !part.parent?.isContainer;
    const isWorthALine = part.isContainer ? rest.length > 0 : listed.length > 0 && !isMostlyFlat;
    if (!isWorthALine) return [];

    const listedFiles = listed.filter(({ isFile }) => isFile).length;
    const moreFolders = folders.length - (listed.length - listedFiles);
    const moreFiles = files.length - listedFiles;
    // The folders of a Java package would each repeat the whole way to it.
    const shared = listed.length > 1 ? sharedFolder(listed.map(partName)) : "";
    const labelOf = (child: MapPart): string => partName(child).slice(shared.length);
    const items = [
      ...listed.map((child) => (isRoomy && !child.isFile ? counted(labelOf(child), child.files) : labelOf(child))),
      ...(moreFolders > 0 ? [plural(moreFolders, "more folder")] : []),
      ...(moreFiles > 0 ? [plural(moreFiles, "more file")] : []),
    ];
    const verb = rest.length < part.children.length ? "also" : "holds";
    const base = part.base === part.path ? "" : `${displayPath(this.#view, part.base)}/`;
    const where = base + shared === "" ? "" : ` in ${base}${shared}`;
    return [`${verb}${where}: ${items.join(isRoomy ? ", " : " ")}`];
  }

  #path(part: MapPart): string {
    return displayPath(this.#view, part.path) + (part.isFile ? "" : "/");
  }

  /** A sibling goes by its name alone, and anything else by a path that no sibling could be taken for. */
  #nameBeside(part: MapPart, other: MapPart): string {
    if (other.parent === part.parent) return partName(other);
    const path = this.#path(other);
    const isAmbiguous = this.#survey.parts.has(`${part.parent?.base}/${path.replace(/\/$/, "")}`);
    return isAmbiguous ? `./${path}` : path;
  }

  #folders(tally: Tally<string>): string[] {
    return tally.ranked().map(([path, count]) => counted(`${displayPath(this.#view, path)}/`, count));
  }
}

/** The folders that all these names start with, with a slash at the end. Each keeps its last part. */
function sharedFolder(names: string[]): string {
  const folders = foldersAround((names[0] ?? "").replace(/\/$/, "")).map((folder) => `${folder}/`);
  return folders.find((folder) => names.every((name) => name.startsWith(folder) && name !== folder)) ?? "";
}

function languagesOf({ languages, files }: MapPart): string[] {
  const main = languages.ranked().filter(([, count], at) => at === 0 || count >= files * MINOR_SHARE);
  return main.map(([language]) => language);
}
