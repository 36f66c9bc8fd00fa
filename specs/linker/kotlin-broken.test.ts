/** What an edit of Kotlin breaks. */
import { test } from "bun:test";
import { expectBroken } from "../cgc-broken/cases.ts";

/** Each case has a package of its own, since all of them lie in one repository. */
function inPackages(cases) {
  const withPackage = (name, files) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [
        path,
        `package ${name}${path.endsWith(".java") ? ";" : ""}\n${text.replaceAll("PACKAGE", name)}`,
      ]),
    );
  return Object.fromEntries(
    Object.entries(cases).map(([name, { files, edit }]) => [name, { files: withPackage(name, files), edit }]),
  );
}

test("Kotlin: a renamed definition breaks its uses", async () => {
  await expectBroken(
    inPackages({
      method: {
        files: {
          "Cart.kt": "class Cart {\n  fun add() {}\n  fun weigh() {}\n}",
          "Use.kt": `fun use(cart: Cart) {
            cart.weigh() // !
            cart.apply { weigh() } // !
          }
          fun Cart.more() = weigh() // !`,
        },
        edit: { "Cart.kt": ["weigh", "measure"] },
      },
      toplevel: {
        files: { "Tax.kt": "fun levy() {}", "Use.kt": "fun use() = levy() // !" },
        edit: { "Tax.kt": ["levy", "charge"] },
      },
      imported: {
        files: {
          "Tax.kt": "fun toll() {}",
          "Use.kt": "import PACKAGE.toll as pay // !\nfun use() = pay() // !",
        },
        edit: { "Tax.kt": ["toll", "fee"] },
      },
      extension: {
        files: { "Text.kt": "fun String.shout() {}", "Use.kt": "fun use(text: String) = text.shout() // !" },
        edit: { "Text.kt": ["shout", "yell"] },
      },
      companion: {
        files: {
          "Box.kt": "class Box {\n  companion object {\n    fun vacant() {}\n  }\n}",
          "Use.kt": "fun use() = Box.vacant() // !",
        },
        edit: { "Box.kt": ["vacant", "blank"] },
      },
      type: {
        files: {
          "model.kt": "class Order\nclass Other",
          "Use.kt": "fun use(order: Order) {} // !",
          "app/Use.java": "import PACKAGE.Order; // !\nimport PACKAGE.Other;\nclass Use {}",
        },
        edit: { "model.kt": ["Order", "Purchase"] },
      },
      deleted: {
        files: {
          "Gone.java": "public class Gone {}",
          "stays.kt": "class Stays",
          "app/Use.kt": "import PACKAGE.Gone // !",
          "app/Use.java": "import PACKAGE.Gone; // !\nclass Use {}",
        },
        edit: { "Gone.java": null },
      },
      property: {
        files: {
          "Item.kt": "class Item(val price: Int)",
          "Use.kt": "fun use(item: Item) = item.price // !",
          "Use.java": "class Use {\n  int use(Item item) { return item.getPrice(); } // !\n}",
        },
        edit: { "Item.kt": ["price", "cost"] },
      },
    }),
  );
});

test("Kotlin: changed parameters break the calls that no longer fit", async () => {
  await expectBroken(
    inPackages({
      added: {
        files: { "Mail.kt": "fun post(to: String) {}", "Use.kt": 'fun use() = post("a") // !' },
        edit: { "Mail.kt": ["to: String", "to: String, body: String"] },
      },
      renamed: {
        files: {
          "Mail.kt": "fun mail(to: String) {}",
          "Use.kt": 'fun use() {\n  mail("a")\n  mail(to = "a") // !\n}',
        },
        edit: { "Mail.kt": ["to:", "address:"] },
      },
      constructed: {
        files: { "User.kt": "class User(val name: String)", "Use.kt": 'fun use() = User("a") // !' },
        edit: { "User.kt": ["name: String", "name: String, val age: Int"] },
      },
      extended: {
        files: {
          "Text.kt": "fun String.pad(width: Int) {}",
          "Use.kt": "fun use(text: String) = text.pad(1) // !\nfun String.more() = pad(1) // !",
        },
        edit: { "Text.kt": ["width: Int", "width: Int, fill: Char"] },
      },
      harmless: {
        files: {
          "Retry.kt": "fun retry(times: Int, block: () -> Unit) {}\nfun String.clip(width: Int) {}",
          "Use.kt": "fun use() = retry(1) { }\nfun String.more() = clip(1)",
        },
        edit: {
          "Retry.kt": `package harmless
            fun retry(times: Int, delay: Long = 0, action: () -> Unit) {}
            fun String.clip(width: Int, fill: Char = ' ') {}`,
        },
      },
      moved: {
        files: {
          "A.kt": "fun wander() {}\nfun stay() {}",
          "B.kt": "fun other() {}",
          "Use.kt": "import PACKAGE.wander\nfun use() = wander()",
        },
        edit: { "A.kt": ["fun wander() {}", ""], "B.kt": ["fun other", "fun wander() {}\nfun other"] },
      },
    }),
  );
});

test("dropping the import of a name that every file sees breaks nothing for certain", async () => {
  await expectBroken({
    needless: {
      files: { "Load.kt": "package needless\nimport kotlin.jvm.Throws\n@Throws fun load() {} // ?" },
      edit: { "Load.kt": ["import kotlin.jvm.Throws", ""] },
    },
  });
});
