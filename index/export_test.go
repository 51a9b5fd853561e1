package index

// These let a test fill a catalog without a store.
var (
	NewCatalog  = newCatalog
	PutEntity   = (*Catalog).putEntity
	PutVersions = (*Catalog).putVersions
	PutTurn     = (*Catalog).putTurn
	PutVector   = (*Catalog).putVector
	DropMemory  = (*Catalog).dropMemory
	DropTurn    = (*Catalog).dropTurn
)
