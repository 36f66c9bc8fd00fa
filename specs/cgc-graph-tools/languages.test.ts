import { expect, test } from "bun:test";
import { startPi } from "../support/pi.ts";
import { Sandbox } from "../support/sandbox.ts";

/** Each has a `Bell` and a `Horn` that can `ring`, and calls that of a `Bell` on line 2 of its second file. */
const PROJECTS = {
  "C++": {
    "bell.h": "struct Bell { void ring() {} };\nstruct Horn { void ring() {} };",
    "use.cc": '#include "bell.h"\nvoid go(Bell* bell) { bell->ring(); }',
  },
  "C#": {
    "Bell.cs": "class Bell { public void ring() {} }\nclass Horn { public void ring() {} }",
    "Use.cs": "class Use {\n  void Go(Bell bell) { bell?.ring(); }\n}",
  },
  Kotlin: {
    "Bell.kt": "class Bell { fun ring() {} }\nclass Horn { fun ring() {} }\n",
    "Use.kt": "fun go(bell: Bell?) {\n  bell?.ring()\n}\n",
  },
  PHP: {
    "Bell.php": "<?php class Bell { function ring() {} }\nclass Horn { function ring() {} }",
    "use.php": "<?php\nfunction go(Bell $bell) { $bell?->ring(); }",
  },
  Ruby: {
    "bell.rb": "class Bell; def ring; end; end\nclass Horn; def ring; end; end",
    Rakefile: "task :go do\n  Bell.new.ring\nend",
  },
  Vue: {
    "bell.ts": "export class Bell { ring() {} }\nexport class Horn { ring() {} }",
    "Use.vue": `<template>\n  <b @click="bell.ring()" />\n</template>
<script setup>\nimport { Bell } from "./bell";\nconst bell = new Bell();\n</script>`,
  },
};

test("C++, C#, Kotlin, PHP, Ruby and templates are linked by type, without cgc", async () => {
  await using box = new Sandbox();
  const files = Object.assign({}, ...Object.values(PROJECTS));
  const pi = await startPi(box, box.repo("bells", files), { env: { CGC_EXECUTABLE: `${box.root}/no-cgc` } });
  for (const [definer, user] of Object.values(PROJECTS).map(Object.keys)) {
    const names = [`${definer}:Bell.ring`, `${definer}:Horn.ring`];
    const { details } = await pi.callTool("graph_symbol", { names });
    const callers = details.symbols.map((symbol) =>
      symbol.callers.map((each) => `${each.path}:${each.line} ${each.certainty}`),
    );
    expect(callers).toEqual([[`${user}:2 linked`], []]);
  }
});
