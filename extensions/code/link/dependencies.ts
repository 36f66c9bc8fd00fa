/**
 * What a file takes from the top levels of other files. Only plain and qualified names are linked, and each spelling
 * once, which is cheap enough to do for a whole repository.
 */
import { posix } from "node:path";
import type { Expression } from "../read/facts.ts";
import { type Binding, bare, isFunction, referencedName } from "./code.ts";
import type { SourceFile } from "./file.ts";
import { byPlace } from "./lines.ts";
import type { Definition, Dependency } from "./model.ts";
import { nearest } from "./nearest.ts";
import { type LinkJob, paced } from "./pace.ts";
import { linkedUse, type UnlinkedUse, unlinkedUsesIn } from "./uses-by-name.ts";
import type { Workspace } from "./workspace.ts";

export function dependencies(job: LinkJob, path: string): Promise<Dependency[]> {
  const { workspace } = job;
  return workspace.answers.getAsync("dependencies", path, async () => {
    const file = workspace.files.get(path);
    if (!file) return [];
    const all = await paced(job, firstUses(workspace, file), (use) => {
      const { site, targets } = linkedUse(workspace, use);
      return outermostOf(workspace, targets, path).map((target) => ({ target, site }));
    });
    return [...Map.groupBy(all, ({ target }) => target).values()].flatMap(([first]) => first ?? []);
  });
}

function firstUses(workspace: Workspace, file: SourceFile): UnlinkedUse[] {
  const bySpelling = new Map<string, UnlinkedUse>();
  const imported = new Set<string>();
  for (const use of unlinkedUsesIn(file)) {
    const { kind, target } = use;
    if (kind === "key" || kind === "override") continue;
    const isImport = kind === "import" || kind === "export";
    const spelling = isImport ? JSON.stringify(target) : spellingOf(target);
    if (spelling === undefined || bySpelling.has(spelling)) continue;
    if (kind === "import") imported.add(referencedName(target));
    const isPlain = typeof bare(target) === "string";
    const isWorthLinking = isPlain
      ? !imported.has(spelling)
      : isTopLevelName(workspace, referencedName(target)) && !startsAtLocal(spelling, use);
    if (isImport || isWorthLinking) bySpelling.set(spelling, use);
  }
  return [...bySpelling.values()];
}

/** Undefined for a member of anything but a name or a module. */
function spellingOf(expression: Expression): string | undefined {
  const reference = bare(expression);
  if (!Array.isArray(reference)) return typeof reference === "string" ? reference : undefined;
  const [operator, operand, member] = reference;
  if (operator === "import") return `"${operand}"`;
  if (operator === "is") return spellingOf(operand);
  if (operator !== ".") return undefined;
  const owner = spellingOf(operand);
  return owner && `${owner}.${member}`;
}

/** Whether a use is a member of a parameter or a variable, as `self.name` is. */
function startsAtLocal(spelling: string, { file, at }: UnlinkedUse): boolean {
  const [first = ""] = spelling.split(".", 1);
  const isVariable = ({ kind }: Binding): boolean => kind !== "alias";
  for (let scope = file.scopeAt(at); scope.parent; scope = scope.parent) {
    if (isFunction(scope) && scope.names?.get(first)?.every(isVariable)) return true;
  }
  return false;
}

function isTopLevelName(workspace: Workspace, name: string): boolean {
  return workspace.answers.get("is top level", name, () =>
    workspace.definers(name).some((file) => file.definitions.some((each) => each.name === name && isTopLevel(each))),
  );
}

export function isTopLevel({ kind, owner }: Definition): boolean {
  return kind !== "method" && kind !== "constructor" && (!owner || owner.kind === "module");
}

/** A member stands for its type, and a declaration for its body. What the file also defines itself is its own. */
function outermostOf(workspace: Workspace, targets: Definition[], user: string): Definition[] {
  if (targets.some(({ path }) => path === user)) return [];
  const isBody = (each: Definition): boolean => !workspace.files.get(each.path)?.rules.isDeclaration?.(each, workspace);
  const bodies = targets.some(isBody) ? targets.filter(isBody) : targets;
  const outermost = (each: Definition): Definition => (isTopLevel(each) || !each.owner ? each : outermost(each.owner));
  const found = [...new Set(bodies.map(outermost))].sort(byPlace);
  if (found.length < 2) return found;
  // A module that many files add to is only a prefix of the name that follows it.
  const namesakes = found.filter(({ kind }) => kind !== "module");
  return nearest(namesakes, posix.dirname(user), ({ path }) => path);
}
