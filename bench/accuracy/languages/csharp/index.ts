import { debianSource } from "../../debian.ts";
import { consult } from "../../oracles.ts";
import type { Corpus } from "../../truth.ts";
import { roslynCalls } from "./roslyn.ts";

function csharpCorpus(name: string, source: () => string): Corpus {
  return {
    name,
    source,
    files: /\.cs$/,
    oracle: "Roslyn",
    calls: () =>
      consult(["languages/csharp/Calls.cs", "languages/csharp/roslyn.ts"], source(), (script) =>
        roslynCalls(script, source()),
      ),
    target: { recall: 92, precision: 98 },
  };
}

export default [
  csharpCorpus("newtonsoft-json", () => debianSource("newtonsoft-json", "6.0.8+dfsg-1.1")),
  csharpCorpus("dnlib", () => debianSource("dnlib", "2.1-3")),
];
