import { checkReferences } from "./cases.ts";

const MODULE = { "go.mod": "module example.com/m\n" };
const shop = `
package shop

const Limit = 5

type Base struct{ ID int }
type Item struct {
	*Base // => base Base
	Name, Note string
	Size struct{ Width int }
}
type Pet struct{ Name string }
type Reader interface{ Read() }
type File interface {
	Reader // => base Reader
}

func (item *Item) Save() {} // => type Item
func Check(item Item) {}`;

checkReferences({
  "Go: types, constants and functions as values": {
    ...MODULE,
    "shop/shop.go": shop,
    "main.go": `
package main

import "example.com/m/shop"

var count int
var all []*shop.Item // => type Item

func use(item shop.Item, value any) {
	count++ // => write count
	_ = shop.Limit // => read Limit
	run(shop.Check) // => read Check
	run(item.Save) // => read Item.Save
	_ = value.(shop.Pet) // => type Pet
	switch count := value.(type) {
	default:
		run(count) // => nothing
	}
	for _, count := range all { // => read all
		run(count) // => nothing
	}
}`,
  },
  "Go: fields and the keys of literals": {
    ...MODULE,
    "shop.go": shop,
    "use.go": `
package shop

const Name = "name"

func use(item Item, pet *Pet) {
	item.Note = pet.Name // => read Pet.Name, write Item.Note
	_ = item.ID // => read Base.ID
	_ = item.Base // => read Base
	_ = item.Size.Width // => read Item.Size, read Item.Size.Width
	_ = &Item{Name: Name} // => key Item.Name, read Name, type Item
	_ = map[string][]Pet{
		Name: { // => read Name
			{Name: ""}, // => key Pet.Name
		},
	}
	for _, row := range []struct{ Name string; pet Pet }{
		{Name: ""}, // => nothing
	} {
		_ = row.pet.Name // => read Pet.Name
	}
}`,
  },
});
