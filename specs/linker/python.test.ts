import { checkLinks } from "./cases.ts";

/** Two classes with the same method, so that only a type can tell them apart. */
const pets = `
class Cat:
    def speak(self): ...
class Dog:
    def speak(self): ...
`;
const withPets = (code: string) => ({ "pets.py": pets, "use.py": `from pets import *\n${code}` });

checkLinks({
  "what a library makes is no namesake of ours": {
    "store.py": "class Store:\n    def put_object(self): ...",
    "use.py": `
import boto3
from lib import Client
class Up:
    def __init__(self):
        self.s3 = boto3.client("s3")
    def go(self, c: Client):
        boto3.client("s3").put_object() # => nothing
        super().put_object() # => nothing
        boto3.pick([self]).put_object() # => ?
        self.s3.put_object() # => ?
        c.put_object() # => ?`,
  },
  "imports lead through packages, aliases and source roots": {
    "src/pkg/__init__.py": "from .core import run as start\nfrom . import extra",
    "src/pkg/core.py": "def run(): ...",
    "src/pkg/extra.py": "from .core import run\nrun()  # => src/pkg/core.py:run\ndef more(): ...",
    "other.py": "def run(): ...\ndef more(): ...",
    "space/inner/deep.py": "def run(): ...",
    "tests/test_it.py": `
import pkg, pkg.core as c
import space.inner.deep
from pkg import start as go
pkg.start()  # => src/pkg/core.py:run
go()  # => src/pkg/core.py:run
c.run()  # => src/pkg/core.py:run
pkg.extra.more()  # => src/pkg/extra.py:more
space.inner.deep.run()  # => space/inner/deep.py:run`,
  },
  "the standard library and parameters are not ours": {
    "json/data.py": "def loads(): ...\ndef open(): ...\nclass A:\n    def join(self): ...",
    "use.py": `
import json
json.loads("")  # => nothing
open("f")  # => nothing
"".join([])  # => nothing
def f(loads):
    loads()  # => nothing`,
  },
  "annotations, constructors and results give types": withPets(`
from typing import Optional, cast
def make() -> "Dog": ...
def guess():
    return Cat()
async def later() -> Cat | None: ...
async def f(a: Optional[Cat], b: list[Dog], c: dict[str, Cat], d):
    a.speak()  # => Cat.speak
    b[0].speak()  # => Dog.speak
    [x.speak() for x in b]  # => Dog.speak
    for _, v in c.items():
        v.speak()  # => Cat.speak
    make().speak()  # => Dog.speak make
    guess().speak()  # => Cat.speak guess
    (await later()).speak()  # => Cat.speak later
    cast(Dog, d).speak()  # => Dog.speak
    d.speak()  # => ?`),
  "a name has the type that reaches it": withPets(`
def f(x, flag):
    if isinstance(x, Dog):
        x.speak()  # => Dog.speak
    x = Cat()
    x.speak()  # => Cat.speak
    if flag:
        x = Dog()
    x.speak()  # => Cat.speak Dog.speak`),
  "fields, properties and context managers": withPets(`
class Home:
    def __init__(self, cat: Cat):
        self.cat = cat
    @property
    def dog(self):
        return Dog()
    def __enter__(self):
        return self
with Home(None) as home:
    home.cat.speak()  # => Cat.speak
    home.dog.speak()  # => Dog.speak`),
  "type variables take their arguments or their bound": withPets(`
from typing import Generic, TypeVar
T = TypeVar("T")
B = TypeVar("B", bound=Dog)
class Box(Generic[T]):
    def take(self) -> T: ...
def same(x: T) -> T: ...
def f(box: Box[Cat], dog: B):
    box.take().speak()  # => Box.take Cat.speak
    dog.speak()  # => Dog.speak
    same(dog).speak()  # => Dog.speak same`),
  "methods follow the order of resolution": {
    "a.py": `
class Base:
    def go(self): ...
class Left(Base): ...
class Right(Base):
    def go(self):
        super().go()  # => Base.go
class Both(Left, Right):
    def run(self):
        self.go()  # => Right.go`,
  },
  "a fixture types the parameter of its name": {
    "pets.py": pets,
    "tests/conftest.py": "import pytest, pets\n@pytest.fixture\ndef pet():\n    yield pets.Dog()",
    "tests/unit/test_a.py": "def test_a(pet):\n    pet.speak()  # => Dog.speak",
  },
  "a decorator is a call, and may make an object": withPets(`
def adopt(f) -> Cat: ...
@adopt  # => adopt
def tom(): ...
tom.speak()  # => Cat.speak`),
  "a method defined once is linked, unless its name is common": {
    "a.py": `
class A:
    def frobnicate(self): ...
    def append(self): ...
def f(x):
    x.frobnicate()  # => A.frobnicate
    x.append()  # => ?
    A.generated.frobnicate()  # => ?
import numpy
numpy.array().frobnicate()  # => nothing`,
  },
  "code that refers to itself ends": withPets(`
class Loop(Loop): ...
def again():
    return again()
def grow(more):
    global items
    return items
items = list(grow(1))
items[0].speak()  # => ?
again().speak()  # => ? again
Loop().speak()  # => ? Loop`),
  "a BOM and CRLF change nothing": {
    "a.py": "\ufeffdef f():\r\n    pass\r\n",
    "b.py": "\ufefffrom a import f\r\n\r\nf()  # => f\r\n",
  },
});
