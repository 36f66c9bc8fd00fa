/** A node of a syntax tree, as a plain object. The types and field names are those of the language's grammar. */

/** In code that is half written, a node may lack a part that the grammar otherwise guarantees. */
export class MissingPart extends Error {
  override readonly name = "MissingPart";
}

export function required<T>(part: T | undefined): T {
  if (part === undefined) throw new MissingPart();
  return part;
}

/** What the grammar says of all nodes of one type. */
export interface NodeKind {
  type: string;
  /** False for keywords and punctuation. */
  isNamed: boolean;
  /** Whether it can stand anywhere and means nothing there, as a comment does. */
  isExtra: boolean;
}

/** Shared by all leaves, which are most of a tree. */
const NO_CHILDREN: Node[] = [];

export class Node {
  readonly type: string;
  readonly isNamed: boolean;
  readonly isExtra: boolean;
  /** Offsets in UTF-16 units, so that they index a string. */
  readonly start: number;
  readonly end: number;
  readonly parent: Node | undefined;
  /** What its parent calls it. */
  readonly fieldName: string | undefined;
  #children = NO_CHILDREN;
  readonly #index: number;
  readonly #source: string;

  /** Becomes the last child of `parent`. */
  constructor(
    source: string,
    kind: NodeKind,
    start: number,
    end: number,
    parent: Node | undefined,
    fieldName: string | undefined,
  ) {
    this.type = kind.type;
    this.isNamed = kind.isNamed;
    this.isExtra = kind.isExtra;
    this.start = start;
    this.end = end;
    this.parent = parent;
    this.fieldName = fieldName;
    this.#source = source;
    this.#index = parent?.children.length ?? 0;
    if (parent && this.#index === 0) parent.#children = [this];
    else if (parent) parent.#children.push(this);
  }

  get children(): readonly Node[] {
    return this.#children;
  }

  get text(): string {
    return this.#source.slice(this.start, this.end);
  }

  /** The parent, of a node that cannot be the root. */
  get holder(): Node {
    return required(this.parent);
  }

  get previous(): Node | undefined {
    return this.#index > 0 ? this.parent?.children[this.#index - 1] : undefined;
  }

  get next(): Node | undefined {
    return this.parent?.children[this.#index + 1];
  }

  /** The named children, without comments. */
  get parts(): Node[] {
    return this.children.filter(isPart);
  }

  is(...types: string[]): boolean {
    return types.includes(this.type);
  }

  /** Whether a child is of one of these types, which may be keywords. */
  has(...types: string[]): boolean {
    return this.children.some((child) => types.includes(child.type));
  }

  /** The first of `parts`, or the first that is of one of these types. */
  part(...types: string[]): Node | undefined {
    return this.children.find((child) => isPart(child) && (types.length === 0 || types.includes(child.type)));
  }

  /** The innermost node around this one that is of one of these types. */
  ancestor(...types: string[]): Node | undefined {
    let outer = this.parent;
    while (outer && !outer.is(...types)) outer = outer.parent;
    return outer;
  }

  field(name: string): Node | undefined {
    return this.children.find((child) => child.fieldName === name);
  }

  /** A field that the grammar guarantees. */
  get(name: string): Node {
    return required(this.field(name));
  }

  /** A field that repeats, without the commas. */
  fields(name: string): Node[] {
    return this.children.filter((child) => child.fieldName === name && child.isNamed);
  }

  /** The `parts` of a field. None if it is absent. */
  partsOf(name: string): Node[] {
    return this.field(name)?.parts ?? [];
  }

  /** The text of a field. Empty if it is absent. */
  textOf(name: string): string {
    return this.field(name)?.text ?? "";
  }
}

function isPart(node: Node): boolean {
  return node.isNamed && !node.isExtra;
}
