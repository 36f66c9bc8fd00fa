/** Java: files belong to the package that they declare, wherever they lie. */
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import { type Resolution, type Rules, shapes, words } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";

function packages(workspace: Workspace): Map<string | undefined, string[]> {
  return workspace.grouped("java", ({ facts, rules }) => (rules === java ? (facts.package ?? "") : undefined));
}

function packageNamed(name: string, workspace: Workspace): Resolution {
  const all = packages(workspace);
  const isOurs = all.has(name) || [...all.keys()].some((other) => other?.startsWith(`${name}.`));
  const child = (inner: string) => {
    const found = packageNamed(`${name}.${inner}`, workspace);
    return typeof found === "object" ? found : undefined;
  };
  return isOurs ? { paths: all.get(name) ?? [], child } : undefined;
}

/** A specifier is a package, or a class in one. */
function resolve(specifier: string, _from: SourceFile, workspace: Workspace): Resolution {
  const [, name = specifier, type] = /^(.*)\.(\P{Ll}[^.]*)$/u.exec(specifier) ?? [];
  const paths = packages(workspace).get(name);
  if (!paths) return /^javax?\./.test(specifier) ? "foreign" : undefined;
  return { paths: type ? paths.filter((path) => posix.basename(path) === `${type}.java`) : paths };
}

export const java: Rules = {
  family: "java",
  resolve,
  ambientFiles: (name, from, workspace) =>
    workspace
      .definers(name)
      .filter(
        ({ rules, facts }) => rules.family === "java" && (rules !== java || facts.package === from.facts.package),
      ),
  ambientModule: (name, _from, workspace) => packageNamed(name, workspace),
  visible: "definitions",
  implicitThis: true,
  overloads: true,
  builtins: words(`
    Boolean Byte CharSequence Character Class Double Exception Float Integer Long Math Number Object Runnable Short String
    StringBuilder System Thread Throwable boolean byte char double float int long short
  `),
  commonMethods: words(`
    accept add addAll append apply build charAt clear clone close compareTo contains containsKey equals flush forEach format
    get getClass getKey getMessage getName getType getValue hasNext hashCode indexOf isEmpty iterator length map name next
    of put read remove run set size stream substring test toString valueOf values write
  `),
  shapes: shapes({
    list: "[] List ArrayList LinkedList Set HashSet TreeSet Collection Iterable Iterator Queue Deque ArrayDeque Stream",
    map: "Map HashMap TreeMap LinkedHashMap ConcurrentMap ConcurrentHashMap",
    box: "Optional Future CompletableFuture AtomicReference ThreadLocal Supplier",
  }),
};
