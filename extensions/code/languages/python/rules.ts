/** Python: relative and absolute imports, source roots, namespace packages and pytest's fixtures. */
import { posix } from "node:path";
import type { Scope, SourceFile } from "../../link/file.ts";
import { type Module, type Resolution, type Rules, shapes, words } from "../../link/rules.ts";
import { foldersAround, type Workspace } from "../../link/workspace.ts";

function folders(workspace: Workspace): Set<string> {
  return workspace.layout.get("python", "folders", () => {
    const sources = [...workspace.files.keys()].filter((path) => path.endsWith(".py"));
    return new Set([...new Set(sources.map((path) => `${posix.dirname(path)}/_`))].flatMap(foldersAround));
  });
}

const inside = (folder: string, name: string): string => (folder === "." ? name : `${folder}/${name}`);

function moduleAt(stem: string, workspace: Workspace): Module | undefined {
  const child = (name: string): Module | undefined => moduleAt(inside(stem, name), workspace);
  if (isPackage(stem, workspace)) return { paths: [inside(stem, "__init__.py")], child };
  if (workspace.files.has(`${stem}.py`)) return { paths: [`${stem}.py`] };
  return folders(workspace).has(stem) ? { paths: [], child } : undefined;
}

function isPackage(folder: string, workspace: Workspace): boolean {
  return workspace.files.has(inside(folder, "__init__.py"));
}

/** Where an import may start for any file: each `src` or `lib`, and each folder that holds a top-level package. */
function sharedRoots(workspace: Workspace): string[] {
  return workspace.layout.get("python", "roots", () => {
    const isOutside = (path: string): boolean => !foldersAround(path).some((outer) => isPackage(outer, workspace));
    const roots = [...folders(workspace)].filter(isOutside).flatMap((folder) => {
      if (isPackage(folder, workspace)) return posix.dirname(folder);
      return /(^|\/)(src|lib)$/.test(folder) ? folder : [];
    });
    return [...new Set(roots)].sort((a, b) => a.split("/").length - b.split("/").length || (a < b ? -1 : 1));
  });
}

function resolve(specifier: string, from: SourceFile, workspace: Workspace): Resolution {
  const dots = specifier.search(/[^.]|$/);
  const names = specifier.slice(dots).split(".").filter(Boolean);
  const around = foldersAround(from.path);
  if (dots > 0) {
    const start = around[dots - 1];
    return start === undefined ? undefined : moduleAt(names.reduce(inside, start), workspace);
  }
  // A script sees its own folder, but a module inside a package does not.
  const own = around.filter((folder) => folder === "." || !isPackage(folder, workspace));
  const roots = [...own, ...sharedRoots(workspace)].filter((root) => moduleAt(inside(root, names[0] ?? ""), workspace));
  const found = roots.flatMap((root) => moduleAt(names.reduce(inside, root), workspace) ?? []);
  // A plain folder is a package only as a last resort, so one named `json` does not hide the standard module.
  if (STANDARD.has(names[0] ?? "") && !found.some(({ paths }) => paths.length > 0)) return "foreign";
  return found.find(({ paths }) => paths.length > 0) ?? found[0];
}

/** pytest fills a parameter from the nearest fixture of its name: in the class, the file, then each `conftest.py`. */
function provider(name: string, user: Scope, workspace: Workspace): Scope | undefined {
  if (!user.definition?.name.startsWith("test") && !user.row.traits?.includes("fixture")) return undefined;
  const shared = foldersAround(user.file.path).map((folder) => workspace.files.get(inside(folder, "conftest.py")));
  return [user.file, ...shared]
    .filter((file) => file && workspace.definers(name).includes(file))
    .flatMap((file) => file?.scopes ?? [])
    .filter((scope) => scope !== user && scope.definition?.name === name && scope.row.traits?.includes("fixture"))
    .sort((a, b) => Number(b.parent === user.parent) - Number(a.parent === user.parent))[0];
}

const STANDARD = words(`
  abc argparse array ast asyncio base64 binascii bisect builtins calendar codecs collections concurrent configparser
  contextlib contextvars copy csv ctypes dataclasses datetime decimal difflib email enum errno fnmatch functools gc
  getpass gettext glob gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json locale logging math
  mimetypes multiprocessing operator os pathlib pickle pkgutil platform posixpath pprint queue random re secrets shlex
  shutil signal socket sqlite3 ssl stat string struct subprocess sys tarfile tempfile textwrap threading time traceback
  types typing typing_extensions unicodedata unittest urllib uuid warnings weakref xml zipfile zlib zoneinfo
`);

export const python: Rules = {
  family: "python",
  resolve,
  provider,
  visible: "names",
  iteratesKeys: true,
  typesAreValues: true,
  builtins: words(`
    abs all any bin bool bytearray bytes callable chr compile dict dir divmod enumerate eval exec filter float format
    frozenset getattr hasattr hash hex id input int isinstance issubclass iter len list map max min next object open ord
    pow print property range repr reversed round set setattr slice sorted str sum super tuple type vars zip
  `),
  commonMethods: words(`
    __call__ __enter__ __exit__ __init__ __new__ acquire add append appendleft astimezone cancel capitalize center clear
    close commit compile connect copy count cursor date debug decode digest discard dump dumps encode end endswith error
    exception execute exists extend fetchall fetchone fileno filter find findall flush format get getvalue glob group
    groups hexdigest index info insert is_dir is_file isatty isdigit isoformat items join keys kill load loads lower
    lstrip match mkdir now open partition poll pop popitem put read read_text readable readline readlines recv release
    remove rename replace resolve result reverse rollback rsplit rstrip run search seek seekable send set setdefault sort
    split splitlines start startswith stop strftime strip sub tell terminate time title translate truncate union update
    upper values wait warn warning writable write write_text writelines
  `),
  shapes: shapes({
    list: `list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence Collection Iterable Iterator Generator
      AsyncIterable AsyncIterator AsyncGenerator AbstractSet Queue sorted reversed iter`,
    map: "dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict WeakValueDictionary WeakKeyDictionary",
    tuple: "tuple Tuple",
    box: "Awaitable Future Task ContextManager AbstractContextManager AsyncContextManager ContextVar",
    same: "Optional ClassVar Final Annotated Required NotRequired InitVar copy deepcopy",
    union: "Union",
    class: "type Type",
    callable: "Callable",
    self: "Self",
    any: "Any object",
  }),
};
