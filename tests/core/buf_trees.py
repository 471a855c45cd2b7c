"""Trees in which buf finds the same two files, and nothing that is broken."""

from tests.core.trees import proto

ITEM = proto("shop", "Item")
CART = proto("shop", "Cart", {"shop/item.proto": "Item"})
SHOP_NAMES = ["shop/cart.proto", "shop/item.proto"]
BROKEN = "not a schema"
V2 = """\
version: v2
modules:
  - path: app
    excludes:
      - app/data
  - path: lib
"""
_V1 = "version: v1\nbuild:\n  excludes:\n    - data\n"
_ONE = {"shop/cart.proto": CART, "shop/item.proto": ITEM, "data/a.proto": BROKEN}
_TWO = {
    "app/shop/cart.proto": CART,
    "app/data/a.proto": BROKEN,
    "lib/shop/item.proto": ITEM,
    "elsewhere/b.proto": BROKEN,
}
TREES = {
    "v1": {**_ONE, "buf.yaml": _V1},
    "v1beta1": {
        **_TWO,
        "buf.yaml": "version: v1beta1\n"
        "build: {roots: [app, lib], excludes: [app/data]}",
    },
    "v2": {**_TWO, "buf.yaml": V2},
    "v2 of one module": {
        "shop/cart.proto": CART,
        "shop/item.proto": ITEM,
        "buf.yaml": "version: v2",
    },
    "v2 with includes": {
        **_ONE,
        "buf.yaml": "version: v2\nmodules:\n  - {path: ., includes: [shop]}",
    },
    "v2 with a module inside another": {
        "shop/cart.proto": CART,
        "lib/shop/item.proto": ITEM,
        "buf.yaml": "version: v2\nmodules: [{path: ., excludes: [lib]}, {path: lib}]",
    },
    "buf.work.yaml": {
        **_TWO,
        "buf.work.yaml": "version: v1\ndirectories:\n  - app\n  - lib",
        "app/buf.yaml": _V1,
    },
}
