/** What Python's frameworks and tools use without naming it. */

import { posix } from "node:path";
import { escapeRegExp, words } from "../../../text.ts";
import type { Definition } from "../../link/model.ts";
import type { Sources } from "../../packages/sources.ts";
import { isWithin, joinPath } from "../../testing/project.ts";
import { anyOf, captures, NO_HOOKS, namesAfterAt, pathsLike, sourceOf } from "../../usage/helpers.ts";
import type { PublicationEvidence, SourceWithDefinitions, UsageConventions } from "../../usage/model.ts";

const LOADED = pathsLike(
  /(?:settings|locale|dags|\.[^/]+)\//,
  /(?:\w*settings\w*|conf|\w+[._]conf|\w+_config|setup|conftest|noxfile|fabfile|locustfile|dodo|hatch_build|sitecustomize|[wa]sgi|celeryconfig|hook-[^/]*)\.py$/,
  /.*\.pyi$/,
);
/** A framework imports these by their names, for what they register. */
const DISCOVERED = pathsLike(
  /(?:__init__|admin|apps|models|urls|tasks|signals|checks|app|main|wagtail_hooks|search_indexes|translation)\.py$/,
  /(?:migrations|alembic|versions|management\/commands|templatetags|spiders|pages)\//,
);
const MODULE_HOOKS =
  anyOf(`_ app application (?:create|make)_app (?:lambda_)?handler main urlpatterns app_name handler\\d{3}
  default_app_config register includeme pytest_\\w+ setup teardown load_(?:tests|ipython_extension)
  Command Migration (?:\\w+_)?(?:up|down)grades?(?:_\\w+)? (?:down_)?revision branch_labels depends_on`);
const METHOD_HOOKS =
  anyOf(`_\\w+_ process_(?:request|response|view|exception|template_response|item) db_for_(?:read|write)
  allow_(?:relation|migrate) from_crawler (?:open|close)_spider deconstruct resolve_\\w+ pytest_\\w+ on_(?:get|post|put|patch|delete)\\w*
  read(?:able|into|line)? writ(?:e|able) flush close seek(?:able)? tell fileno isatty keys to_(?:python|url)
  is_(?:active|authenticated|anonymous) get_id`);
const MODEL_HOOKS =
  anyOf(`save(?:_base)? delete (?:full_)?clean\\w* validate_\\w+ get_absolute_url natural_key from_db refresh_from_db
  get_\\w+_display model_\\w+ dict json copy schema\\w* \\w+_customi[sz]e_sources`);
const DEPLOYED =
  /^(?:manage\.py|Procfile|Dockerfile.*|docker|(?:docker-)?compose.*\.ya?ml|alembic\.ini|app\.yaml|fly\.toml)$/;
/** A statement at the top level that defines nothing. */
const TOP_LEVEL_WORK = /^(?:(?:for|while|with) .*:$|[a-z_][\w.]*\()/m;
/** What a server or a cloud starts, by a setting that may lie outside the workspace. */
const HOSTED = /^(?:app(?:lication)? = |def (?:lambda_)?handler\()/m;
const IMPORT_STATEMENT = /^[ \t]*(?:from \S+ )?import (?:\([^)]*\)|.*)/gm;
/** A name that is passed on, stored or looked into. */
const AS_VALUE = /[(,[=:]\s*([\w.]+)(?=\s*[,)\]}]|$)|\b(\w+)\.__dict__/gm;
const LISTS_ITSELF = /\b(?:globals\(\)|sys\.modules\[__name__\]|from_object\(__name__\)|Fire\(\))/;
/** Its table is made, and kept by migrations, as long as the class is there. */
const TABLE = /\b__table(?:name)?__\b|\btable=True\b/;

/** A pattern for a call of what `getattr` finds by a variable, at once or a few lines on. */
function callByName(receiver: string): string {
  const lookup = `getattr\\(${receiver},(?! *f?["'])(?:[^()\\n]|\\([^()\\n]*\\))+\\)`;
  return `\\b${lookup}\\(|\\b(\\w+) :?= ${lookup}[\\s\\S]{0,400}?\\b\\1\\(`;
}

const isHidden = (name: string): boolean => name.startsWith("_") && !name.startsWith("__init__.");

function isImplicit(definition: Definition, file: SourceWithDefinitions): boolean {
  const { name, kind, owner } = definition;
  if (kind === "method") return METHOD_HOOKS.test(name);
  // A class in a class holds its options, as `Meta` does.
  if (owner) return kind === "class";
  if (kind === "class" && TABLE.test(sourceOf(definition, file))) return true;
  return MODULE_HOOKS.test(name) || (LISTS_ITSELF.test(file.text) && !isHidden(name));
}

function nameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return name === "__init__" ? posix.basename(dir) : name;
}

function usedWhole({ text, facts }: SourceWithDefinitions): string[] {
  const values = [...text.replace(IMPORT_STATEMENT, "").matchAll(AS_VALUE)];
  const names = new Set(values.map(([, value, receiver = value ?? ""]) => receiver));
  for (const [original, alias] of facts.renames) if (names.has(alias)) names.add(original);
  return facts.imports.filter((specifier) => names.has(specifier) || names.has(specifier.split(".").at(-1) ?? ""));
}

/** What is deployed or installs a command is an application, unless its manual shows how to import it. */
function publishedBy({ name, isPrivate, folder, entryPoints }: PublicationEvidence, sources: Sources) {
  if (name === undefined || isPrivate) return undefined;
  const modules = entryPoints.filter(({ kind }) => kind === "export");
  const imported = new RegExp(`\\b(?:from|import) (?:${modules.map((each) => escapeRegExp(each.name)).join("|")})\\b`);
  const names = sources.names(folder);
  const isShownImported = names.some((each) => /^readme/i.test(each) && imported.test(sources.read(folder, each)));
  const hasManual = ["docs", "doc"].some((docs) =>
    sources.names(joinPath(folder, docs)).some((each) => /^(?:api|ref)/i.test(each)),
  );
  const isDeployed = [...names, ...sources.names(joinPath(folder, "src"))].some((each) => DEPLOYED.test(each));
  const hasCommand = entryPoints.some(({ kind }) => kind === "binary");
  if (!isShownImported && (isDeployed || (hasCommand && !hasManual))) return undefined;

  const roots = modules.map(({ path }) => (path.endsWith("/__init__.py") ? posix.dirname(path) : path));
  return ({ path }: SourceWithDefinitions): boolean => roots.length === 0 || roots.some((root) => isWithin(root, path));
}

export const usage: UsageConventions = {
  isLoaded: ({ path }) => LOADED.test(path),
  isScript: ({ path, text }) =>
    DISCOVERED.test(path) || HOSTED.test(text) || TOP_LEVEL_WORK.test(text.replace(/("""|''')[\s\S]*?\1/g, "")),
  isImplicit,
  isPrivate: ({ name }) => isHidden(name),
  publishedBy,
  modules: { isModule: () => true, nameOf, usedWhole },
  decorators: {
    namesIn: (heading) => captures(heading, /^\s*(@[\w.]+)/gm).flatMap(namesAfterAt),
    inert: words(`property setter getter deleter staticmethod classmethod cached_property cache lru_cache abstractmethod
      dataclass contextmanager asynccontextmanager total_ordering final overload deprecated atomic unique runtime_checkable`),
  },
  inheritance: {
    mayOverride: ({ name }) => !name.startsWith("__"),
    knownBases: [
      [
        anyOf(
          "object ABC Generic \\w*(?:Exception|Error) (?:Int|Str)?Enum str int NamedTuple TypedDict (?:Text|Integer)Choices",
        ),
        NO_HOOKS,
      ],
      [anyOf("Model BaseModel BaseSettings DeclarativeBase SQLModel"), MODEL_HOOKS],
      [
        anyOf("(?:Model)?Form"),
        anyOf("(?:full_|_post_)?clean\\w* save is_\\w+ has_changed (?:get|add|as|_save|validate)_\\w+ media"),
      ],
      [anyOf("BaseCommand"), anyOf("handle add_\\w+ execute check\\w* create_parser run_from_argv get_\\w+")],
    ],
    basesRegister: true,
    isDuckTyped: true,
  },
  reflection: {
    lookup: /\b(?:getattr|hasattr|methodcaller|attrgetter|globals|locals|import_string|getmembers)\(/,
    dispatch: new RegExp(`${callByName("(?:self|cls)")}|\\b(?:dir|getmembers)\\((?:self|cls)\\b`),
    invocation: new RegExp(`${callByName("(?!self,|cls,)[\\w.]+(?:\\(\\))?")}|\\bFire\\(`),
    load: /\b(?:import_module|__import__|import_string|spec_from_file_location|iter_modules|walk_packages)\(/,
    listing: /\b(?:iter_modules|walk_packages)\(|\b(?:listdir|glob|iterdir)\(.*__file__|__file__.*\b(?:glob|iterdir)\(/,
    subtypes: /__subclasses__|__init_subclass__|\bmetaclass=(?!(?:abc\.)?ABCMeta)|\bgetmembers\(/,
    separator: ".",
  },
};
