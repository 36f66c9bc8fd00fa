/** Vue and Svelte components, read as the scripts that they hold. */
import type { Syntax } from "../../read/syntax/syntax.ts";
import { syntax as typescript } from "./reader.ts";

const SCRIPT = /(<script(?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?>)(.*?)<\/script\s*>/gis;

export const syntax: Syntax = { ...typescript, extract: scriptsOf };

function scriptsOf(source: string): string {
  let scripts = "";
  let position = 0;
  for (const match of source.matchAll(SCRIPT)) {
    const [, tag = "", script = ""] = match;
    const start = match.index + tag.length;
    const lineBreaks = source.slice(position, start).replace(/[^\n]+/g, "");
    scripts += lineBreaks + script;
    position = start + script.length;
  }
  return scripts;
}
