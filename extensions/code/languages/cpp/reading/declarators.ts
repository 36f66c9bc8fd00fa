/** A declarator wraps a name in what its type adds to that of the declaration: `*name`, `name[3]`, `(*name)(int)`. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { CONST, FUNCTION, POINTER, REFERENCE, RVALUE_REFERENCE, unwrapped, wrapped } from "../forms.ts";
import { lastWord } from "./names.ts";

/** More layers than any real type has. */
const MAX_LAYERS = 32;

function isDeclarator({ type }: Node): boolean {
  return type.endsWith("_declarator") && type !== "structured_binding_declarator";
}

/** The layers of a declarator, from the outermost inwards. The last is the name, if there is one. */
function layersOf(declarator: Node | undefined): Node[] {
  const layers: Node[] = [];
  for (let layer = declarator; layer && layers.length < MAX_LAYERS; ) {
    layers.push(layer);
    if (!isDeclarator(layer)) break;
    const hasUnnamedField = /reference|parenthesized|attributed|variadic/.test(layer.type);
    layer = hasUnnamedField ? layer.parts.find(({ type }) => !type.startsWith("ms_")) : layer.field("declarator");
  }
  return layers;
}

export function nameIn(declarator: Node | undefined): Node | undefined {
  const last = layersOf(declarator).at(-1);
  return last && !isDeclarator(last) && last.text ? last : undefined;
}

/** The layer with the parameters, if what is declared is a function and not a pointer to one. */
export function functionIn(declarator: Node | undefined): Node | undefined {
  const name = nameIn(declarator);
  const word = name && lastWord(name);
  if (word?.is("operator_cast")) return layersOf(word.field("declarator")).at(-1);
  const innermost = layersOf(declarator).findLast((each) => isDeclarator(each) && !each.is("parenthesized_declarator"));
  return name && innermost?.is("function_declarator") ? innermost : undefined;
}

export function isPack(declarator: Node | undefined): boolean {
  return layersOf(declarator).some((layer) => layer.is("variadic_declarator"));
}

export function hasWord(node: Node, word: string): boolean {
  return node.children.some((child) => child.fieldName === undefined && child.text === word);
}

export function isAuto(declaration: Node): boolean {
  return declaration.field("type")?.is("placeholder_type_specifier") ?? false;
}

/** The type of what a declarator declares, or a function's result. `auto` stands for the type of `initialiser`. */
export function declaredType(
  reader: Reader,
  declaration: Node,
  declarator: Node | undefined,
  initialiser: Expression = null,
): Expression {
  const isDeduced = isAuto(declaration);
  let type: Expression = isDeduced ? ["typeof", initialiser] : reader.of(declaration, "type");
  if (hasWord(declaration, "const") || hasWord(declaration, "constexpr")) type = wrapped(CONST, type);
  const parameters = declaration.is("type_definition", "parameter_declaration") ? undefined : functionIn(declarator);
  for (const layer of layersOf(declarator)) {
    if (layer === parameters) break;
    // The initialiser of `auto* p` is a pointer already.
    if (!isDeduced || layer.type.includes("reference")) type = withLayer(type, layer);
  }
  return type;
}

function withLayer(type: Expression, layer: Node): Expression {
  switch (layer.type.replace("abstract_", "")) {
    case "pointer_declarator":
    case "array_declarator": {
      const isFunctionPointer = layer.type.includes("pointer") && unwrapped(type, FUNCTION) !== undefined;
      return isFunctionPointer ? type : wrapped(POINTER, type);
    }
    case "reference_declarator":
      return wrapped(layer.has("&&") ? RVALUE_REFERENCE : REFERENCE, type);
    case "function_declarator":
      return ["<>", FUNCTION, null, type];
    default:
      return type;
  }
}
