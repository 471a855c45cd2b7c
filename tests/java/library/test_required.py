def test_paths_and_their_order(library):
    Need = library.Need
    whole = Need.newBuilder().setA(1).setB(2).build()
    part = Need.newBuilder().setB(2).buildPartial()
    builder = (
        Need.newBuilder()
        .setExtension(library.OldProto.extra, part)
        .putTable("a", whole)
        .putTable("b", part)
        .addItems(whole)
        .addItems(whole.toBuilder().setNext(part).buildPartial())
        .setNext(part)
    )
    assert list(builder.buildPartial().findInitializationErrors()) == [
        "b",
        "a",
        "next.a",
        "items[1].next.a",
        "table[1].value.a",
        "(library.extra).a",
    ]
    assert list(whole.findInitializationErrors()) == []
