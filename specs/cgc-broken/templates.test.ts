import { expect, test } from "bun:test";
import { join } from "node:path";
import { Notes } from "../../extensions/graph/check/notes.ts";
import { RunCheck } from "../../extensions/graph/check/run-check.ts";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { until } from "../support/sandbox.ts";
import { expectBroken } from "./cases.ts";

const CORE = 'import { Component, Pipe } from "@angular/core";\n';
const PAGE = `${CORE}@Component({ templateUrl: "./page.html" })\nexport class Page {\n  title = "";\n  save() {}\n}`;
const vue = (script, template, setup = "setup") =>
  `<template>\n${template}\n</template>\n<script ${setup} lang="ts">\n${script}\n</script>`;

test("A name that only a template uses is broken by a rename", async () => {
  const renamed = (path, text, from, to, others = {}) => ({
    files: { [path]: text, ...others },
    edit: { [path]: [from, to] },
  });
  const options = (members, template) => vue(`export default {\n${members}\n};`, template, "");
  await expectBroken({
    handler: renamed("a.vue", vue("function save() {}", '<b @click="save"/> // !'), "n save", "n store"),
    parameters: renamed("a.vue", vue("function save(a: A) {}", "{{ save(1) }} // !"), "a: A", "a: A, b: B"),
    destructured: renamed("a.vue", vue("const { rows } = use();", "{{ rows }} // !"), "{ rows } =", "{ lines } ="),
    prop: renamed("Card.vue", vue("defineProps<{ label: string }>();", "{{ label }} // !"), "label:", "text:"),
    namedProps: renamed(
      "Card.vue",
      vue("interface Props { label: string }\ndefineProps<Props>();", "{{ label }} // !"),
      "label:",
      "text:",
      { "a.vue": vue('import Card from "./Card.vue";', '<Card label="a"/> // !') },
    ),
    runtimeProp: renamed("a.vue", vue("defineProps({ label: String });", "{{ label }} // !"), "label:", "text:"),
    tag: renamed("a.vue", vue('import UserCard from "./b.vue";', "<user-card/> // !"), "UserCard", "Card", {
      "b.vue": "<template><b/></template>",
    }),
    optionsProp: renamed("Card.vue", options("props: { label: String }", ""), "label:", "text:", {
      "a.vue": vue('import Card from "./Card.vue";', '<Card label="a"/> // !'),
    }),
    leftOver: renamed("Card.vue", options("props: { id: Number, label: String }", ""), ", label: String", "", {
      "a.vue": vue('import Card from "./Card.vue";', '<Card label="a"/> // ?'),
    }),
    method: renamed("a.vue", options("methods: { save() {} }", "{{ save() }} // !"), "save() {}", "store() {}"),
    data: renamed(
      "a.vue",
      options("data() { return { count: 0 }; },\nwatch: { count() {} }, // !", "{{ count }} // !"),
      "count: 0",
      "total: 0",
    ),
    returned: renamed(
      "a.vue",
      options("setup() {\nconst rows = 1, busy = 2;\nreturn { rows, busy }; }", "{{ rows }} // !"),
      "{ rows, busy }",
      "{ busy }",
    ),
    svelte: renamed("a.svelte", "<script>\nlet count = 0;\n</script>\n{count} // !", "let count", "let total"),
    store: renamed("stores.ts", "export const user = 1;", "user", "me", {
      "a.svelte": '<script>\nimport { user } from "./stores"; // !\n</script>\n{$user.name} // !',
    }),
    angular: renamed("page.ts", PAGE, "title =", "heading =", {
      "page.html": '{{ title }} // !\n<b *ngFor="let title of []">{{ title }}</b>',
      "other.html": "{{ title }}",
    }),
    inherited: renamed("base.ts", "export class Base { busy = false; }", "busy", "idle", {
      "page.ts": `import { Base } from "./base";\n${PAGE.replace("Page {", "Page extends Base {")}`,
      "page.html": "{{ busy }} // !",
    }),
    inline: renamed(
      "page.ts",
      `${CORE}@Component({ template: \`\n{{ load() }} // !\n\` })\nexport class Page { load() {} }`,
      "load() {}",
      "fetch() {}",
    ),
    pipe: renamed(
      "price.ts",
      `${CORE}@Pipe({ name: "price" })\nexport class Price { transform(a) {} }`,
      "price",
      "cost",
      {
        "page.ts": PAGE,
        "page.html": "{{ 1 | price }} // !",
      },
    ),
  });
});

