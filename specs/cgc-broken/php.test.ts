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
