/** The call of an instance is a call of the method that it runs. */
import { test } from "bun:test";
import { expectBroken } from "../cgc-broken/cases.ts";
import { checkLinks } from "./cases.ts";

checkLinks({
  Kotlin: {
    "GetTopics.kt": "class GetTopics { operator fun invoke() {} }\nclass GetNews { operator fun invoke() {} }",
    "Model.kt": `class Model(private val getTopics: GetTopics, val getNews: GetNews, val done: () -> Unit) {
  fun load() {
    getTopics() // => GetTopics.invoke
    done() // => nothing
  }
}`,
  },
  PHP: {
    "a.php": `<?php
class Send { function __invoke() {} }
function go(Send $send) {
  $send(); // => Send.__invoke
}`,
  },
  Python: {
    "a.py": `class Send:
    def __call__(self): pass
def go(send: Send):
    send()  # => Send.__call__`,
  },
});

test("a new parameter breaks the calls of an instance", async () => {
  await expectBroken({
    kotlin: {
      files: {
        "Find.kt": "class Find { operator fun invoke(id: Int) {} }",
        "Use.kt": "fun use(find: Find) {\n  find(1) // !\n}",
      },
      edit: { "Find.kt": ["id: Int", "id: Int, owner: Int"] },
    },
    python: {
      files: {
        "a.py": `class Send:
    def __call__(self, to): pass
def go(send: Send):
    send("a")  # !
    send("a", "b")`,
      },
      edit: { "a.py": ["self, to", "self, to, cc"] },
    },
  });
});
