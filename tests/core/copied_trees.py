"""A schema, and an older version of it for a copy to hold."""

from tests.core.trees import proto

ITEM = proto("shop", "Item", {"google/protobuf/empty.proto": "google.protobuf.Empty"})
CART = proto("shop", "Cart", {"shop/item.proto": "Item"})
NEW = {"shop/item.proto": ITEM, "shop/cart.proto": CART}
OLD = {**NEW, "shop/item.proto": proto("shop", "Item")}
WITH_GONE = {
    **OLD,
    "shop/cart.proto": CART + 'import "shop/gone.proto";',
    "shop/gone.proto": proto("shop", "Gone"),
}


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}
