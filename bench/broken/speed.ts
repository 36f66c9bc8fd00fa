/** How long the check after a run takes on django, from the run's last message to its notice or its end. */
import { startPi } from "../../specs/support/pi.ts";
import { git, Sandbox } from "../../specs/support/sandbox.ts";
import { checkOut } from "../graph/workbench.ts";
import { duration, type Figure, median } from "../suite.ts";

const ROUNDS = 5;
const EDITS = [
  { what: "a body", file: "django/utils/text.py", sed: "s/value = str(value)/value = str((value))/", breaks: false },
  { what: "a function's name", file: "django/utils/text.py", sed: "s/def slugify(/def slug(/", breaks: true },
  {
    what: "a signature",
    file: "django/shortcuts.py",
    sed: "s/def redirect(to/def redirect(request, to/",
    breaks: true,
  },
  { what: "a class's name", file: "django/core/paginator.py", sed: "s/class EmptyPage(/class NoPage(/", breaks: true },
];

export async function* speed(): AsyncIterable<Figure> {
  const box = new Sandbox();
  try {
    const repo = checkOut(box, "django");
    const pi = await startPi(box, repo, { env: { CGC_LIFECYCLE_ENABLED: "false" } });

    async function timeCheck({ file, sed, breaks }: (typeof EDITS)[number]): Promise<number> {
      const from = pi.events.length;
      const now = (): number => performance.now();
      const ended = pi.waitFor("the run's end", ({ type }) => type === "agent_end", from).then(now);
      await pi.callTool("bash", { command: `sed -i '${sed}' ${file}` });
      if (breaks) await pi.waitForNotice(/left \d+ lines? broken/, from);
      const ms = now() - (await ended);
      git(repo, "checkout", "-q", file);
      return ms;
    }

    const [, first] = EDITS;
    if (first) {
      const basis = "it parses all of django; the run ends after 1 s, and the notice follows";
      yield {
        name: "django: first check that finds something, empty cache",
        value: await timeCheck(first),
        unit: "ms",
        basis,
      };
    }
    for (const edit of EDITS) {
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) times.push(await timeCheck(edit));
      const basis = `median of ${ROUNDS}; the slowest took ${duration(Math.max(...times))}`;
      yield {
        name: `django: check after an edit to ${edit.what}`,
        value: median(times),
        unit: "ms",
        atMost: 300,
        basis,
      };
    }
  } finally {
    await box.close();
  }
}
