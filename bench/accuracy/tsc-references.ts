/** `node tsc-references.ts NODE_MODULES ROOT`: prints where the compiler finds each type, class, constant and field used. */
import type { Subject, Truth } from "./truth.ts";
import { checker, forEachNode, type Node, placeOf, ts, unaliased } from "./tsc-program.ts";

const isFunction = (node: Node): boolean => node !== undefined && ts.isFunctionLike(node);

function groupOf(declaration: Node): Subject["group"] {
  if (!declaration.name?.text || isFunction(declaration.initializer)) return undefined;
  const { SyntaxKind } = ts;
  switch (declaration.kind) {
    case SyntaxKind.ClassDeclaration:
      return "classes";
    case SyntaxKind.InterfaceDeclaration:
    case SyntaxKind.TypeAliasDeclaration:
    case SyntaxKind.EnumDeclaration:
      return "types";
    case SyntaxKind.EnumMember:
      return "constants";
    case SyntaxKind.VariableDeclaration:
      return ts.isSourceFile(declaration.parent.parent.parent) ? "constants" : undefined;
    case SyntaxKind.PropertyDeclaration:
    case SyntaxKind.PropertySignature:
      return isFunction(declaration.type) ? undefined : "fields";
    default:
      return ts.isParameterPropertyDeclaration(declaration, declaration.parent) ? "fields" : undefined;
  }
}

/** The properties of that name in each member of a union. */
function propertiesOf(type: Node, name: string): Node[] {
  const present = type && checker.getNonNullableType(type);
  const choices: Node[] = present?.isUnion() ? present.types : [present];
  return choices.map((choice) => choice && checker.getPropertyOfType(checker.getApparentType(choice), name));
}

/** What a token means. A key or a shorthand means a member of the type that is wanted or taken apart there. */
function symbolsAt(token: Node): Node[] {
  const { parent } = token;
  const element = ts.getContainingObjectLiteralElement(token);
  if (element) {
    const wanted = checker.getContextualType(element.parent);
    const keys = wanted ? ts.getPropertySymbolsFromContextualType(element, checker, wanted, false) : [];
    // A key of no known type is undecided.
    const members = keys.filter((key: Node) => !key.declarations?.includes(element));
    const value = ts.isShorthandPropertyAssignment(parent) ? [checker.getShorthandAssignmentValueSymbol(parent)] : [];
    return [...(members.length > 0 ? members : [undefined]), ...value];
  }
  const isKey = ts.isBindingElement(parent) && token === (parent.propertyName ?? parent.name) && !parent.dotDotDotToken;
  if (isKey && ts.isObjectBindingPattern(parent.parent)) {
    const found = propertiesOf(checker.getTypeAtLocation(parent.parent), token.text).filter(Boolean);
    return found.length > 0 ? found : [undefined];
  }
  const symbol = checker.getSymbolAtLocation(token);
  // Inside its constructor, a parameter that is also a property is a parameter.
  const isParameter = symbol?.flags & ts.SymbolFlags.FunctionScopedVariable && ts.isParameter(symbol.valueDeclaration);
  return isParameter ? [] : [symbol];
}

const definitions = new Map<Node, Subject>();
const undecided: Truth["undecided"] = Object.create(null);

function record(token: Node, symbol: Node): void {
  const { path, line } = placeOf(token);
  const declarations: Node[] = unaliased(symbol)?.declarations ?? [];
  // The property of an object literal tells where a value was put, not whose field it is.
  if (declarations.every((each) => ts.isObjectLiteralElement(each) && ts.isObjectLiteralExpression(each.parent))) {
    undecided[token.text] ??= [];
    undecided[token.text]?.push(`${path}:${line}`);
  }
  if (declarations.some(({ name }) => name === token)) return;
  for (const declaration of declarations.filter((each) => groupOf(each) && meansDeclaration(token, each))) {
    const subject: Subject = definitions.get(declaration) ?? {
      name: declaration.name.text,
      ...placeOf(declaration.name),
      group: groupOf(declaration),
      sites: [],
    };
    subject.sites.push(`${path}:${line}`);
    if (!subject.path.startsWith("..")) definitions.set(declaration, subject);
  }
}

/** A type and a constant of one name are one symbol, and each use means one of them, or both in an import. */
function meansDeclaration(token: Node, declaration: Node): boolean {
  const isType = ts.isInterfaceDeclaration(declaration) || ts.isTypeAliasDeclaration(declaration);
  if (!isType && !ts.isVariableDeclaration(declaration)) return true;
  return (ts.getMeaningFromLocation(token) & ts.getMeaningFromDeclaration(declaration)) !== 0;
}

forEachNode((node) => {
  const isName = ts.isMemberName(node) || ts.isStringLiteralLike(node);
  // A closing tag repeats its opening one.
  if (!isName || ts.findAncestor(node, ts.isJsxClosingElement)) return;
  for (const symbol of symbolsAt(node)) record(node, symbol);
});
process.stdout.write(JSON.stringify({ definitions: [...definitions.values()], undecided }));
