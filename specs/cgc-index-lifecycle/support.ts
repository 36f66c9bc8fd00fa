import { startPi } from "../support/pi.ts";

export const SHOP = {
  "prices.py": "def add_up(items):\n    return sum(items)\n",
  "checkout.py": "from prices import add_up\n\n\ndef checkout(cart):\n    return add_up(cart)\n",
};

export const PROBE = ["--version", "stats ."];
export const AUTO_CREATE = { env: { CGC_LIFECYCLE_AUTO_CREATE: "1" } };

/** A Pi whose gate has settled, and the gate's status then. */
export async function open(box, cwd, options) {
  const pi = await startPi(box, cwd, options);
  return { pi, status: await pi.settled() };
}

/** One whole session. */
export async function visit(box, cwd, options) {
  const session = await open(box, cwd, options);
  await session.pi.stop();
  return session;
}

/** Runs a slash command and returns the gate's status once its work is done. */
export async function command(pi, line) {
  await pi.prompt(line);
  return pi.settled();
}

/** Whether the status line has ever shown this word. */
export const showed = (pi, word) => pi.statuses("cgc").some((line) => line?.includes(word));
