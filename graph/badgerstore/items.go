package badgerstore

import (
	"iter"

	"github.com/hyphel-memory/hyphel/graph"
)

func itemTable() table[graph.Item] {
	return table[graph.Item]{"item", items, func(item graph.Item) []string { return under(itemNeeds, idKey, item.Needs...) }}
}

// itemID is the id that an item has in its table. Items of a kind share its start.
func itemID(kind, id string) string { return kind + " " + id }

func (r *records) Item(kind, id string) (graph.Item, error) {
	return itemTable().get(r, itemID(kind, id))
}

func (r *records) Items(kind string) iter.Seq2[graph.Item, error] {
	return all[graph.Item](r, items+itemID(kind, ""), "")
}

func (r *records) AllItems() iter.Seq2[graph.Item, error] { return all[graph.Item](r, items, "") }

func (r *records) ItemsNeeding(id string) ([]graph.Item, error) {
	return graph.Collect(indexed(r, itemNeeds+idKey(id), func(id string) (graph.Item, error) { return itemTable().get(r, id) }))
}

func (r *records) PutItem(item graph.Item) error {
	return itemTable().put(r, itemID(item.Kind, item.ID), item)
}

func (r *records) DeleteItem(kind, id string) error {
	erased := r.erased
	defer func() { r.erased = erased }()
	return itemTable().delete(r, itemID(kind, id))
}
