import { checkLinks, checkReferences } from "./cases.ts";

const PETS = {
  "src/Pets/Dog.php": `<?php
namespace App\\Pets;
class Dog {
  public function speak(): static { return $this; }
  public static function find(int $id): ?self { return null; }
}`,
  "src/Pets/Cat.php": `<?php
namespace App\\Pets;
class Cat {
  public function speak() {}
  public static function find(int $id) { return new static(); }
}`,
};

checkLinks({
  "imports, aliases and qualified names": {
    ...PETS,
    "src/helpers.php": "<?php\nnamespace App;\nfunction feed() {}",
    "global.php": "<?php\nfunction feed() {}\nfunction walk() {}",
    "src/Home/Kennel.php": `<?php
namespace App\\Home;
use App\\Pets\\Dog as Hound;
use App\\Pets\\{Cat};
use App\\Pets;
use function App\\feed;
new Hound(); // => Dog
Cat::find(1); // => Cat.find
Pets\\Dog::find(1); // => Dog.find
\\App\\Pets\\Cat::find(1); // => Cat.find
feed(); // => src/helpers.php:feed
\\feed(); // => global.php:feed
walk(); // => walk
WALK(); // => walk`,
  },
  "several namespaces in one file": {
    "a.php": `<?php
namespace A;
function run() {}
run(); // => run@3
namespace B;
function run() {}
run(); // => run@6`,
    "b.php": `<?php
namespace C { \\A\\run(); } // => run@3
namespace B { run(); } // => run@6`,
  },
  "receivers: declared, promoted, assigned, returned and null-safe": {
    ...PETS,
    "src/Pets/Owner.php": `<?php
namespace App\\Pets;
class Owner {
  private $cat;
  private $speak;
  public function __construct(private Dog $dog, Cat $cat) { $this->cat = $cat; }
  public function go(?Dog $maybe, Dog|Cat $either, $unknown) {
    $this->dog->speak(); // => Dog.speak
    $this->cat->speak(); // => Cat.speak
    $maybe?->speak()?->SPEAK(); // => Dog.speak
    $either->speak(); // => Cat.speak Dog.speak
    $unknown->speak(); // => ?
    $found = Cat::find(1); // => Cat.find
    $found->speak(); // => Cat.speak
    app(Dog::class)->speak(); // => Dog.speak
  }
}`,
  },
  "types from comments, and from tests": {
    ...PETS,
    "src/Pets/Pack.php": `<?php
namespace App\\Pets;
/** @template T */
class Box {
  /** @return T */
  public function open() {}
}
/** @property Cat $mascot */
class Pack {
  /** @var array<string, Dog> */
  private array $dogs;
  /**
   * @param Cat[] $cats
   * @param Box<Dog> $box
   */
  public function go(array $cats, Box $box, object $any) {
    foreach ($this->dogs as $name => $dog) $dog->speak(); // => Dog.speak
    $cats[0]->speak(); // => Cat.speak
    $box->open()->speak(); // => Box.open Dog.speak
    $this->mascot->speak(); // => Cat.speak
    /** @var Cat $loaded */
    $loaded = load();
    $loaded->speak(); // => Cat.speak
    if ($any instanceof Cat) { $any->speak(); } // => Cat.speak
    $any->speak(); // => ?
    if (!$any instanceof Dog) return;
    $any->speak(); // => Dog.speak
  }
}`,
  },
  "traits, parents and static calls": {
    "a.php": `<?php
trait Loud { function shout() {} function save() {} }
trait Soft { function shout() {} }
class Base { function save() {} static function boot() {} function scopeActive($query) {} }
class Model extends Base {
  use Loud, Soft { Soft::shout insteadof Loud; Loud::shout as yell; }
  public $boot;
  function go() {
    $this->save(); // => Loud.save
    parent::save(); // => Base.save
    $this->shout(); // => Soft.shout
    $this->yell(); // => Loud.shout
    static::boot(); // => Base.boot
    Model::active(); // => Base.scopeActive
    new self(); // => Model
  }
}`,
  },
  "a library's class is not ours": {
    "a.php": `<?php
use Aws\\S3Client;
class Store {
  function __construct(private S3Client $s3) {}
  function putObject($key) {
    $this->s3->putObject($key); // => nothing
    \\Vendor\\Cloud::putObject($key); // => nothing
  }
}
function go($any) {
  $any->putObject("a"); // => Store.putObject
  $any->putObject(); // => ?
}`,
  },
});

checkReferences({
  "properties, constants, cases and callables": {
    "a.php": `<?php
const LIMIT = 1;
enum Suit { case Hearts; }
interface Named {}
class Card implements Named { // => base Named
  const MAX = LIMIT; // => read LIMIT
  public static int $made = 0;
  function __construct(public Suit $suit) {} // => type Suit
  function suit() {}
  function go(Card $other) { // => type Card
    $other->suit = Suit::Hearts; // => read Suit.Hearts, type Suit, write Card.suit
    self::$made++; // => write Card.made
    return [static::MAX, [$this, "go"]]; // => read Card.MAX, read Card.go
  }
}
Route::get("/", [Card::class, "go"]); // => read Card.go, type Card`,
  },
});
