/** The files whose extension does not tell their language. They have one only while a source names them as its template. */
import { posix } from "node:path";
import { DIALECTS } from "../../code/languages/index.ts";
import type { Dialect } from "../../code/read/dialect.ts";
import { type FileFacts, failedToParse } from "../../code/read/facts.ts";

export type Templates = ReadonlyMap<string, Dialect>;

export function templatesNamedBy(sources: ReadonlyMap<string, FileFacts>): Templates {
  const templates = new Map<string, Dialect>();
  for (const [path, facts] of sources) {
    if (failedToParse(facts)) continue;
    for (const [relative, language] of facts.templates ?? []) {
      const dialect = DIALECTS.find((each) => each.language === language);
      if (dialect) templates.set(posix.join(posix.dirname(path), relative), dialect);
    }
  }
  return templates;
}
