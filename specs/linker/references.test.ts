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
let guest: Kind.Guest; // => type Role, type Role.Guest
LIMITS.db.port; // => read LIMITS, read LIMITS.db, read LIMITS.db.port
[].map(models.save); // => read save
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
<Old title="a" />; // => call Old, key Props.title`,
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
    return User # => nothing`,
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
class Crate(Item):
    name = "crate" # => override Item.name
def f(item: Item, other):
    item.name # => read Item.name
    Item(name="a") # => call Item, key Item.name
    Box(name="a") # => call Box
    other.name # => ?
    match item:
        case Item(name=found): ... # => read Item, read Item.name`,
  },
});
