/** The templates of Vue, Svelte and Angular. A mark in markup is plain text there. */
import { describe, expect, test } from "bun:test";
import { checkLinks, checkReferences, load } from "./cases.ts";

const MODELS = `export class User {
  name = "";
  friends: User[] = [];
  greet() {}
}
export class Group { name = ""; greet() {} }
export function money(amount) {}`;
const ANGULAR =
  'import { Component, Pipe, inject, signal } from "@angular/core";\nimport { User, money } from "./models";';

describe("references", () =>
  checkReferences({
    "Vue: script setup": {
      "models.ts": MODELS,
      "UserCard.vue": `<script setup lang="ts">
import type { User } from "./models";
defineProps<{ user: User; fullWidth: boolean }>();
</script>
<template>
  {{ user.name }} // => read User.name, read user
</template>`,
      "Page.vue": `<template>
  {{ money(total) }} // => call money, read total
  <b @click="save"/> // => read save
  <b v-on:click.stop="total++; save()"/> // => call save, write total
  <b :class="{ save: total > 1 &amp;&amp; true }"/> // => read total
  <b v-model.trim="total"/> // => write total
  <b :total/> // => read total
  <b :[total]="1" v-focus/> // => read total, read vFocus
  <b title="total" class="save">total</b> // => nothing
  <!-- {{ total }} <UserCard/> --> // => nothing
  <p v-pre><i :a="total">{{ total }}</i></p> // => nothing
  {{ total }} // => read total
  <li :key="total.name"
      v-for="(total, save) in users">
    {{ total.greet(save) }} // => call User.greet
    <i v-for="total of total.friends">{{ total.name }}</i> // => read User.friends, read User.name
  </li>
  <UserCard v-slot="{ total }" :a="total"> // => call default, read total
    {{ total }} // => nothing
  </UserCard>
  <user-card full-width/> // => call default, key fullWidth
  <template #row="{ save }">{{ save() }}</template> // => ?
  {{ current.name }} // => read User.name, read current
  {{ first.name }} // => read User.name, read first
  {{
    total // => read total
  }}
</template>
<script setup lang="ts">
import { computed, ref } from "vue";
import { money, type User } from "./models";
import UserCard from "./UserCard.vue";
let total = 0;
const users = ref<User[]>([]);
const current = ref<User>();
const first = computed(() => users.value[0]);
const vFocus = {};
function save() {}
current.value.greet(); // => call User.greet, read current
</script>
<style>
b { width: v-bind(total) } // => read total
</style>
<docs>{{ total }} // => nothing
</docs>`,
    },
    "Vue: the Options API": {
      "models.ts": MODELS,
      "mixin.js": "export default { methods: { track() {} } };",
      "Card.vue": "<template><b/></template>",
      "Page.vue": `<template><div>
  {{ name }} // => read default.name
  {{ data }} // => read default.data
  {{ user.name }} // => read User.name, read default.user
  {{ count }} // => read default.count
  {{ double }} // => read default.double
  <b @click="save(1)"/> // => call default.save
  {{ load() }} // => call default.setup.load
  {{ busy }} // => read default.busy
  {{ owner.name }} // => read User.name
  {{ track() }} // => call track
  {{ format(1) }} // => call default.format, call money
  {{ [1].map((count) => count) }} // => nothing
  <b v-for="count in 3">{{ count }}</b> // => nothing
  <Card/> // => call default
  <other-card/> // => call default
  <lazy-card/> // => call default
</div></template>
<script lang="ts">
import { defineComponent } from "vue";
import Card from "./Card.vue";
import mixin from "./mixin";
import { money, User } from "./models";
export default defineComponent({
  name: "Page",
  components: { Card, OtherCard: Card, "lazy-card": () => import("./Card.vue") },
  mixins: [mixin],
  props: { name: String, data: Object, user: { type: Object as () => User } },
  data: () => ({ count: 0 }),
  setup() {
    function load() {}
    const busy = ref(false);
    const state = reactive({ owner: new User() });
    return { load, busy, format: money, ...toRefs(state) };
  },
  computed: {
    double() { return this.count * 2; }, // => read default.count
  },
  watch: {
    count: { handler() { this.save(); } }, // => call default.save, key default.count
  },
  mounted() { this.save(); }, // => call default.save
  methods: {
    save() { this.count = 1; }, // => write default.count
  },
});
</script>`,
      "List.vue": `<script>export default { props: ["rows"] }</script>
<template>{{ rows }} // => read default.rows
</template>`,
    },
    Svelte: {
      "models.ts": MODELS,
      "Card.svelte": "<script>export let title;</script>",
      "Row.svelte": '<script lang="ts">let { wide }: { wide: boolean } = $props();</script>',
      "Page.svelte": `<script lang="ts">
  import Card from "./Card.svelte";
  import Row from "./Row.svelte";
  import { money, type User } from "./models";
  let users: User[] = [];
  let title = "";
  const count = writable(0);
  let current = $state<User>();
  function tip(node, options) {}
  async function load(): Promise<User> {}
  $: double = $count * 2; // => read count
</script>
{money(double)} // => call money, read double
<b class="a {title} }" on:click={() => { if (1 > 0) tip("}"); }}/> // => call tip, read title
<b {title} {...users}/> // => read title, read users
<b bind:title class:double/> // => read double, read title
<b use:tip/> // => call tip
<b title="title">it's a title</b> // => nothing
{$count} // => read count
{current.name} // => read User.name, read current
{#each users as title, double (title.name)} // => read User.name, read users
  {@const count = title.friends[double]} // => read User.friends
  {count.greet()} // => call User.greet
{:else}
  {title} // => read title
{/each}
{#if title}{:else if double}{/if} // => read double, read title
{#await load()} // => call load
{:then title}
  {title.name} // => read User.name
{:catch double}
  {double} // => nothing
{/await}
{#snippet row(title: User)}
  {title.greet()} // => call User.greet
{/snippet}
{@render row(current)} // => call default.row, read current
{@html title} // => read title
<Card title="a" let:double>{double}</Card> // => call default, key title
<Row wide/> // => call default, key wide
<style>b { title: 1 } // => nothing
</style>`,
    },
    Angular: {
      "models.ts": MODELS,
      "base.ts": "export class Base { busy = false; reset() {} }",
      "price.ts": `${ANGULAR}\n@Pipe({ name: "price" })\nexport class PricePipe { transform(value, unit) {} }`,
      "page.ts": `${ANGULAR}
import { Base } from "./base";
@Component({ templateUrl: "./views/page.html" })
export class Page extends Base {
  users: User[] = [];
  user: User;
  title = "";
  me = inject(User);
  current = signal<User>(null);
  stream: Promise<User>;
  delete(user) {}
  byId() {}
}
@Component({
  template: \`
    {{ title }} // => read Inline.title
    <b (click)="money()"></b> // => ?
  \`,
})
class Inline { title = ""; }`,
      "views/page.html": `{{ title }} // => read Page.title
<b [hidden]="busy" (click)="reset(); title = ''"></b> // => call Base.reset, read Base.busy, write Page.title
<b [(ngModel)]="user.name"></b> // => read Page.user, read User.name
<b title="a {{ this.title }}"></b> // => read Page.title
<b title="title">me@example.org, it's a title</b> // => nothing
<b (click)="delete($event)"></b> // => call Page.delete
{{ me.greet() }} // => call User.greet, read Page.me
{{ current()?.name }} // => call Page.current, read User.name
{{ (1 | price: title ? 1 : 2 | date)!.length }} // => call PricePipe.price, call PricePipe.transform, read Page.title
<b *ngFor="let title of users; index as busy; trackBy: byId"> // => read Page.byId, read Page.users
  {{ title.name + busy }} // => read User.name
</b>
<b *ngIf="stream | async as title; else other">{{ title.name }}</b> // => read Page.stream, read User.name
<ng-template #other let-title>{{ title }}</ng-template> // => nothing
<b *ngIf="busy">{{ user }}<input #user></b> // => read Base.busy
@if (user; as title) { // => read Page.user
  {{ title.greet() }} // => call User.greet
} @else if (title) { // => read Page.title
  @let busy = user.friends; // => read Page.user, read User.friends
  {{ busy[0].name }} // => read User.name
}
@for (title of users; track title.name; let busy = $index) { // => read Page.users, read User.name
  {busy, plural, =0 {none} other {{{ title.name }}}} // => read User.name
  {{ busy }} // => nothing
} @empty { {{ title }} } // => read Page.title
@switch (title) { @case (busy) {} } // => read Base.busy, read Page.title
<b ngNonBindable>{{ title }}</b> // => nothing
{{ title }} // => read Page.title`,
      "index.html": "{{ title }} {{ money(1) }} // => nothing",
    },
  }));

