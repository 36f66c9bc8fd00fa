/** A method that is defined once is linked on an unknown receiver, but never against what the code shows. */
import { checkLinks } from "./cases.ts";

checkLinks({
  "Python: what a library made is not ours": {
    "store.py": `class Store:
    def put_object(self, key): pass`,
    "use.py": `import boto3
from lib import Client, connect
from settings import REGION, config

class Uploads:
    def __init__(self, region):
        self.plain = boto3.client("s3")
        self.regional = boto3.client("s3", region_name=region)
        self.buckets = boto3.resource("s3").buckets

    def go(self, client: Client, anything):
        self.plain.put_object("k")  # => ?
        self.regional.put_object("k")  # => ?
        client.put_object("k")  # => ?
        with connect(config) as session:
            session.put_object("k")  # => ?
        for bucket in self.buckets.all():
            bucket.put_object("k")  # => ?
        self.buckets["a"].put_object("k")  # => ?
        anything.put_object("k")  # => Store.put_object`,
  },
  "Python: a wrapper does not call itself, and the arguments have to fit": {
    "store.py": `class Store:
    def __init__(self, s3):
        self.s3 = s3

    def upload(self, path, *, public=False):
        self.s3.upload(path)  # => ?

    @staticmethod
    def parse_key(): pass

def use(thing):
    thing.parse_key()  # => ?
    thing.upload("a", public=True)  # => Store.upload
    thing.upload(*thing.paths)  # => Store.upload
    thing.upload()  # => ?
    thing.upload("a", "b")  # => ?
    thing.upload("a", Bucket="b")  # => ?`,
  },
  "Python: a library's client behind a function, a property or a base class": {
    "store.py": `class Store:
    def put_object(self, key): pass`,
    "use.py": `import boto3
from lib import Base, Client

def connect(region):
    return boto3.client("s3", region_name=region)

def declared() -> Client: ...

def passed(anything):
    return anything

class Uploads(Base):
    def __init__(self):
        self._client = None
        self.eager = boto3.client("s3")

    @property
    def client(self):
        if self._client is None:
            self._client = connect("eu")
        return self._client

    def go(self, anything):
        connect("eu").put_object("k")  # => ? connect
        declared().put_object("k")  # => ? declared
        self.client.put_object("k")  # => ?
        Uploads().eager.put_object("k")  # => ? Uploads
        self.inherited.put_object("k")  # => ?
        self.get_inherited().put_object("k")  # => ?
        open("a").put_object("k")  # => ?
        passed(anything).put_object("k")  # => Store.put_object passed
        sorted(anything)[0].put_object("k")  # => Store.put_object`,
  },
  "TypeScript: a library's client in an untyped field, a getter or a callback, and the platform's objects": {
    "repo.ts": "export class Repo { findMany() {} }",
    "use.ts": `import { connect } from "some-orm";
export class Service {
  private db;
  constructor() { this.db = connect(); }
  get fresh() { return connect(); }
  async go() {
    this.db.findMany(); // => ?
    this.fresh.findMany(); // => ?
    connect().then((db) => db.findMany()); // => ?
    new WebSocket("a").findMany(); // => ?
    (await fetch("a")).findMany(); // => ?
  }
}`,
  },
  "Java and PHP: what a library's base class gives": {
    "Page.java": `class Store { void putBlob() {} }
class Page extends org.lib.Screen {
  void go() {
    getClient().putBlob(); // => ?
    client.putBlob(); // => ?
  }
}`,
    "Token.php": `<?php
class Activity { function latest() {} }
class Token extends LibModel {}
Token::query()->latest(); // => ?`,
  },
  "TypeScript: a library's client, a static method, and too many arguments": {
    "repo.ts": `export class Repo {
  findMany(limit?: number) {}
  static fromRow(row: string) {}
}`,
    "use.ts": `import { Client, createClient } from "some-orm";
const shared = createClient({ url: process.env.URL });
export class Service {
  constructor(private db: Client) {}
  go(thing) {
    this.db.user.findMany(); // => ?
    shared.user.findMany(); // => ?
    thing.findMany(1); // => Repo.findMany
    thing.findMany(1, 2); // => ?
    thing.fromRow("a"); // => ?
  }
}`,
  },
  "Java: a chain that starts in a library, a static method, and arguments of other types": {
    "a/Text.java": `package a;
import java.util.regex.*;
import org.lib.Codec;
class Text {
  String trim() { return ""; }
  String serialize(Text text) { return ""; }
  static void reset() {}
}
class Use {
  <T> void go(Matcher m, Codec codec, Text text, T any) {
    m.group(1).trim(); // => nothing
    codec.serialize(text); // => nothing
    Codec.make().serialize(text); // => ?
    any.serialize(text); // => Text.serialize
    any.serialize("a"); // => ?
    any.reset(); // => ?
  }
}`,
  },
  "Go: a library's result is open, and never ours by its name alone": {
    "go.mod": "module example.com/m\n",
    "a.go": `package m
import ("os"; "slices")
type Node struct{}
func (Node) IsDir() bool { return true }
func use(nodes []Node) {
	info, _ := os.Stat("a")
	info.IsDir() // => ?
	slices.MaxFunc(nodes, nil).IsDir() // => ?
}`,
  },
  "Rust: a library's type, a chain from the standard library, and a function without self": {
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs": `use bus::Conn;
pub struct Store;
impl Store {
    pub fn publish(&self) {}
    pub fn is_dir(&self) -> bool { true }
    pub fn open_all() {}
}
pub fn go<T>(c: &Conn, p: &std::path::Path, s: Store, any: T) {
    c.publish(); // => nothing
    p.metadata().unwrap().is_dir(); // => ?
    s.is_dir(); // => Store.is_dir
    any.open_all(); // => ?
    with_store!(|made| { made.publish(); }); // => Store.publish
}`,
  },
});
