import { checkReferences } from "./cases.ts";

const models = `
export interface User { name: string; address: { city: string } }
export interface Pet { name: string }
export enum Role { Admin, Guest = 2 }
export const LIMITS = { rows: 5, db: { port: 1 } } as const;
export function save(user: User) {}`;

checkReferences({
  "TypeScript: types, constants, enum members and imports": {
    "models.ts": models,
    "index.ts": 'export { Role as Kind } from "./models"; // => export Role',
    "use.ts": `
import { type User, LIMITS } from "./models"; // => import LIMITS, import User
import * as models from "./models"; // => nothing
import { Kind } from "./index"; // => import Role
let all: Array<User>; // => type User
let pet: models.Pet; // => type Pet
interface Admin extends User {} // => base User
Kind.Admin; // => read Role, read Role.Admin
let guest: Kind.Guest; // => read Role, type Role.Guest
LIMITS.db.port; // => read LIMITS, read LIMITS.db, read LIMITS.db.port
[].map(models.save); // => read save
import("./models").then(({ save }) => {}); // => read save
function hide(LIMITS) { return LIMITS; } // => nothing`,
  },
  "TypeScript: fields, keys and patterns": {
    "models.ts": models,
    "use.ts": `
import { type User, type Pet, save } from "./models";
function f(user: User, pet: Pet, name: string, any) {
  user.name; // => read User.name
  pet.name = ""; // => write Pet.name
  user["address"].city; // => read User.address, read User.address.city
  const { address: { city } } = user; // => read User.address, read User.address.city
  save({
    name, // => key User.name
    address: { city }, // => key User.address, key User.address.city
  });
  any.name; // => ?
  const loose = { name }; // => nothing
}
type A = User["name"]; // => read User.name, type User
type B = Pick<Pet, "name">; // => read Pet.name, type Pet`,
  },
  "TypeScript: the fields of a class": {
    "a.ts": `
class Base {
  size = 1;
  constructor(private readonly db: string) {
    this.size = 2; // => write Base.size
    this.late = 1; // => nothing
  }
  run() { this.db + this.late; } // => read Base.db, read Base.late
}
class Big extends Base { // => base Base
  size = 3; // => override Base.size
}`,
  },
  "TypeScript: a tag or a guard tells the members of a union apart": {
    "a.ts": `
enum Kind { Box }
interface Dot { kind: "dot"; size: number }
interface Box { kind: Kind.Box; size: number }
type Shape = Dot | Box;
function isDot(shape: Shape): shape is Dot {}
function f(shape: Shape, all: Shape[], size: number) {
  shape.size; // => read Box.size, read Dot.size
  if (isDot(shape))
    shape.size; // => read Dot.size
  switch (shape.kind) {
    case Kind.Box:
      shape.size; // => read Box.size
  }
  all.push({ kind: "dot",
    size }); // => key Dot.size
  if (shape.kind === "dot") return;
  shape.size; // => read Box.size
}
type ByKind = { [Kind.Box]: Box };
declare const box: ByKind[Kind.Box];
box.size; // => read Box.size, read box
const OPTIONS = { on: true, level: 1 };
if (OPTIONS.on)
  OPTIONS.level; // => read OPTIONS, read OPTIONS.level`,
  },
  "TypeScript: types that reach a value by a detour": {
    "models.ts": models,
    "use.ts": `
import type { User, Pet } from "./models";
import * as all from "./index";
type Loose<T> = { [K in keyof T]?: T[K] };
declare function make<T>(fill: (value: T) => void): T[];
function f(user: Loose<User>, pets: { [id: string]: Pet }, name: string): User {
  user.name; // => read User.name
  pets.first.name; // => read Pet.name
  const made: Pet[] = make((pet) =>
    pet.name); // => read Pet.name
  name satisfies all.models.Pet; // => type Pet
  return { address: {
    city: name } }; // => key User.address.city
}
class Base { count = 0; }
class Own extends Base {
  run(socket) {
    socket.onopen = () =>
      this.count = 1; // => write Base.count
  }
}`,
    "index.ts": 'export * as models from "./models";',
  },
  "JSX: props": {
    "a.tsx": `
interface Props { title: string }
function Card({ title }: Props) {} // => read Props.title, type Props
<Card title="a" />; // => call Card, key Props.title
<p title="a" />; // => nothing
const Typed: React.FC<Props> = memo((props) =>
  props.title); // => read Props.title
<Typed title="a" />; // => call Typed, key Props.title
const Ref = forwardRef<Element, Props>((props) =>
  props.title); // => read Props.title
class Old extends React.Component<Props> {
  render() { return this.props.title; } // => read Props.title
}
<Old title="a" />; // => call Old, key Props.title
const Styled = styled.div<Props>\`color: red\`; // => type Props
const Once = memo(function Once() {});
export default Once; // => export Once`,
  },
  "Python: constants, imports, annotations and functions as values": {
    "lib.py": `
__all__ = ["LIMIT"] # => export LIMIT
LIMIT = 5
LOW, HIGH = 1, 2
class User: ...
def task(): ...
def reset():
    global LIMIT
    LIMIT = 0 # => write LIMIT`,
    "use.py": `
import lib
from lib import User, task as job # => import User, import task
class Admin(User): ... # => base User
def f(a: "list[User]"): ... # => type User
def g(a: Literal["User"]): ... # => nothing
def h(user=Depends(job)): ... # => read task
job.delay() # => read task
print(f"{lib.HIGH}") # => read HIGH
def hide(User):
    return User # => nothing
def shadow(job=job): # => read task
    User = 1 # => nothing`,
  },
  "a model's rows have its type, though its base lies in a library": {
    "a.py": `
from django.db import models
class Book(models.Model):
    title = models.CharField()
class Film(models.Model):
    title = models.CharField()
books = Book.objects.all()
books.filter(title="a") # => key Book.title, read books
books.first().title # => read Book.title, read books
Film.model_validate({}).title # => read Film, read Film.title`,
    "a.ts": `
import { Model } from "sequelize";
class User extends Model { name: string }
class Team extends Model { name: string }
type Kind<T> = new () => T;
declare function load<T>(kind: Kind<T>): T;
User.create({ name: "a" }); // => key User.name, read User
(await Team.findAll()).map((team) => team.name); // => read Team, read Team.name
load(User).name; // => call load, read User, read User.name`,
  },
  "Python: fields and keywords": {
    "a.py": `
class Item:
    name: str
class Box:
    def __init__(self, name):
        self.name = name # => nothing
    def clear(self):
        self.name = "" # => write Box.name
def make(**fields): ...
class Crate(Item):
    name = "crate" # => override Item.name
def f(item: Item, other):
    item.name # => read Item.name
    Item(name="a") # => call Item, key Item.name
    Box(name="a") # => call Box
    other.name # => ?
    make(name="a") # => ?, call make
    match item:
        case Item(name=found): ... # => read Item, read Item.name`,
  },
});