describe("callers", () =>
  checkLinks({
    "a framework that imports components by itself": {
      "package.json": '{ "dependencies": { "nuxt": "4" } }',
      "components/UserCard.vue": "<template><b/></template>",
      "components/base/Button.vue": "<template><b/></template>",
      "pages/index.vue": `<template>
  <user-card/> // => components/UserCard.vue:default
  <BaseButton/> // => components/base/Button.vue:default
  <v-btn/> // => nothing
</template>`,
    },
  }));

describe("generated aliases", () =>
  checkLinks({
    SvelteKit: {
      "package.json": '{ "devDependencies": { "@sveltejs/kit": "2" } }',
      "src/lib/money.ts": "export function money() {}",
      "src/routes/+page.svelte": '<script>import { money } from "$lib/money";</script>\n{money()} // => money',
    },
  }));

describe("as people save them", () => {
  const script = "<script setup>\nfunction save() {}\n</script>";
  const open = load({
    all: {
      "crlf.vue": `\uFEFF<template>\r\n<b\r\n @click="save()"/></template>\r\n${script}`,
      "half.vue": `<template>\n{{ save( }}\n{{ save() }}</template>\n${script}`,
      "half.svelte": `${script}\n{save()}\n<b a={save(`,
      "class.vue": "<template>{{ save() }}</template><script>@Component export default class A { save() {} }</script>",
      "regex.svelte": `${script}\n{#if /}/.test(save())}{/if}`,
      "quotes.ts": `${ANGULAR}\n@Component({ template: '{{ save(\\'a\\') }}' }) class A { save() {} }`,
      "half.ts": `${ANGULAR}\n@Component({ template: "{{ a. + }}" })\nclass A { save() { this.save(); } }`,
      "pug.vue": `<template lang="pug">\nb(a="<c") {{ (\n</template>\n${script}`,
      "long.vue": `<template>${"<li v-if='save()'></i>".repeat(20_000)}</template>${script}`,
    },
  });
  test.each([
    ["crlf.vue", [3], undefined],
    ["half.vue", [3], 2],
    ["half.svelte", [4], 5],
    ["class.vue", [1], undefined],
    ["regex.svelte", [4], undefined],
    ["quotes.ts", [3], undefined],
    ["half.ts", [4], 3],
    ["pug.vue", [], undefined],
    ["long.vue", [1], undefined],
  ])("%s", async (path, lines, errorLine) => {
    const { graph, facts } = open("all");
    const { linked } = await graph.callers(graph.inFile(path).find(({ name }) => name === "save"));
    expect(linked.map(({ line }) => line)).toEqual(lines);
    expect(facts.get(path).syntaxErrorLine).toBe(errorLine);
  });
});

