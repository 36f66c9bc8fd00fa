/** The `[section]` and `key = value` lines that INI and TOML share. A value stays text until it is asked for. */

export interface ConfigSection {
  name: string;
  values: Map<string, string>;
}

const HEADER = /^\s*\[\[?\s*(?<name>[\w.:"' -]+?)\s*\]\]?\s*$/;
const ENTRY = /^(?<indent>\s*)["']?(?<key>[\w.-]+)["']?\s*[=:]\s*(?<value>.*)$/;
const STRING = /"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'/g;
const STRING_OR_COMMENT = new RegExp(String.raw`${STRING.source}|(?:^|\s)#.*|^\s*;.*`, "g");

/** The sections of a file, in the file's order. What comes before the first header is the section "". */
export function sectionsOf(text: string): ConfigSection[] {
  let section: ConfigSection = { name: "", values: new Map() };
  const sections = [section];
  let key = "";
  for (const line of text.split("\n").map(withoutComment)) {
    const value = section.values.get(key) ?? "";
    const isInsideValue = isOpen(value);
    const header = isInsideValue ? undefined : HEADER.exec(line)?.groups;
    const entry = isInsideValue ? undefined : ENTRY.exec(line)?.groups;
    // In INI, an indented line goes on with the value above it, even if it looks like an entry.
    const isContinuation = entry?.indent && key && isBare(value);
    if (header) {
      section = { name: header.name ?? "", values: new Map() };
      sections.push(section);
      key = "";
    } else if (entry && !isContinuation) {
      key = entry.key ?? "";
      section.values.set(key, entry.value ?? "");
    } else if (key && line.trim()) {
      section.values.set(key, `${value}\n${line.trim()}`);
    }
  }
  return sections;
}

export function sectionNamed(text: string, ...names: string[]): ConfigSection | undefined {
  return sectionsOf(text).find(({ name }) => names.includes(name));
}

function withoutComment(line: string): string {
  return line.replace(STRING_OR_COMMENT, (match) => (/^["']/.test(match) ? match : "")).trimEnd();
}

/** Whether a TOML array or long string goes on. */
function isOpen(value: string): boolean {
  if (/^(?:"""|''')/.test(value)) return value.length < 6 || !value.endsWith(value.slice(0, 3));
  if (!value.startsWith("[")) return false;
  const brackets = value.replace(STRING, "");
  return brackets.split("[").length > brackets.split("]").length;
}

/** Only a bare value, as INI has, may go on in an indented line. */
function isBare(value: string): boolean {
  return !/^(?:["'[{\d]|true$|false$)/.test(value);
}

/** The strings of a TOML value, or an INI value as it stands. */
export function stringsOf(value = ""): string[] {
  if (/^(?:"""|''')/.test(value)) return [value.slice(3, -3)];
  if (!/^["'[{]/.test(value)) return value ? [value] : [];
  return [...value.matchAll(STRING)].map(([, double, single]) => single ?? double?.replace(/\\(["\\])/g, "$1") ?? "");
}

/** A list, whether it is written as an array or as words. */
export function listItemsOf(value = ""): string[] {
  return value.startsWith("[") ? stringsOf(value) : stringsOf(value).flatMap((text) => text.match(/\S+/g) ?? []);
}
