/** Translations from a node to a term of a sketch that several languages share. */
import type { Term } from "../sketch.ts";
import type { Node } from "./node.ts";
import type { Sketcher } from "./sketcher.ts";

export const name = (_sketcher: Sketcher, node: Node): Term => node.text;

/** For brackets, and whatever else means the same as its first part. */
export const firstPart = (sketcher: Sketcher, node: Node): Term => sketcher.term(node.part());

export const list = (sketcher: Sketcher, node: Node): Term => ["list", ...sketcher.all(node.parts)];

export const skipped = (): Term => null;
