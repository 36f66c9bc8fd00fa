import { readdirSync } from "node:fs";
import { join } from "node:path";
import { cached, corpus, run, unpack } from "../../../corpora.ts";
import { typescriptCorpus } from "../../oracles.ts";
import type { Corpus } from "../../truth.ts";

/** A library that ships its sources. Only its callers are scored. */
function library(name: string, spec: string): Corpus {
  const source = (): string =>
    cached(`corpora/${name}`, (scratch) => {
      run(scratch, "npm", "pack", "--silent", spec);
      const [archive = ""] = readdirSync(scratch);
      return join(unpack(scratch, archive), "src");
    });
  const { references: _references, ...callsAlone } = typescriptCorpus(name, source);
  return callsAlone;
}

export default [
  typescriptCorpus("rxjs", () => corpus("rxjs")),
  typescriptCorpus("zod", () => corpus("zod")),
  library("mobx", "mobx@7.1.8"),
  library("reduxjs-toolkit", "@reduxjs/toolkit@2.17.0"),
  library("tanstack-table-core", "@tanstack/table-core@8.21.3"),
  library("effect", "effect@3.22.6"),
];
