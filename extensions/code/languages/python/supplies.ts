/** What keeps a line working after a name is gone: `global`, the models of Django and pydantic, a guarded import. */
import { escapeRegExp } from "../../../text.ts";
import type { Definition } from "../../link/model.ts";
import type { LostNameSource } from "../../link/rules.ts";

const CATCHES_IMPORT_ERROR = /^\s*except(\s*:|\b.*\b(ImportError|ModuleNotFoundError|Exception)\b)/;
const OF_EVERY_OBJECT = /^__(repr|str|eq|ne|hash|format|new|setattr|delattr|getattribute|reduce|init_subclass)__$/;

/** A relation of a Django model also has its key. */
export function accessorsOf({ name, kind, signature }: Definition): string[] {
  return kind === "field" && /\b(ForeignKey|OneToOneField)\(/.test(signature) ? [`${name}_id`] : [];
}

export function maySupply({ name, lost, source, isHome, use, hasUnseenBase }: LostNameSource): boolean {
  if (!isHome) return false;
  const has = (pattern: string): boolean => new RegExp(pattern, "m").test(source);
  if (!lost?.owner) return has(`^\\s+global .*\\b${escapeRegExp(name)}\\b`);
  if (OF_EVERY_OBJECT.test(name)) return true;
  if (!hasUnseenBase) return false;
  const isDefaultOfModel = name === "objects" || (name === "id" && /\wField\(/.test(lost.signature));
  const relation = /^(.+)_id$/.exec(name)?.[1];
  const isKeyOfRelation =
    relation !== undefined && has(`^\\s+${escapeRegExp(relation)}\\b.*(ForeignKey|OneToOneField)\\(`);
  const isAlias = use.kind === "key" && has(`alias\\s*=.*["']${escapeRegExp(name)}["']|\\balias_generator\\b`);
  return isDefaultOfModel || isKeyOfRelation || isAlias;
}

/** Whether it stands in a `try` that catches its failure. */
export function isOptionalImport(source: string, line: number): boolean {
  const lines = source.split("\n");
  const indentOf = (text = ""): number => text.search(/\S/);
  const isCode = (text: string): boolean => /^\s*[^\s#]/.test(text);
  const statement = lines.slice(0, line).findLastIndex((text) => /^\s*(from|import) /.test(text));
  const isOuter = (text: string): boolean => isCode(text) && indentOf(text) < indentOf(lines[statement]);
  if (!/^\s*try\s*:/.test(lines.slice(0, statement).findLast(isOuter) ?? "")) return false;
  const following = lines.slice(line).filter(isOuter);
  const end = following.findIndex((text) => !/^\s*except\b/.test(text));
  return following.slice(0, end < 0 ? undefined : end).some((text) => CATCHES_IMPORT_ERROR.test(text));
}
