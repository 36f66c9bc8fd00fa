import { checkLinks, checkReferences } from "./cases.ts";

const PETS = `package zoo
open class Animal { open fun name() = "" }
class Cat(val friend: Dog? = null) : Animal() {
  fun feed(): Cat = this
  fun purr() {}
}
class Dog : Animal() {
  fun feed(): Dog = this
  fun bark() {}
}
`;
const withPets = (code) => ({ "zoo/Pets.kt": PETS, "zoo/Main.kt": `package zoo\n${code}` });

checkLinks({
  "packages, imports and aliases": {
    "a/Util.kt": "package a\nfun run1() {}\nfun run2() {}\nprivate fun hidden() {}\nclass Box { class Lid }",
    "b/Util.kt": "package b\nfun run1() {}\nfun run3() {}\nobject Tools { fun saw() {} }",
    "a/Other.kt": "package a\nfun other() {\n  hidden() // => ?\n}",
    "Main.kts": `import a.run1
      import a.run2 as second
      import a.Box.Lid
      import b.*
      import b.Tools.saw
      import org.library.run3
      run1() // => a/Util.kt:run1
      second() // => run2
      run3() // => nothing
      Lid() // => Box.Lid
      saw() // => Tools.saw
      b.run1() // => b/Util.kt:run1
      Tools.saw() // => Tools.saw`,
  },
  "null safety, casts and smart casts": withPets(`
    fun main(a: Animal, cat: Cat?) {
      cat?.friend!!.feed() // => Dog.feed
      (cat ?: return).feed() // => Cat.feed
      (a as? Dog)?.feed() // => Dog.feed
      if (a is Cat && a.feed() != null) { // => Cat.feed
        a.feed() // => Cat.feed
      }
      when (a) {
        is Dog -> a.feed() // => Dog.feed
        is Cat if a.name() == "" -> a.feed() // => Animal.name Cat.feed
        else -> a.feed() // => ?
      }
      if (a !is Dog) return
      a.feed() // => Dog.feed
    }
    fun Animal.pet() {
      if (this is Cat) feed() // => Cat.feed
    }`),
  "scope functions and lambdas with receivers": withPets(`
    class Kennel { fun dog(size: Int = 1, build: Dog.(Cat) -> Unit) {} }
    fun kennel(build: Kennel.() -> Unit) {}
    fun main(cat: Cat, dog: Dog) {
      cat.let { it.feed() } // => Cat.feed
      cat.also { run { it.feed() } } // => Cat.feed
      cat.run { friend }?.feed() // => Dog.feed
      dog.apply { feed() }.bark() // => Dog.bark Dog.feed
      with(cat) {
        with(dog) {
          feed() // => Dog.feed
          purr() // => Cat.purr
        }
      }
      kennel {
        dog { // => Kennel.dog
          this.feed() // => Dog.feed
          it.feed() // => Cat.feed
        }
        dog(build = { visitor -> visitor.feed() }, size = 2) // => Cat.feed Kennel.dog
      }
      org.library.load().apply { feed() } // => ?
    }
    class Check {
      fun prepare() {}
      fun test() = org.library.load().apply { prepare() } // => Check.prepare
    }`),
  extensions: withPets(`
    fun Cat.walk() {}
    fun Dog.walk() {}
    fun Cat.purr() {}
    fun String.shout() = Dog()
    infix fun Cat.meets(other: Dog) = other
    val Dog.rival: Cat get() = Cat()
    val <T> List<T>.second: T get() = this[1]
    class Vet {
      fun Cat.treat() = feed() // => Cat.feed
      fun visit(cat: Cat) = cat.treat() // => Vet.treat
    }
    fun main(cat: Cat, dog: Dog, dogs: List<Dog>) {
      cat.walk() // => walk@3
      dog.rival.walk() // => walk@3
      dogs.second.walk() // => walk@4
      cat.purr() // => Cat.purr
      "a".shout().feed() // => Dog.feed shout
      (cat meets dog).feed() // => Dog.feed meets
    }`),
  "an extension never takes a library's own member": {
    "Bits.kt": `infix fun Int.and(mask: Long) = 0L
      class Bag
      fun Bag.first() = 1
      fun main(bits: Int, names: List<String>) {
        bits and 1 // => ?
        names.first() // => nothing
      }`,
  },
  "nothing is guessed where a library's function is likelier": {
    "Ui.kt": `import androidx.layout.padding
      fun Theme.padding(size: Int) {}
      fun Uri.share() {}
      val listener = object : Listener { override fun respond() {} }
      fun main(url: String) {
        Modifier.width(1).padding(1) // => ?
        intercept { chain -> chain.respond() } // => ?
        url.toUri().share() // => share
      }`,
  },
  "a list of several types holds their base": withPets(`
    class Fox : Animal() { override fun name() = "" }
    fun main() = listOf(Fox(), Cat()).map { it.name() } // => Animal.name Cat Fox`),
  "collections, flows and delegates": withPets(`
    typealias Cats = List<Cat>
    data class Pair2(val cat: Cat, val dog: Dog)
    class Home(private val cats: Cats, val byName: Map<String, Dog>, val stream: Flow<Cat>) {
      val best by lazy { cats.first() }
      suspend fun all(both: Pair2) {
        best.feed() // => Cat.feed
        cats.mapNotNull { it.friend }.forEach { it.feed() } // => Dog.feed
        for ((_, dog) in byName) dog.feed() // => Dog.feed
        byName["a"]?.feed() // => Dog.feed
        byName.forEach { (_, dog) -> dog.feed() } // => Dog.feed
        listOf<Animal>().filterIsInstance<Dog>().last().feed() // => Dog.feed
        stream.map { it.friend }.collect { it?.feed() } // => Dog.feed
        withContext(io) { cats[0] }.feed() // => Cat.feed
        val (_, dog) = both.copy()
        dog.feed() // => Dog.feed
      }
    }`),
  "overloads, defaults and varargs": {
    "Log.kt": `fun log(text: String, level: Int = 0) {}
      fun log(count: Long) {}
      fun log(vararg parts: Char, end: String) {}
      fun log(make: () -> String) {}
      fun main() {
        log("a") // => log@1
        log(level = 1, text = "a") // => log@1
        log(1) // => log@2
        log('a', 'b', end = "") // => log@3
        log { "a" } // => log@4
        log(unknown()) // => ?
      }`,
  },
  "objects, companions, enums and constructors": {
    "Shapes.kt": `open class Base(size: Int) { companion object { fun shared() {} } }
      class Shape(size: Int) : Base(size) { // => Base
        constructor() : this(1) // => Shape.Shape@2
        fun make(size: Int) {}
        fun grow() = shared() // => Base.Companion.shared
        companion object Factory { fun make(size: Int) = Shape(size) }
      }
      enum class Color { RED { override fun hex() = tint() }; open fun hex() = ""; fun tint() = "" } // => Color.tint
      interface Job
      fun Job(): Job = TODO()
      fun Shape.Factory.empty() {}
      fun interface Check { fun test(shape: Shape) }
      fun main() {
        Shape.make(1).grow() // => Shape.Factory.make Shape.grow
        Shape.empty() // => empty
        Color.valueOf("RED").tint() // => Color.tint
        Job() // => Job@10
        Check { it.grow() } // => Check Shape.grow
      }`,
  },
  "expect and actual are one thing": {
    "src/commonMain/Clock.kt": `expect fun now(): Long
      fun main() = now() // => src/commonMain/Clock.kt:now src/jsMain/Clock.kt:now src/jvmMain/Clock.kt:now`,
    "src/jsMain/Clock.kt": "actual fun now(): Long = 1",
    "src/jvmMain/Clock.kt": "actual fun now(): Long = 2",
  },
  "a file means the namesake in its own module": {
    "a/src/main/Theme.kt": "package ui\nfun theme() {}",
    "b/src/main/Theme.kt": "package ui\nfun theme() {}",
    "b/src/test/Use.kt": "package ui\nfun use() = theme() // => b/src/main/Theme.kt:theme",
  },
  "what the grammar misreads": withPets(`
    inline fun <reified T> make(size: Int): T = TODO()
    @Suppress("x") annotation class Marker
    interface Named { fun label(): String }
    class Tag(inner: Named) : Named by inner {
      fun print(cat: Cat, where: Dog) {
        make<Cat>(1).feed() // => Cat.feed make
        val ok = !cat.feed().equals(1) // => Cat.feed
        where.feed() // => Dog.feed
        label() // => Named.label
      }
    }
    fun \`feeds a cat\`(tag: Tag) {
      tag.print(TODO(), TODO()) // => Tag.print
      Marker() // => Marker
    }`),
  "Kotlin and Java call each other": {
    "shop/Cart.java": `package shop;
      public class Cart {
        public Item getFirst() { return null; }
        public void add(int count) {}
        public void add(String name) {}
        public static Cart empty() { return null; }
      }`,
    "shop/model.kt": `package shop
      class Item(val cart: Cart) {
        fun weigh(grams: Int) {}
        fun weigh(anything: Any) {}
        companion object { @JvmStatic fun of(): Item = TODO() }
      }
      object Stock { fun count() {} }
      fun Cart.total() {
        first.weigh(1) // => Item.weigh@3
        Cart.empty().add(1) // => Cart.add@4 Cart.empty@6
      }`,
    "shop/Prices.kt": '@file:JvmName("Prices")\npackage shop\nfun discount() {}',
    "app/Main.java": `package app;
      import shop.*;
      import shop.Item;
      import static shop.Prices.discount;
      class Main {
        void run(Item item) {
          ModelKt.total(item.getCart()); // => total
          item.getCart().add("a"); // => Cart.add@5
          item.weigh(1); // => Item.weigh@3
          Item.of(); // => Item.Companion.of
          Item.Companion.of(); // => Item.Companion.of
          Stock.INSTANCE.count(); // => Stock.count
          discount(); // => discount
        }
      }`,
  },
});

checkReferences({
  "properties, types, keys and references": {
    "Model.kt": `const val LIMIT = 1
      annotation class Marked
      enum class Role { ADMIN }
      interface Entity
      data class User(var name: String) { fun save() {} }
      val String.initial get() = this[0]
      fun helper() {}`,
    "Main.kt": `class Admin : Entity // => base Entity
      @Marked // => type Marked
      fun main(user: User, name: String) { // => type User
        user.name = name // => write User.name
        println("$LIMIT $name") // => read LIMIT
        println(Role.ADMIN) // => read Role, read Role.ADMIN
        user.copy(name = "") // => key User.name
        User(name = "") // => call User, key User.name
        name.initial // => read initial
        run(::helper) // => read helper
        run(user::save) // => read User.save
        run(User::name) // => read User, read User.name
        load<User>(1) // => type User
      }`,
  },
  "getters and properties across the languages": {
    "Cart.java": `class Cart {
        int getSize() { return 0; }
        void fill(Item item) {
          item.getPrice(); // => call Item.price
        }
      }`,
    "Item.kt": `class Item(val price: Int) {
        fun share(cart: Cart) =
          cart.size // => read Cart.getSize
      }`,
  },
});
