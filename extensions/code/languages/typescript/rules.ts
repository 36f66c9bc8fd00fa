/** TypeScript and JavaScript: relative paths, tsconfig `paths` and `baseUrl`, and the workspace's own packages. */
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import type { SourceFile } from "../../link/file.ts";
import { type Resolution, type Rules, shapes, words } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { configuredPaths, isDependency, packagePaths } from "./manifests.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte"];

/** An import names the compiled file, `a.js`, where the source is `a.ts`. */
function sourceAt(path: string, workspace: Workspace): string | undefined {
  const stem = path.replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
  const index = posix.join(path, "index");
  const inferred = [stem, index].flatMap((start) => EXTENSIONS.map((extension) => start + extension));
  const written = [path.replace(/\.([cm]?)js(x?)$/, ".$1ts$2"), path];
  return [...written, ...inferred].find((candidate) => workspace.files.has(candidate));
}

function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  const isRelative = /^\.\.?(\/|$)/.test(specifier);
  const candidates = isRelative
    ? [posix.join(posix.dirname(from.path), specifier)]
    : [...configuredPaths(specifier, from.path, workspace), ...packagePaths(specifier, from.path, workspace)];
  for (const candidate of candidates) {
    const path = sourceAt(candidate, workspace);
    if (path) return { paths: [path] };
  }
  return isBuiltin(specifier) || isDependency(specifier, from.path, workspace) ? "foreign" : undefined;
}

/** A file that neither imports nor exports is a script, and its names are global. */
function ambientFiles(name: string, _from: SourceFile, workspace: Workspace): SourceFile[] {
  const scripts = workspace.definers(name).filter((file) => {
    if (file.rules !== typescript || file.facts.imports.length > 0) return false;
    return ![...(file.scope(0).names?.keys() ?? [])].some((key) => key.startsWith("."));
  });
  return scripts.length === 1 ? scripts : [];
}

export const typescript: Rules = {
  family: "typescript",
  resolve,
  ambientFiles,
  visible: "exported",
  computedTypes: true,
  prototypes: true,
  builtins: words(`
    AbortController Array ArrayBuffer BigInt Boolean Buffer Date Error Function Intl JSON Map Math Number Object Promise
    Proxy Reflect RegExp Set String Symbol TypeError URL URLSearchParams Uint8Array WeakMap WeakSet clearInterval
    clearTimeout console document fetch isFinite isNaN parseFloat parseInt process require setInterval setTimeout
  `),
  commonMethods: words(`
    abort add addEventListener all append apply assign at bind call catch charAt clear close concat create debug delete
    emit end endsWith entries error every exec fill filter finally find findIndex flat flatMap focus forEach format from
    get has hasOwnProperty includes indexOf info join json keys log map match max min next now off on once open parse pipe
    pop push read reduce reject remove removeEventListener repeat replace resolve return reverse send set shift slice some
    sort splice split startsWith stringify substring test text then throw toJSON toLowerCase toString toUpperCase trim
    unshift valueOf values warn write
  `),
  shapes: shapes({
    list: `Array ReadonlyArray ArrayLike Set ReadonlySet WeakSet Iterable Iterator IterableIterator Generator AsyncIterable
      AsyncIterableIterator AsyncGenerator`,
    map: "Map ReadonlyMap WeakMap Record",
    box: "Promise PromiseLike WeakRef",
    same: "Partial Required Readonly NonNullable Omit Pick Exclude Extract NoInfer Awaited freeze seal assign structuredClone",
    result: "ReturnType InstanceType",
  }),
};
