/** What `self` is at a place, and where a definition there goes. */
import { type BindingKind, DEFINITION, type DefinitionKind, type Expression } from "../../../read/facts.ts";
import { type Node, required } from "../../../read/syntax/node.ts";
import type { Reader } from "../../../read/syntax/reader.ts";
import { perFile } from "../../../read/syntax/syntax.ts";
import { THIS } from "../../../read/tables.ts";
import { isAnonymous, memberKey, singletonOf, TOP_LEVEL, typeNameOf } from "../keys.ts";
import { documentationOf } from "./comments.ts";

/** Where a definition's row has its documentation. */
const DOCUMENTATION = 7;

const CLASS_ITSELF: Expression = ["static"];

/** Something that `self` may be: an instance of a class, or the class itself. */
export interface SelfObject {
  holder: string;
  /** Null where it is unknown. */
  value: Expression;
}

/** The state of a class's body, which its statements change for those after them. */
export interface ClassBodyState {
  /** The last `private`, `module_function` or the like that had no arguments. */
  modifier: string;
  /** The methods that it has defined so far, by their `memberKey`. */
  methods: Map<string, { definition: number; value: Expression }>;
}

export interface LexicalContext {
  /** The class or module that the text lies within, which holds its constants. */
  nesting: string;
  /** The index of the definition around it, or -1. */
  owner: number;
  /** What `def name` adds to. */
  instance: SelfObject;
  /** What `def self.name` adds to. */
  singleton: SelfObject;
  self: SelfObject;
  classBody: ClassBodyState;
  /** The method that it lies within. */
  method?: { name: string; scope: number };
  /** What an example group describes. */
  described?: Expression;
}

export const newClassBody = (): ClassBodyState => ({ modifier: "", methods: new Map() });

export function selfObjectsOf(holder: string): Pick<LexicalContext, "instance" | "singleton"> {
  return { instance: { holder, value: THIS }, singleton: { holder: singletonOf(holder), value: CLASS_ITSELF } };
}

const contextsOf = perFile(() => {
  const main = { holder: TOP_LEVEL, value: null };
  const file: LexicalContext = {
    nesting: "",
    owner: -1,
    instance: main,
    singleton: main,
    self: main,
    classBody: newClassBody(),
  };
  return { file, inside: new Map<Node, LexicalContext>(), typeNames: new Map<number, string>() };
});

export function contextAt(reader: Reader, node: Node): LexicalContext {
  const { file, inside } = contextsOf(reader);
  const passed: Node[] = [];
  let around = node.parent;
  for (; around && !inside.has(around); around = around.parent) passed.push(around);
  const context = (around && inside.get(around)) ?? file;
  // A long chain of calls would otherwise be climbed once for each of them.
  for (const each of passed) inside.set(each, context);
  return context;
}

/** Sets the context of what lies inside a node. */
export function enter(reader: Reader, node: Node, changes: Partial<LexicalContext>): LexicalContext {
  const context = { ...contextAt(reader, node), ...changes };
  contextsOf(reader).inside.set(node, context);
  return context;
}

export interface Member {
  holder: string;
  name: string;
  kind: DefinitionKind;
  value: Expression;
  /** Default: `both`. */
  binding?: BindingKind;
  /** Where the name is written. */
  written: Node;
  /** Where its signature ends. */
  body?: Node | undefined;
  signature?: string;
}

/** Defines a method, a constant or a field, binds it in its holder, and returns its index. */
export function defineMember(reader: Reader, node: Node, member: Member): number {
  const { holder, name, kind, value, written, body, signature, binding = "both" } = member;
  const { owner } = contextAt(reader, node);
  const { typeNames } = contextsOf(reader);
  const definition = reader.define(node, written, kind, body);
  const row = required(reader.definitions[definition]);
  const typeName = isAnonymous(holder) ? "" : typeNameOf(holder);
  const hasOwner = typeName !== "" || isAnonymous(holder);
  row[DEFINITION.name] = name;
  row[DEFINITION.owner] = hasOwner ? owner : -1;
  if (signature) row[DEFINITION.signature] = signature;
  row[DOCUMENTATION] = documentationOf(node);
  if (typeName && typeName !== typeNames.get(owner)) row[DEFINITION.qualifier] = typeName;
  if (kind === "class" || kind === "module") typeNames.set(definition, typeName ? `${typeName}.${name}` : name);
  reader.bind(memberKey(holder, name), binding, value, node, { definition });
  return definition;
}
