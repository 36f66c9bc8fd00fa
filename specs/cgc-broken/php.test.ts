import { test } from "bun:test";
import { expectBroken } from "./cases.ts";

/** The cases share a repository, so each has a namespace of its own. */
const mailer = (namespace, body) => `<?php\nnamespace ${namespace}\\Mail;\nclass Mailer {\n  ${body}\n}\n`;

test("PHP: a lost method, class or function, and a new parameter", async () => {
  await expectBroken({
    method: {
      files: {
        "Mailer.php": mailer("A", "function send($to) {}"),
        "use.php": `<?php
use A\\Mail\\Mailer;
function go(Mailer $mailer) {
  $mailer?->send("a"); // !
}`,
      },
      edit: { "Mailer.php": ["send", "deliver"] },
    },
    parameter: {
      files: {
        "Mailer.php": mailer("B", "function __construct($host) {}\n  function post($to) {}"),
        "use.php": `<?php
$mailer = new B\\Mail\\Mailer("h");
$mailer->post(to: "a"); // !`,
      },
      edit: { "Mailer.php": mailer("B", "function __construct($host, $port = 25) {}\n  function post($to, $cc) {}") },
    },
    type: {
      files: {
        "Queue.php": "<?php\nnamespace C;\nclass Queue {}\n",
        "Near.php": "<?php\nnamespace C;\nnew Queue(); // !",
        "far.php": "<?php\nuse C\\Queue; // !\nnew Queue(); // !",
      },
      edit: { "Queue.php": ["class Queue", "class Backlog"] },
    },
    function: {
      files: {
        "helpers.php": "<?php\nfunction slugify() {}\n",
        "page.php": "<?php\nnamespace D;\nslugify(); // !",
      },
      edit: { "helpers.php": ["slugify", "toSlug"] },
    },
    moved: {
      files: {
        "Base.php": "<?php\nnamespace E;\nclass Base {}\n",
        "Job.php": "<?php\nnamespace E;\nclass Job extends Base { function retry() {} }\n(new Job())->retry();",
      },
      edit: { "Base.php": ["{}", "{ function retry() {} }"], "Job.php": ["function retry() {}", ""] },
    },
  });
});

test("PHP: a query scope, and what the platform or a framework supplies", async () => {
  const model = (namespace, body) => `<?php\nnamespace ${namespace};\nclass Post extends \\Lib\\Model {\n${body}\n}\n`;
  await expectBroken({
    renamedScope: {
      files: {
        "Post.php": model("A", "public function scopeActive($query) {}"),
        "use.php": "<?php\nA\\Post::active(); // !",
      },
      edit: { "Post.php": ["scopeActive", "scopeLive"] },
    },
    scopeParameter: {
      files: {
        "Post.php": model("B", "public function scopeSince($query) {}"),
        "use.php": "<?php\nB\\Post::since(); // !\nB\\Post::since();",
      },
      edit: { "Post.php": ["$query", "$query, $day"], "use.php": "<?php\nB\\Post::since(); // !\nB\\Post::since(1);" },
    },
    setting: {
      files: { "Post.php": model("C", "protected $table = 'a';\nfunction name() { return $this->table; } // ?") },
      edit: { "Post.php": ["protected $table = 'a';", ""] },
    },
    needlessImports: {
      files: {
        "a.php": "<?php\nnamespace D;\nuse function sprintf;\nuse const PHP_EOL;\nsprintf(PHP_EOL);",
        "b.php": "<?php\nuse DateTimeImmutable;\nnew DateTimeImmutable();",
      },
      edit: { "a.php": "<?php\nnamespace D;\nsprintf(PHP_EOL);", "b.php": ["use DateTimeImmutable;", ""] },
    },
    polyfill: {
      files: {
        "compat.php": "<?php\nfunction str_contains($text, $part) {}\n",
        "use.php": "<?php\nstr_contains('a', 'b'); // ?",
      },
      edit: { "compat.php": "<?php\n" },
    },
  });
});
