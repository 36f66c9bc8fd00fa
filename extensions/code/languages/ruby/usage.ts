/** What Ruby and Rails use without naming it. */
import type { Definition } from "../../link/model.ts";
import { isWithin, joinPath } from "../../testing/project.ts";
import { anyOf, hasModifier, NO_HOOKS, pathsLike, snakeCase } from "../../usage/helpers.ts";
import type { PublicationEvidence, SourceWithDefinitions, UsageConventions } from "../../usage/model.ts";

const LOADED = pathsLike(
  /(?:db|config|script|bin|generators|tasks)\//,
  /app\/(?:policies|serializers|channels|mailboxes|admin|avo|dashboards|graphql|views|inputs)\//,
  /(?:application_controller\.rb|[^/]*(?<!\.rb))$/,
);
/** Rails finds these by the name of something else. */
const FOUND_BY_NAME =
  /(?:Controller|Helper|Validator|Decorator|Presenter|Preview|Resource|Engine|Railtie|^ClassMethods|^Application\w*|^VERSION)$/;
/** A library's class that is opened again, to replace what the library calls. */
const PATCHED = /^(?:Net|Rack|Rails|Devise|Arel|Acti(?:ve|on)[A-Z]\w+)\b/;
const PLAIN_DEFINITION = /^\s*(?:(?:private\w*|protected|public|module_function|memoize) )?(?:def|scope)\s/;
const HOOKS =
  anyOf(`call perform to_\\w+ as_json deconstruct\\w* marshal_\\w+ method_added table_name\\w* model_name cache_\\w+
  index show new create edit update destroy
  after_\\w+_for current_(?:user|ability) pundit_\\w+ \\w+_for_paper_trail append_info_to_payload handle_unverified_request
  read(?:partial)? write close rewind search_(?:data|import)
  persisted\\? validate(?:_each)? \\w+=`);
const RECORD_HOOKS =
  anyOf(`(?:save|destroy|update|create|delete|reload|touch|valid|readonly|serializable_hash)[?!]? \\w*attribute\\w*
  default_\\w+ ransack\\w+ \\w+_(?:required|changed)\\? \\w+_for_\\w+\\?? inheritance_column sti_\\w+ primary_key should_\\w+\\? send_devise_\\w+`);

function isImplicit({ name, qualifiedName, kind, line }: Definition, { lines }: SourceWithDefinitions): boolean {
  if (PATCHED.test(qualifiedName)) return true;
  if (kind !== "method") return FOUND_BY_NAME.test(name);
  // A method that a macro such as `has_many` defines cannot be deleted alone, and an unknown macro before `def` may use it.
  const isWrittenOut = PLAIN_DEFINITION.test(lines[line - 1] ?? "");
  const isArgument = /^[^#]*[,(\\]$/.test(lines[line - 2] ?? "");
  return !isWrittenOut || isArgument || HOOKS.test(name);
}

/** An association, a route or an option names a class by a symbol. */
function spellingsOf({ name, kind }: Definition): string[] {
  if (kind !== "class") return [];
  const symbol = snakeCase(name);
  return [symbol, `${symbol}s`, `${symbol}es`, symbol.replace(/y$/, "ies")];
}

function publishedBy({ name, folder }: PublicationEvidence) {
  if (name === undefined) return undefined;
  return ({ path }: SourceWithDefinitions): boolean =>
    ["lib", "app"].some((each) => isWithin(joinPath(folder, each), path));
}

export const usage: UsageConventions = {
  isLoaded: ({ path }) => LOADED.test(path),
  isScript: ({ text }) => /^(?!(?:class|module|end|require\w*|def)\b)[A-Za-z][\w:]*(?:[.(]| [^=])/m.test(text),
  isImplicit,
  isPrivate: ({ signature }) => signature.startsWith("private "),
  isConstant: ({ name }) => /^[A-Z]/.test(name),
  spellingsOf,
  publishedBy,
  hasGlobalNames: true,
  inheritance: {
    mayOverride: (method) => !hasModifier(method, "scope"),
    knownBases: [
      [anyOf("Acti(?:ve|on)(?:Record|Controller|Job|Mailer)::(?:Base|API) ApplicationRecord"), RECORD_HOOKS],
      [anyOf("[\\w:]*Error Exception Concern Comparable Enumerable Singleton"), anyOf("message")],
      [anyOf("Object Struct Data"), NO_HOOKS],
    ],
    basesRegister: true,
    isDuckTyped: true,
  },
  reflection: {
    lookup: /\b(?:(?:public_|__)?send|try|respond_to\?|const_get|(?:safe_)?constantize|method)\b/,
    dispatch: /(?<![.\w])(?:self\.)?(?:public_)?send[( ][a-z@]|\bconstants\b/,
    subtypes: /\b(?:descendants|subclasses|def self\.inherited)\b/,
  },
};
