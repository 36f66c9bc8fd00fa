/** `node tsc-calls.ts NODE_MODULES ROOT`: prints where the TypeScript compiler says that each call goes. */
import type { Subject, Truth } from "./truth.ts";
import { checker, forEachNode, type Node, placeOf, ts, unaliased } from "./tsc-program.ts";

function calleeOf(node: Node): Node {
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node)) return node.expression;
  if (ts.isTaggedTemplateExpression(node)) return node.tag;
  return ts.isJsxOpeningLikeElement(node) ? node.tagName : undefined;
}

/** Functions, classes, methods, and the variables and properties that are written as one of those. */
function isDefinition(declaration: Node): boolean {
  const isCallable = (node: Node): boolean => node && (ts.isFunctionLike(node) || ts.isClassLike(node));
  if (ts.isParameter(declaration) || ts.isAccessor(declaration) || !declaration.name) return false;
  const isTopLevel = ts.isVariableDeclaration(declaration) && ts.isSourceFile(declaration.parent.parent.parent);
  const isTypedProperty = !ts.isVariableDeclaration(declaration) && isCallable(declaration.type);
  return isTopLevel || isTypedProperty || isCallable(declaration) || isCallable(declaration.initializer);
}

const definitions = new Map<Node, Subject>();
const undecided: Truth["undecided"] = Object.create(null);

function record(token: Node): void {
  const { path, line } = placeOf(token);
  const symbol = unaliased(checker.getSymbolAtLocation(token));
  const declarations: Node[] = (symbol?.declarations ?? []).filter(isDefinition);
  const isKnown = symbol?.declarations?.some((each: Node) => isDefinition(each) || ts.isParameter(each));
  if (!isKnown) undecided[token.text] = [...(undecided[token.text] ?? []), `${path}:${line}`];
  for (const declaration of declarations) {
    // Overloads are one definition, at the last of them.
    const last = declarations.findLast(({ parent }) => parent === declaration.parent);
    const subject: Subject = definitions.get(last) ?? { name: last.name.text, ...placeOf(last.name), sites: [] };
    subject.sites.push(`${path}:${line}`);
    if (!subject.path.startsWith("..")) definitions.set(last, subject);
  }
}

forEachNode((node) => {
  let callee = calleeOf(node);
  while (callee && (ts.isNonNullExpression(callee) || ts.isParenthesizedExpression(callee))) callee = callee.expression;
  if (callee && ts.isPropertyAccessExpression(callee)) record(callee.name);
  else if (callee && ts.isIdentifier(callee)) record(callee);
});
process.stdout.write(JSON.stringify({ definitions: [...definitions.values()], undecided }));
