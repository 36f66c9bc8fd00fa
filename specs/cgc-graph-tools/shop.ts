/** A small workspace in two languages, and one Pi in it that the tests of a file share. */
import { afterAll, beforeAll, beforeEach } from "bun:test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type Pi, startPi } from "../support/pi.ts";
import { descendantsOf } from "../support/processes.ts";
import { type Files, git, Sandbox, writeFiles } from "../support/sandbox.ts";

export const SHOP = {
  ".gitignore": "generated/\n",
  "pyproject.toml": '[project.scripts]\nreceipt = "shop.prices:total"\n',
  "shop/__init__.py": "",
  "shop/prices.py": `def tax(amount):
    """The tax that is due on an amount."""
    return amount * 0.2


def total(amount):
    return amount + tax(amount)


def unused():
    return 0
`,
  "shop/payments.py": `from shop.prices import total


class Payment:
    def settle(self, amount):
        raise NotImplementedError

    def describe(self):
        return "payment"


class Card(Payment):
    def settle(self, amount):
        return total(amount)


class Voucher:
    def redeem(self):
        return 1


class Coupon:
    def redeem(self):
        return 2
`,
  "shop/checkout.py": `from shop.payments import Payment, Voucher
from shop.prices import total


def checkout(payment: Payment, amount):
    return payment.settle(amount)


def preview(amounts):
    return list(map(total, amounts))


def spend(voucher: Voucher):
    return voucher.redeem()


def spend_any(thing):
    return thing.redeem()
`,
  "tests/test_prices.py": "from shop.prices import tax\n\n\ndef test_tax():\n    assert tax(10) == 2\n",
  "tests/test_till.py": `from shop.checkout import checkout
from shop.payments import Card


def test_checkout():
    assert checkout(Card(), 10) == 12
`,
  "tests/test_loads.py": "import shop.prices\n",
  "tests/test_other.py": "def test_nothing():\n    assert True\n",
  "web/package.json": '{ "scripts": { "test": "vitest" } }',
  "web/format.ts": "export function formatPrice(cents: number): string {\n  return String(cents / 100);\n}\n",
  "web/cart.ts": `import { formatPrice } from "./format";

export function renderCart(cents: number): string {
  return formatPrice(cents);
}
`,
  "web/cart.test.ts": 'import { renderCart } from "./cart";\n\nrenderCart(1);\n',
};

/** Without the gate, which these tools do not need. */
export function graphSandbox(): Sandbox {
  const box = new Sandbox();
  box.env.CGC_LIFECYCLE_ENABLED = "false";
  delete box.env.CGC_GRAPH_CHECK;
  return box;
}

/** Each test starts from the committed files. */
export function sharedShop(extra: Files = {}) {
  const box = graphSandbox();
  const repo = box.repo("shop", { ...SHOP, ...extra });
  const start = git(repo, "rev-parse", "HEAD");
  const shop = {
    box,
    repo,
    pi: undefined as unknown as Pi,
    write: (files: Files) => writeFiles(repo, files),
    call: (tool: string, args: object = {}) => shop.pi.callTool(`graph_${tool}`, args),
    text: async (tool: string, args: object = {}) => (await shop.call(tool, args)).text,
    symbol: (...names: string[]) => shop.text("symbol", { names }),
  };
  beforeAll(async () => {
    shop.pi = await startPi(box, repo);
  });
  beforeEach(() => {
    git(repo, "checkout", "-qf", "-B", "main", start);
    git(repo, "clean", "-qffdx");
  });
  afterAll(() => box.close());
  return shop;
}

export function cacheEntries(box: Sandbox): string[] {
  const all = readdirSync(box.agentDir, { recursive: true, encoding: "utf8" });
  return all
    .filter((path) => path.endsWith(".facts"))
    .map((path) => join(box.agentDir, path))
    .sort();
}

export function parsersOf(pi: Pi): number[] {
  return descendantsOf(pi.pid).flatMap(({ pid, command }) => (/python.*cgc\/bridge$/.test(command) ? [pid] : []));
}
