/** What Laravel, Symfony and WordPress use without naming it. */
import { words } from "../../../text.ts";
import type { Definition } from "../../link/model.ts";
import type { Sources } from "../../packages/sources.ts";
import { anyOf, captures, hasModifier, NO_HOOKS, pathsLike, snakeCase } from "../../usage/helpers.ts";
import type { PublicationEvidence, SourceWithDefinitions, UsageConventions } from "../../usage/model.ts";

const LOADED = pathsLike(
  /(?:[mM]igrations|database|config|routes|bootstrap|lang|resources\/views|DataFixtures|DependencyInjection)\//,
  /(?:Console|Commands?|Policies|Listeners|Observers|EventSubscriber|Providers|Livewire|Filament|Nova|View\/Components|Plugin|Entity)\//,
  /[^/]*\.(?:blade\.php|phtml)$/,
);
const HOOKS = anyOf(`handle terminate failed middleware (?:boot|initialize)\\w* (?:get|set)\\w+Attribute
  index create store show edit update destroy \\w+Action action[A-Z]\\w+ retryUntil backoff uniqueId tags broadcast\\w+
  via to[A-Z][a-z]+ routeNotificationFor\\w+`);
const MODEL_HOOKS =
  anyOf(`casts save delete fill to(?:Array|Json) new[A-Z]\\w+ resolve\\w*RouteBinding\\w* serializeDate prunable
  get(?:Route)?Key\\w* get(?:Table|ConnectionName|MorphClass|ForeignKey|Incrementing|DateFormat|PerPage|Attribute\\w*|Casts)
  \\w*[sS]earchable\\w*`);
/** An annotation in a docblock. Tags that only document start with a small letter. */
const ANNOTATION = /^\s*(?:\/\*)?\*+\s*@[A-Z]/;

function isImplicit({ name, kind, startLine, signature }: Definition, { lines }: SourceWithDefinitions): boolean {
  const docStart = lines.slice(0, startLine - 1).findLastIndex((text) => !/^\s*\/?\*/.test(text)) + 1;
  const isAnnotated = lines.slice(docStart, startLine).some((text) => ANNOTATION.test(text));
  if (isAnnotated) return true;
  if (kind === "field") return /^(?:CREATED|UPDATED|DELETED)_AT$/.test(name);
  return kind === "method" && (HOOKS.test(name) || /:\s*Attribute$/.test(signature));
}

/** A scope is called without its prefix, and a template or a serializer reads a getter as a property. */
function spellingsOf({ name, kind }: Definition): string[] {
  const rest = kind === "method" ? captures(name, /^(?:scope|get|set|is|has)([A-Z]\w*)$/g) : [];
  return rest.flatMap((word) => [word.charAt(0).toLowerCase() + word.slice(1), snakeCase(word)]);
}

function publishedBy(
  { name, isPrivate, folder, programs }: PublicationEvidence,
  sources: Sources,
): (() => boolean) | undefined {
  const isServed = sources.has(folder, "artisan") || programs.some((path) => path.endsWith("index.php"));
  return name !== undefined && !isPrivate && !isServed ? () => true : undefined;
}

export const usage: UsageConventions = {
  isLoaded: ({ path }) => LOADED.test(path),
  // A file without a class is included by its path, or served.
  isScript: ({ definitions }) =>
    definitions.some(({ owner, kind }) => !owner && (kind === "function" || kind === "variable")),
  isImplicit,
  isPrivate: (definition) => hasModifier(definition, "private"),
  isConstant: (field) => hasModifier(field, "const"),
  spellingsOf,
  publishedBy,
  hasGlobalNames: true,
  decorators: {
    namesIn: (heading) => captures(heading, /#\[\s*\\?(?:\w+\\)*(\w+)/g),
    inert: words("Deprecated Pure Attribute"),
  },
  inheritance: {
    mayOverride: (method) => !hasModifier(method, "private"),
    knownBases: [
      [anyOf("Model HasFactory SoftDeletes"), MODEL_HOOKS],
      [anyOf("\\w*Exception"), anyOf("render report context")],
      [
        anyOf("Controller AbstractController Dispatchable ValidatesRequests AuthorizesRequests DispatchesJobs"),
        NO_HOOKS,
      ],
    ],
    basesRegister: true,
    isDuckTyped: true,
  },
  reflection: {
    lookup:
      /(?:->|::)(?:\{|\$\w+\()|\b(?:call_user_func\w*|method_exists|class_exists|function_exists|constant)\(|\bnew \$/,
    dispatch: /\$this->\{?\$\w+\}?\(|\bget(?:Constants|_class_methods)\(/,
    load: /\b(?:require|include)(?:_once)?\b.*\$|\bglob\(|\bclass_exists\(\$|\bnew \$/,
    subtypes: /\b(?:is_subclass_of|isSubclassOf|implementsInterface)\(/,
  },
};