test("A template's globals and variables raise no alarm", async () => {
  const text = await expectBroken({
    vue: {
      files: {
        "a.vue": vue(
          "const item = 1;\nconst label = 2;\nfunction $t() {}",
          '<b v-for="item in 3" label="a" @click="$emit(Math.max($event))">{{ item }}</b>',
        ),
      },
      edit: { "a.vue": ["const item = 1;\nconst label = 2;\nfunction $t() {}", ""] },
    },
    moved: {
      files: { "page.ts": PAGE, "page.html": "{{ title }}" },
      edit: { "page.ts": ["page.html", "view.html"], "page.html": null, "view.html": "{{ title }}" },
    },
    leftOver: {
      files: {
        "Card.vue": vue("defineProps<{ id: number; label: string }>();", ""),
        "a.vue": vue('import Card from "./Card.vue";', "<Card :id='1'/>"),
      },
      edit: { "Card.vue": ["; label: string", ""] },
    },
    followed: {
      files: { "page.ts": PAGE, "page.html": "{{ title }} {{ $any(1) | date }}" },
      edit: { "page.ts": ["title", "heading"], "page.html": ["title", "heading"] },
    },
  });
  expect(text).not.toContain("May be broken");
});

test("The note after an edit names a line of a template", async () => {
  await using box = ownSandbox();
  const folder = box.folder("app", { "page.ts": PAGE, "page.html": '<b (click)="save()"></b>' });
  const { session, service, write } = toolsIn(box, folder);
  const notes = new Notes(session, service);
  notes.beforeEdit("edit", join(folder, "page.ts"));
  write({ "page.ts": PAGE.replace("save", "store") });
  const [early] = await notes.afterTool("edit", true);
  const note = early ?? (await until("a note", async () => (await notes.afterTool("other", true))[0]));
  expect(note).toContain('page.html:1 | <b (click)="save()"></b>');
});

test("An HTML file is a template only while a component names it", async () => {
  await using box = ownSandbox();
  const folder = box.folder("app", { "page.ts": PAGE, "page.html": '<b (click)="save()"></b>' });
  const { symbol, write } = toolsIn(box, folder);
  const asTemplate = await symbol("save");
  write({ "page.ts": PAGE.replace("page.html", "other.html") });
  expect(await symbol("save")).toContain("language without a parser");
  write({ "page.ts": PAGE });
  expect(await symbol("save")).toBe(asTemplate);
  expect(asTemplate).toContain("page.html:1");
  expect(asTemplate).not.toContain("without a parser");
});

test("A first run that edits a template is checked in full", async () => {
  await using box = ownSandbox();
  const { session, service, write } = toolsIn(box, box.folder("app", { "page.ts": PAGE, "page.html": "{{ title }}" }));
  const said = [];
  const notify = (text) => said.push(text);
  session.ui = { hasUI: false, notify, notifyOnce: (_key, text) => notify(text) };
  const check = new RunCheck(session, service, { tell() {}, prompt() {} });
  check.begin();
  await check.beforeChange("page.ts");
  write({ "page.ts": PAGE.replace("title", "heading"), "page.html": "{{ heading }}" });
  await check.end(false);
  expect(said).toEqual([]);
  check.begin();
  await check.beforeChange("page.ts");
  write({ "page.ts": PAGE });
  await check.end(false);
  expect(said).toEqual([expect.stringContaining("1 line broken at page.html:1")]);
});

test("A component is found by the name of its file", async () => {
  await using box = ownSandbox();
  const files = { "UserCard.vue": vue("", "<b/>"), "a.vue": vue('import Card from "./UserCard.vue";', "<Card/>") };
  const text = await toolsIn(box, box.folder("app", files)).symbol("UserCard");
  expect(text).toContain("Callers (1):\n  a.vue:2");
});