describe("host bindings", () =>
  checkReferences({
    "Angular: those of a component and of a directive": {
      "a.ts": `import { Component, Directive } from "@angular/core";
@Component({
  templateUrl: "a.html",
  host: {
    "(click)": "toggle($event)", // => call Menu.toggle
    "[class.open]": "isOpen", // => read Menu.isOpen
    role: "toggle", // => nothing
  },
})
export class Menu { isOpen = false; toggle(event) {} }
@Directive({ host: { "(blur)": "toggle()" } }) // => call Tip.toggle
export class Tip { toggle() {} }`,
    },
  }));

describe("a script after half-written markup", () => {
  const script = "\n<script setup>\nfunction save() {}\nsave();\n</script>";
  const files = {
    "Interpolation.vue": `<template><p>{{ a </p></template>${script}`,
    "Quote.vue": `<template><p class="a></p></template>${script}`,
    "Element.vue": `<template><template v-if="a"></template>${script}`,
    "Brace.svelte": `<p>{a</p>${script}`,
  };
  const open = load({ files });

  test.each(Object.keys(files))("is still read in %s, with a syntax error", async (path) => {
    const { graph, facts } = open("files");
    const save = graph.inFile(path).find(({ name }) => name === "save");
    expect((await graph.callers(save)).linked.map(({ line }) => line)).toEqual([4]);
    expect(facts.get(path).syntaxErrorLine).toBeGreaterThan(0);
  });
});

describe("a Vue script that ends in the middle of its options", () => {
  const source =
    "<script>\nexport default {\n  name: 'Item',\n  props: { icon: String },\n  methods: { save() { if (a)";
  const open = load({ cut: { "Cut.vue": source } });

  test("has a syntax error, and does not crash the reader", () => {
    expect(open("cut").facts.get("Cut.vue").syntaxErrorLine).toBeGreaterThan(0);
  });
});
