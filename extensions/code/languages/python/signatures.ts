/** Python's parameters and arguments. */
import type { ArgumentShape, ParameterShape } from "../../read/signatures.ts";
import type { Node } from "../../read/syntax/node.ts";

/** These leave a function's parameters as they are written. */
const PLAIN_DECORATORS =
  /\b(staticmethod|classmethod|abstractmethod|overload|override|final|cache|lru_cache|(async)?contextmanager)$/;
const IMPLICIT_CLASS_METHODS = ["__new__", "__init_subclass__", "__class_getitem__"];
/** With one of these, a data class's fields are not simply its parameters in order. */
const FIELD_OPTIONS = /\b(init|kw_only|alias)\s*=|\bKW_ONLY\b/;

export function takes(node: Node): ParameterShape | undefined {
  if (node.is("class_definition")) return takenByFields(node);
  const decorators = decoratorTextsOf(node);
  const parameters = node.partsOf("parameters");
  const isMethod = isInClass(node) && !decorators.includes("staticmethod");
  const hasReceiver = isMethod && parameters[0] !== undefined && !splatOf(parameters[0]);
  const taken = takenBy(hasReceiver ? parameters.slice(1) : parameters);

  const isClassMethod = decorators.includes("classmethod") || IMPLICIT_CLASS_METHODS.includes(node.textOf("name"));
  if (hasReceiver && !isClassMethod) taken.receiver = true;
  const wrappers = decorators.filter((each) => !PLAIN_DECORATORS.test(each));
  if (wrappers.length > 0) taken.wrappers = wrappers.join(" ");
  return taken;
}

export function passes(call: Node): ArgumentShape {
  const given = call.field("arguments");
  // A bare decorator has no brackets, and a generator shares those of the call.
  if (!given?.is("argument_list")) return 1;
  if (given.has("list_splat", "dictionary_splat")) return null;
  const keywords = given.parts.filter((each) => each.is("keyword_argument")).map((each) => each.textOf("name"));
  const count = given.parts.length - keywords.length;
  return keywords.length > 0 ? [count, ...keywords] : count;
}

function takenBy(parameters: Node[]): ParameterShape {
  const taken: ParameterShape = { least: 0, most: 0 };
  const names: string[] = [];
  let isKeywordOnly = false;
  for (const parameter of parameters) {
    const name = (parameter.field("name") ?? parameter.part() ?? parameter).text;
    const isOptional = parameter.field("value") !== undefined;
    const splat = splatOf(parameter);
    if (parameter.is("positional_separator")) {
      names.fill("");
    } else if (splat?.is("dictionary_splat_pattern")) {
      taken.anyKeyword = true;
    } else if (splat || parameter.is("keyword_separator")) {
      isKeywordOnly = true;
      if (splat) taken.most = -1;
    } else if (isKeywordOnly) {
      const list = isOptional ? "optional" : "required";
      taken[list] = [...(taken[list] ?? []), name];
    } else {
      taken.most = names.push(name);
      if (!isOptional) taken.least = names.length;
    }
  }
  return names.length > 0 ? { ...taken, names } : taken;
}

/** A data class or a named tuple that inherits no fields. */
function takenByFields(node: Node): ParameterShape | undefined {
  const bases = node.partsOf("superclasses").map(({ text }) => text);
  const isDataClass = bases.length === 0 && /^(dataclasses\.)?dataclass$/.test(decoratorTextsOf(node).join());
  const isNamedTuple = /^(\w+\.)?NamedTuple$/.test(bases.join());
  if (!isDataClass && !isNamedTuple) return undefined;
  if (FIELD_OPTIONS.test((isDataClass ? node.holder : node).text)) return undefined;
  const fields = node
    .partsOf("body")
    .map((statement) => (statement.is("expression_statement") ? (statement.part() ?? statement) : statement))
    .filter((each) => each.is("assignment") && each.field("type") && !each.textOf("type").includes("ClassVar"));
  const least = fields.findLastIndex((field) => !hasDefault(field)) + 1;
  return { least, most: fields.length, names: fields.map((field) => field.textOf("left")) };
}

function hasDefault(field: Node): boolean {
  const value = field.textOf("right");
  return /^(dataclasses\.)?field\(/.test(value) ? value.includes("default") : value !== "";
}

function splatOf(parameter: Node): Node | undefined {
  const pattern = parameter.is("typed_parameter") ? parameter.part() : parameter;
  return pattern?.is("list_splat_pattern", "dictionary_splat_pattern") ? pattern : undefined;
}

function isInClass(node: Node): boolean {
  const outer = node.ancestor("class_definition", "function_definition", "lambda");
  return node.is("function_definition") && outer?.is("class_definition") === true;
}

/** A definition's decorators, outermost first, each without its arguments. */
export function decoratorsOf({ holder }: Node): Node[] {
  if (!holder.is("decorated_definition")) return [];
  const written = holder.parts.filter((each) => each.is("decorator")).flatMap((each) => each.part() ?? []);
  return written.map((each) => each.field("function") ?? each);
}

function decoratorTextsOf(node: Node): string[] {
  return decoratorsOf(node).map(({ text }) => text);
}
