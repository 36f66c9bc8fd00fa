/** Classes and modules, in all the ways to write one, and what they inherit and mix in. */
import type { Expression } from "../../../read/facts.ts";
import type { Node } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { lastName, memberChain } from "../../../read/tables.ts";
import {
  type AncestorKind,
  ancestorKey,
  ancestryMarker,
  anonymous,
  classMethodsOf,
  EXAMPLES,
  HOLDER,
  OUTSIDE,
  qualified,
  ROOT,
  singletonOf,
} from "../keys.ts";
import {
  contextAt,
  defineMember,
  enter,
  type LexicalContext,
  newClassBody,
  type SelfObject,
  selfObjectsOf,
} from "./context.ts";
import { classMakerOf, isConstant, isOnSelf, lastSegment, positionalArguments, segmentsOf } from "./nodes.ts";

/** The full name of a path that is written inside `nesting`, as far as one file can tell. */
export function fullName(nesting: string, [first, ...rest]: string[]): string {
  if (first === undefined) return nesting;
  if (first === "") return rest.join(".");
  const around = nesting ? nesting.split(".") : [];
  const level = around.lastIndexOf(first);
  return [...(level < 0 ? around : around.slice(0, level)), first, ...rest].join(".");
}

/** Makes the scope that `node` opens stand for a holder. */
export function openHolder(
  reader: Reader,
  node: Node,
  holder: string,
  changes: Partial<LexicalContext> = {},
): LexicalContext {
  reader.bind(HOLDER, "value", ["literal", holder], node, { scope: reader.scopeOf(node) });
  const selves = selfObjectsOf(holder);
  return enter(reader, node, { ...selves, self: selves.singleton, classBody: newClassBody(), ...changes });
}

export function addAncestor(
  reader: Reader,
  node: Node,
  holder: string,
  ancestorKind: AncestorKind,
  ancestor: Expression,
): void {
  reader.bind(ancestorKey(holder, ancestorKind), "value", ancestor, node);
  reader.extended.add(ancestryMarker(holder)).add(lastName(ancestor));
}

/** `node` is a `class`, a `module`, or an assignment of `Struct.new` or the like to a constant. */
export function readModule(reader: Reader, node: Node): void {
  const path = node.field("name") ?? node.get("left");
  const maker = node.field("right");
  const written = lastSegment(path);
  const around = fullName(contextAt(reader, node).nesting, segmentsOf(path).slice(0, -1));
  const holder = qualified(around, written.text);
  const owner = defineMember(reader, node, {
    holder: around,
    name: written.text,
    kind: node.is("module") || classMakerOf(maker) === "Module.new" ? "module" : "class",
    value: ["scope", reader.scopeOf(node)],
    written,
    body: maker ? maker.field("block") : (node.field("body") ?? node.children.at(-1)),
  });
  openHolder(reader, node, holder, maker ? { owner } : { owner, nesting: holder });
  inherit(reader, node, holder, maker ?? node.field("superclass")?.part());
}

export function readAnonymousClass(reader: Reader, call: Node): void {
  const holder = anonymous(reader.scopeOf(call));
  openHolder(reader, call, holder);
  inherit(reader, call, holder, call);
}

function inherit(reader: Reader, node: Node, holder: string, written: Node | undefined): void {
  const maker = classMakerOf(written);
  const parent = written && maker === "Class.new" ? positionalArguments(written)[0] : written;
  if (!parent || maker === "Module.new") return;
  // In `Migration[7.1]`, the class is the one before the brackets.
  const superclass = outerConstant(parent.is("element_reference") ? parent.get("object") : parent);
  reader.extend(reader.rowOf(node), [superclass]);
  addAncestor(reader, node, holder, "superclass", superclass);
}

/** A constant that is looked up around the innermost class and not inside it, as its superclass is. */
export function outerConstant(node: Node): Expression {
  const [first, ...rest] = segmentsOf(node);
  if (first === undefined) return null;
  return first === "" ? memberChain(rest, ROOT) : memberChain([first, ...rest], OUTSIDE);
}

export function readSingletonClass(reader: Reader, node: Node): void {
  const singleton = singletonFor(reader, node, node.get("value"));
  enter(reader, node, { instance: singleton, self: singleton, classBody: newClassBody() });
}

/** Where the methods go that are defined on this very object. */
export function singletonFor(reader: Reader, node: Node, object: Node): SelfObject {
  const { nesting, singleton, self } = contextAt(reader, node);
  if (object.is("self") && (self === singleton || self.value === null)) return singleton;
  if (!isConstant(object)) return { holder: anonymous(reader.scopeOf(node)), value: null };
  return { holder: singletonOf(fullName(nesting, segmentsOf(object))), value: reader.expression(object) };
}

/** `include`, `prepend` or `extend`. */
export function readMixins(reader: Reader, call: Node, how: string, mixins: Node[]): void {
  const includer = includerOf(reader, call, how === "extend");
  if (includer === undefined) return;
  const { nesting } = contextAt(reader, call);
  // Of several in one call, the first is searched first, as if it had been added last.
  for (const mixin of mixins.toReversed()) {
    const ancestor = mixin.is("self") ? memberChain(nesting.split("."), ROOT) : reader.expression(mixin);
    addAncestor(reader, call, includer, how === "prepend" ? "prepend" : "include", ancestor);
    const isOwnBase = isOnSelf(call) && isConstant(mixin) && reader.innermost.kind === "class";
    if (isOwnBase) reader.extend(reader.innermost, [ancestor]);
  }
}

/** The holder that gets the mixin. Undefined if that is unknown. */
function includerOf(reader: Reader, call: Node, isExtend: boolean): string | undefined {
  const { nesting, instance, singleton, self, method } = contextAt(reader, call);
  const receiver = call.field("receiver");
  if (!receiver || receiver.is("self")) {
    // What a class method mixes in goes to whoever calls that. An object may extend itself, though.
    if (method) return isExtend && self === instance ? instance.holder : undefined;
    return isExtend ? singleton.holder : instance.holder;
  }
  if (isConstant(receiver)) {
    const named = fullName("", segmentsOf(receiver));
    return isExtend ? singletonOf(named) : named;
  }
  if (method?.name === "included" || method?.name === "prepended") return isExtend ? classMethodsOf(nesting) : nesting;
  const isConfiguration = !method && !nesting && /^c(?:onfig)?$/.test(receiver.text);
  return isConfiguration ? EXAMPLES : undefined;
}
