// Plain JavaScript, because Node strips no types under node_modules, where an installed package lies. Bun does.
import { readFileSync } from "node:fs";
import module from "node:module";

if (!process.versions.bun) {
  module.registerHooks({
    load(url, context, nextLoad) {
      if (!url.endsWith(".ts")) return nextLoad(url, context);
      const source = module.stripTypeScriptTypes(readFileSync(new URL(url), "utf8"));
      return { format: "module", source, shortCircuit: true };
    },
  });
}

await import("./serve.ts");
