/** PHP as Laravel, Symfony and WordPress have it written. */
import { checkLinks, checkReferences } from "./cases.ts";

const POST = `<?php
namespace App;
use Illuminate\\Database\\Eloquent\\{Builder, Model};
class Post extends Model {
  public function scopePublished(Builder $query) {}
  #[Scope] protected function popular(Builder $query) {}
  public function publish() {}
  public function count() {}
}
class Draft { public function publish() {} }`;

checkLinks({
  "a scope is called through a library's builder, and a query loads its model": {
    "Post.php": POST,
    "use.php": `<?php
use App\\Post;
use Illuminate\\Database\\Eloquent\\Builder;
function go(Builder $query, $unknown) {
  $query->published(); // => ?
  $query->popular(); // => ?
  $unknown->published(); // => ?
  Post::query()->published(); // => ?
  Post::where("id", 1)->latest()->first()->publish(); // => Post.publish
  Post::query()->pluck("draft")->first()->publish(); // => ?
}`,
  },
  "a library may give or stand for an object of ours": {
    "Post.php": POST,
    "Log.php": "<?php\nclass Log implements \\Psr\\Log\\LoggerInterface { function info() {} }",
    "use.php": `<?php
use Illuminate\\Database\\Eloquent\\Model;
use Illuminate\\Http\\Request;
use Illuminate\\Support\\Facades\\Auth;
function go(Model $model, Request $request, \\Psr\\Log\\LoggerInterface $log) {
  Auth::user()->publish(); // => ?
  $model->publish(); // => ?
  $log->info(); // => ?
  $request->info(); // => nothing
  count([]); // => nothing
}`,
  },
  "what is added to an array, or assigned through a reference": {
    "Post.php": POST,
    "use.php": `<?php
use App\\{Draft, Post};
$all = [new Post];
$all[] = new Draft;
$all[0]->publish(); // => Draft.publish Post.publish
$table = [];
${"$table[] = new Post;\n".repeat(20)}$table[] = new Draft;
$table[0]->publish(); // => ? Post.publish
$last = new Post;
each(function ($one) use (&$last) { $last = $one; });
$last->publish(); // => ? Post.publish`,
  },
  "a long chain of tests is read in time": {
    "Post.php": POST,
    "use.php": `<?php
if (${"$a instanceof App\\Post && ".repeat(2000)}true)
  $a->publish(); // => Post.publish`,
  },
});

checkReferences({
  "a defined constant, and a callback of the class itself": {
    "plugin.php": `<?php
define("PLUGIN_DIR", __DIR__);
class Plugin {
  static function init() { add_action("init", [__CLASS__, "boot"]); } // => read Plugin.boot
  static function boot() {
    return PLUGIN_DIR; // => read PLUGIN_DIR
  }
}`,
  },
});
