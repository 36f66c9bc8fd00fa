import { test } from "bun:test";
import { unusedIn } from "./support.ts";

const { expectMarked } = unusedIn();

test("Python's conventions", () =>
  expectMarked({
    "manage.py": "import shop.tables\nprint()",
    "shop/settings.py": "TIME_ZONE = 'UTC'\nMIDDLEWARE = ['shop.guard.Guard']",
    "shop/guard.py": "class Guard:\n    def before_all(self): pass",
    "shop/migrations/0001_start.py": "from django.db import migrations\nclass Migration(migrations.Migration): pass",
    "shop/management/commands/tidy.py": `from django.core.management import BaseCommand
class Command(BaseCommand):
    def handle(self): pass
    def old_step(self): pass  # DEAD`,
    "shop/models.py": `from django.db import models
from django.dispatch import receiver
import enum
class Size(enum.Enum):
    HUGE = 1
class Item(models.Model):
    colour_code = Size
    class Meta: pass
    def __str__(self): pass
    def get_absolute_url(self): pass
    @property
    def old_price(self): pass  # DEAD
@receiver(Item)
def on_saved(): pass`,
    "shop/tables.py": "class Base(DeclarativeBase): pass\nclass AuditRow(Base):\n    __tablename__ = 'audit'",
    "cloud/resize.py": "def lambda_handler(event): pass",
    "alembic/versions/a1.py": "revision = 'a1'\ndef upgrade(): pass\ndef downgrade(): pass",
  }));

test("JavaScript's and TypeScript's conventions", () =>
  expectMarked({
    "next/package.json": '{ "private": true, "dependencies": { "next": "15" } }',
    "next/app/shop/page.tsx":
      "export default function Page() {}\nexport function generateMetadata() {}\nfunction oldPage() {} // DEAD",
    "next/app/shop/Banner.tsx": "export default function Banner() {} // DEAD FILE",
    "next/app/shop/Card.stories.tsx": "export const Plain = {};",
    "next/cloud/resize.ts": "export const handler = () => 1;",
    "next/next.config.js": "module.exports = {};",
    "next/migrations/1-start.js": "exports.up = () => {};",
    "next/src/users.ts": `@Controller()
export class Users {
  @Get() listAll() {}
  onModuleInit() {}
  options = { sizeOf: () => 1 };
  dropAll() {} // DEAD
}
boot(Users);`,
    "nuxt/package.json": '{ "private": true, "dependencies": { "nuxt": "3" } }',
    "nuxt/pages/index.vue": "<script setup>\nuseCart(toMoney());\n</script><template><shop-price-tag /></template>",
    "nuxt/components/shop/PriceTag.vue": "<template><b /></template>",
    "nuxt/components/OldBadge.vue": "<!-- DEAD FILE --><template><b /></template>",
    "nuxt/composables/basket.ts": "export function useCart() {}\nexport function useOldCart() {} // DEAD",
    "nuxt/utils/to-money.ts": "export default function () {}",
    "nuxt/types/window.ts": "export {};\ndeclare global {\n  var shopName: string;\n}",
    "nuxt/pages/old.vue": "<template><Clock /></template>",
    "nuxt/components/Clock.vue": `<script>
export default {
  mounted() {},
  methods: {
    tickOnce() {},
    tickTwice() {}, // DEAD
  },
};
</script><template><b @click="tickOnce" /></template>`,
    "kit/package.json": '{ "private": true, "devDependencies": { "@sveltejs/kit": "2" } }',
    "db/package.json": '{ "private": true, "dependencies": { "convex": "1", "drizzle-kit": "1" } }',
    "db/convex/rooms.ts": "export const listRooms = query({});",
    "db/src/schema/rooms.ts": 'export const roomTable = pgTable("rooms");',
    "db/src/main.ts": "export {};\ntype SameShape = Expect<Equal<1, 1>>;",
    "kit/src/routes/+page.ts": "export const prerender = true;",
  }));

test("Go's conventions", () =>
  expectMarked({
    "go.mod": "module example.com/app",
    "main.go": `package main
type user struct{ NickName string }
func (u user) MarshalJSON() {}
func (u user) OldName() {} // DEAD
const (
	first = iota
	second
)
// ghost is never made.
type ghost struct{} // DEAD
func (g ghost) haunt() {}
type block struct{}
func newBlock() parser.Block { return &block{} }
func (b *block) CanIndent() {}
type finder struct{}
func (f finder) FindToken() {}
//export callFromC
func callFromC() {}
func init() {}
func main() { use(user{}, newBlock(), finder{}) }`,
  }));

