/**
 * Estimates the cost of linking for an answer that asks the graph many questions. It goes by the size of the files that each would
 * unpack, not by the clock or by what happens to be cached, so a limit always cuts a question at the same place.
 */
import { namesFor } from "./aliases.ts";
import { calledNames } from "./callers.ts";
import type { SourceFile } from "./file.ts";
import { type Definition, type Estimate, isField, type Meter, type Relation } from "./model.ts";
import type { NameIndex } from "./name-index.ts";
import { isTooWideToKeep, MAX_UNPACKED, unpackedSize } from "./unpacked.ts";
import { filesUsing } from "./uses-by-name.ts";
import type { Workspace } from "./workspace.ts";

/** A pass over some files, whose result serves every later question that needs the same. */
interface FilePass {
  key: string | Definition;
  files: readonly SourceFile[];
  /** Linking all the calls in a file, or any uses, takes about twice as long as linking the calls of one name. */
  weight: 1 | 2;
}

export class LinkMeter implements Meter {
  readonly #workspace: Workspace;
  readonly #counted = new Set<FilePass["key"]>();
  /** The files that the scans so far have left unpacked. */
  readonly #kept = new Set<SourceFile>();
  #keptSize = 0;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  estimate(definition: Definition, relations: readonly Relation[]): Estimate {
    const all = relations.flatMap((relation) => passesFor(this.#workspace, relation, definition));
    const distinct = new Map(all.map((pass) => [pass.key, pass]));
    const passes = [...distinct.values()].filter(({ key }) => !this.#counted.has(key));
    return {
      cost: passes.reduce((sum, { files, weight }) => sum + weight * unpackedSize(this.#packed(files)), 0),
      accept: () => {
        for (const pass of passes) this.#record(pass);
      },
    };
  }

  #packed(files: readonly SourceFile[]): SourceFile[] {
    return files.filter((file) => !this.#kept.has(file));
  }

  #record({ key, files }: FilePass): void {
    this.#counted.add(key);
    if (isTooWideToKeep(files)) return;
    this.#keptSize += unpackedSize(this.#packed(files));
    for (const file of files) this.#kept.add(file);
    if (this.#keptSize <= MAX_UNPACKED) return;
    this.#kept.clear();
    this.#keptSize = 0;
  }
}

function passesFor(workspace: Workspace, relation: Relation, definition: Definition): FilePass[] {
  const { name, kind, path, owner } = definition;
  const passesOver = (index: NameIndex, names: Iterable<string>): FilePass[] =>
    [...names].map((each) => ({ key: `${relation} ${each}`, files: index.filesWith(each), weight: 1 }));
  switch (relation) {
    case "callers": {
      const constructed = kind === "constructor" && owner ? namesFor(workspace, owner) : [];
      return passesOver(workspace.calling, new Set([...calledNames(workspace, definition), ...constructed]));
    }
    case "references": {
      const names = [...calledNames(workspace, definition)];
      if (isField(definition))
        return names.map((each) => ({ key: `field ${each}`, files: filesUsing(workspace, each), weight: 2 }));
      return names.flatMap((each): FilePass[] => [
        { key: `callers ${each}`, files: workspace.calling.filesWith(each), weight: 1 },
        { key: `${relation} ${each}`, files: workspace.using.filesWith(each), weight: 2 },
      ]);
    }
    case "subtypes":
      return passesOver(workspace.extending, namesFor(workspace, definition));
    case "overrides":
      return passesOver(workspace.defining, kind === "function" ? [] : [name]);
    case "callees": {
      const file = workspace.files.get(path);
      return file ? [{ key: definition, files: [file], weight: 2 }] : [];
    }
  }
}
