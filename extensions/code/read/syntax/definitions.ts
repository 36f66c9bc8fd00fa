/** The rows of a file's definitions, each with its lines, its signature and the definition that owns it. */
import { DEFINITION, type DefinitionKind, type DefinitionRow, type FieldKind, isFieldKind } from "../facts.ts";
import { firstLine } from "../tables.ts";
import { type Node, required } from "./node.ts";
import type { SourceText } from "./source-text.ts";
import type { Syntax } from "./syntax.ts";

export interface FieldOptions {
  /** Default: `field`. */
  kind?: FieldKind;
  /** The definition that has the field. Default: the field or the definition that it is written inside. */
  owner?: number | undefined;
}

/** A definition whose text is still being read. */
interface Owner {
  end: number;
  definition: number;
}

export class Definitions {
  /** The last character of each name that a definition is given. */
  readonly namePositions = new Set<number>();
  readonly #rows: DefinitionRow[];
  readonly #syntax: Syntax;
  readonly #text: SourceText;
  /** The definitions around the current node. */
  readonly #owners: Owner[] = [];
  /** The fields around it, which own nothing but other fields. */
  readonly #fields: Owner[] = [];
  /** The latest definition that the next one of its name continues. */
  #overloaded: number | undefined;

  constructor(rows: DefinitionRow[], syntax: Syntax, text: SourceText) {
    this.#rows = rows;
    this.#syntax = syntax;
    this.#text = text;
  }

  /** A `name` that is a string is the one that the language gives to something unnamed. */
  add(node: Node, name: Node | string, kind: DefinitionKind, body?: Node, qualifier?: string): number {
    const row = this.#rowOf(node, name, kind, ownerAt(this.#owners, node), body);
    if (qualifier) row[DEFINITION.qualifier] = qualifier;
    const definition = this.#rows.push(row) - 1;
    this.#owners.push({ end: node.end, definition });
    return definition;
  }

  addField(node: Node, name: Node, { kind = "field", owner }: FieldOptions): number {
    const innermost = Math.max(ownerAt(this.#owners, node), ownerAt(this.#fields, node));
    const definition = this.#rows.push(this.#rowOf(node, name, kind, owner ?? innermost)) - 1;
    this.#fields.push({ end: node.end, definition });
    return definition;
  }

  expectOverload(definition: number): void {
    this.#overloaded = definition;
  }

  /** Joins the latest definition to the one before it, if that expects it. Returns the index that it then has. */
  mergeOverload(): number {
    const latest = this.#rows.length - 1;
    const previous = this.#rows.findLastIndex(([, kind], index) => index < latest && !isFieldKind(kind));
    if (previous !== this.#overloaded) return latest;
    const [previousName, , , startLine, , previousOwner, , previousDoc] = required(this.#rows[previous]);
    const [name, kind, line, , endLine, owner, signature, doc] = required(this.#rows[latest]);
    if (name !== previousName || owner !== previousOwner) return latest;
    this.#rows.pop();
    this.#rows[previous] = [name, kind, line, startLine, endLine, owner, signature, doc || previousDoc];
    required(this.#owners.at(-1)).definition = previous;
    return previous;
  }

  #rowOf(node: Node, name: Node | string, kind: DefinitionKind, owner: number, body?: Node): DefinitionRow {
    const text = this.#text;
    const first = this.#firstNodeOf(node);
    const isWritten = typeof name !== "string";
    if (isWritten) this.namePositions.add(name.end - 1);
    return [
      isWritten ? name.text.replace(/^["'`]+|["'`]+$/g, "") : name,
      kind,
      text.lineAt(isWritten ? name.start : node.start),
      text.lineAt(first.start),
      text.lineAt(node.end - 1),
      owner,
      text.signature(node, body, (kind === "variable" || isFieldKind(kind)) && !body, this.#headOf(node).start),
      firstLine(this.#syntax.documentation?.(body) ?? text.commentsAbove(first)),
    ];
  }

  /** Where its signature starts: after its attributes, in a grammar that has those inside it. */
  #headOf(node: Node): Node {
    const { attributes = [] } = this.#syntax;
    const isHead = (child: Node): boolean => !attributes.includes(child.type) && !child.isExtra;
    const head = node.children.find(isHead) ?? node;
    // They may also open a list of modifiers.
    return head.children[0]?.is(...attributes) ? (head.children.find(isHead) ?? head.next ?? head) : head;
  }

  /** Where a definition's text starts: at the `export`, the decorators or the attributes before it. */
  #firstNodeOf(node: Node): Node {
    const { wrappers = [], attributes = [] } = this.#syntax;
    let first = node;
    while (first.parent && wrappers.includes(first.parent.type)) first = first.parent;
    for (let before = first.previous; before; before = before.previous) {
      if (attributes.includes(before.type)) first = before;
      else if (before.isNamed) break;
    }
    return first;
  }
}

/** The innermost of `owners` that is still open at the node, or -1. It drops those that have ended. */
function ownerAt(owners: Owner[], node: Node): number {
  while ((owners.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= node.start) owners.pop();
  return owners.at(-1)?.definition ?? -1;
}