test("Rust's conventions", () =>
  expectMarked({
    "Cargo.toml": '[package]\nname = "app"',
    "src/main.rs": `struct Rows;
impl Iterator for Rows {
    type Item = u8;
    fn size_hint(&self) {}
}
impl Rows {
    pub fn old_rows(&self) {} // DEAD
}
#[derive(Debug)]
struct Ghost; // DEAD
impl Ghost {
    fn haunt() {}
}
#[no_mangle]
fn from_c() {}
#[test]
fn it_works() {}
fn main() { Rows; }`,
  }));

test("Java's and Kotlin's conventions", () =>
  expectMarked({
    "src/main/java/com/example/App.java": `package com.example;
public class App extends Thread {
  private static final long serialVersionUID = 1;
  static final int OLD_LIMIT = 1; // DEAD
  public void interruptAll() {}
  private void oldStep() {} // DEAD
  public static void main(String[] args) { new Pet(); }
}`,
    "src/main/java/com/example/Pet.java": `package com.example;
public class Pet {
  public String getNickName() { return ""; }
  public void setTags(Map<String, String> tags) {}
  @Scheduled void feedDaily() {}
  public void oldTrick() {} // DEAD
}`,
    "src/main/java/com/example/Vets.java": "package com.example;\n@Service class Vets {}",
    "src/main/java/com/example/PetRepositoryImpl.java": "package com.example;\nclass PetRepositoryImpl {}",
    "src/main/java/com/example/Old.java": "package com.example;\nclass Old {} // DEAD FILE",
    "src/main/kotlin/Screen.kt": `class Screen : Activity() {
  override fun onResume() {}
  fun oldLayout() {} // DEAD
}
@Preview
fun screenPreview() {}`,
  }));

test("C#'s conventions", () =>
  expectMarked({
    "App.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />',
    "Program.cs": 'new Cart().Total(); "a".Shout();',
    "ShopController.cs": "public class ShopController { public void ListAll() {} }",
    "Cart.cs": `public class Cart {
  public int ItemCount { get; set; }
  [Audited] public void Total() {}
  [JsonConstructor] public static void FromJson() {}
  public override int GetHashCode() => 1;
  public void OldTotal() {} // DEAD
}
public class AuditedAttribute : Attribute {}
public class Nightly : IHostedService { public void StartAsync() {} }
public static class Texts { public static void Shout(this string text) {} }`,
  }));

test("PHP's conventions", () =>
  expectMarked({
    artisan: "",
    "routes/web.php": "<?php\nuse App\\Book;\nBook::published();",
    "database/migrations/start.php": "<?php\nclass CreateBooks { public function up() {} }",
    "app/Book.php": `<?php
namespace App;
use Illuminate\\Database\\Eloquent\\Model as Eloquent;
class Book extends Eloquent {
  public function scopePublished() {}
  public function getTitleAttribute() {}
  public function __toString() {}
  public function oldTitle() {} // DEAD
}`,
    "app/Shelf.php": "<?php\nnamespace App;\nclass Shelf {} // DEAD FILE",
  }));

test("Ruby's conventions", () =>
  expectMarked({
    "config/routes.rb": 'resources :stories\nget "top" => "stories#best_ones"',
    "db/migrate/1_start.rb": "class Start < ActiveRecord::Migration\n  def change; end\nend",
    "app/controllers/application_controller.rb": "class ApplicationController < ActionController::Base\nend",
    "app/controllers/stories_controller.rb": `class StoriesController < ApplicationController
  before_action :find_story
  def show; end
  def best_ones; end
  def worst_ones; end # DEAD
  private
  def find_story; Story.new.send("as_#{format}"); end
end`,
    "app/models/story.rb": `class Story < ApplicationRecord
  has_many :hidden_votes
  def to_param; end
  def as_feed; end
  register def by_macro; end
  def stale?; end # DEAD
end`,
    "app/models/hidden_vote.rb": "class HiddenVote < Vote\n  WEIGHTS = [2]\nend",
    ".rubocop.yml": "TidyCop: {}",
    "lib/tidy_cop.rb": 'class TidyCop < RuboCop::Cop::Base\n  MSG = "Tidy"\n  def on_class(node); end\nend',
    "app/models/rated.rb": "module Rated\n  def old_rating; end # DEAD\nend",
    "app/models/vote.rb": "class Vote\n  include Rated\n  WEIGHTS = [1]\n  def to_s; self.class::WEIGHTS; end\nend",
  }));

test("C's and C++'s conventions", () =>
  expectMarked({
    "util.h": "#define UTIL_H\nenum mode { FAST };\ntypedef struct row_s { int a; } row;",
    "main.c": `#include "util.h"
#define RUN(name) cmd_##name()
static void cmd_stop(void) {}
static void old_stop(void) {} // DEAD
int main(void) { row r; RUN(stop); return FAST; }`,
    "view.cpp": `class View : public Widget { public: void paintEvent(); };
class Ghost {}; // DEAD
View view;`,
  }));
