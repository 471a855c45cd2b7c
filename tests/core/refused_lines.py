"""Lines that give `a`, the names of one output, a value from `b`, those of another."""

import pytest


def lines(**texts):
    return [
        pytest.param(style, line.strip(), id=f"{style}: {line.strip()}")
        for style, text in texts.items()
        for line in text.strip().splitlines()
    ]


# `b` may be of any style. `fromPb2` would make the line work.
COPIABLE = lines(
    java="""
    a.box.setItem(b.item)
    a.box.mergeItem(b.item)
    a.box.addItems(b.item)
    a.box.addItems(0, b.item)
    a.box.addItems(a.item).setItems(0, b.item)
    a.box.addAllItems([a.item, b.item])
    a.box.putByName("k", b.item)
    a.box.putAllByName({"k": b.item})
    a.box.getMutableByName().put("k", b.item)
    a.box.setToy(b.item)
    a.box.setField(a.field("item"), b.item)
    a.box.addRepeatedField(a.field("items"), b.item)
    a.box.setExtension(a.Schema.extra, b.item)
    a.box.addExtension(a.Schema.extras, b.item)
    a.Item.newBuilder(b.item)
    a.Item.newBuilder().mergeFrom(b.item)
    a.Any.pack(b.item)
    a.DynamicMessage.newBuilder(b.item)
    a.JsonFormat.printer().print(b.item)
    a.TextFormat.printer().printToString(b.item)
    a.TextFormat.printer().printFieldToString(a.field("item"), b.item)
    a.DebugFormat.singleLine().toString(b.item)
    a.FieldMaskUtil.trim(a.new("FieldMask"), b.item)
    a.FieldMaskUtil.merge(a.new("FieldMask"), b.item, a.Item.newBuilder())
    validate(a.Item, b.item)
    """,
    rust="""
    a.Box(item=b.item)
    a.box.item = b.item
    a.box.set_item(b.item)
    a.box.set_or_clear_item(b.item)
    a.Box(items=[a.item, b.item])
    a.box.items.push(b.item)
    a.box.items.append(b.item)
    a.box.items.insert(0, b.item)
    a.box.items.extend([b.item])
    a.Box(items=[a.item]).items[0] = b.item
    a.Box(by_name={"k": b.item})
    a.box.by_name["k"] = b.item
    a.box.by_name.insert("k", b.item)
    a.box.by_name.entry("k").or_insert(b.item)
    a.Box.Gift.Toy(b.item)
    a.box.set_toy(b.item)
    a.box[a.EXTRA] = b.item
    a.box[a.EXTRAS].push(b.item)
    a.EXTRA.get_or_default(b.new("Box"))
    a.item.clone_from(b.item)
    a.Any.from_msg(b.item)
    validate(a.Item, b.item)
    """,
)
# `b` may be of any style.
NOT_COPIABLE = lines(
    java="""
    a.box.setItem(b.new("Box"))
    a.box.setColor(b.blue)
    a.box.addColors(b.blue)
    a.box.addAllColors([b.blue])
    a.box.putColorByName("k", b.blue)
    a.box.setRibbon(b.blue)
    a.box.setField(a.field("color"), b.blue)
    a.box.addRepeatedField(a.field("by_name"), b.item)
    a.blue.compareTo(b.blue)
    a.dynamic.setField(a.field("item"), b.item)
    a.dynamic.mergeFrom(b.new("Box"))
    a.Any.pack(a.item).is_(b.Item)
    a.Any.pack(a.item).unpack(b.Item)
    a.Any.pack(a.item).isSameTypeAs(b.item)
    a.Any.pack(a.item).unpackSameTypeAs(b.item)
    a.Internal.getDefaultInstance(b.Item)
    a.TextFormat.parse("", b.Item)
    a.TextFormat.merge("", b.box)
    a.JsonFormat.parser().merge("{}", b.box)
    a.FieldMaskUtil.fromString(b.Item, "name")
    a.FieldMaskUtil.fromFieldNumbers(b.Item, 1)
    a.FieldMaskUtil.isValid(b.Item, "name")
    a.FieldMaskUtil.merge(a.new("FieldMask"), a.new("Box"), b.box)
    a.Item.fromDict(b.item)
    a.Box.fromDict({"item": b.item})
    a.Box.fromDict({"items": [b.item]})
    a.Box.fromDict({"color": b.blue})
    a.item.toPb2(b.Item)
    validate(a.Color, b.blue)
    validate(a.Box, {"item": b.item})
    """,
    rust="""
    a.Box(item=b.new("Box"))
    a.Box(items=b.item)
    a.Box(by_name=b.item)
    a.Box(gift=b.item)
    a.Box(color=b.blue)
    a.box.color = b.blue
    a.box.set_color(b.blue)
    a.Box(colors=[b.blue])
    a.box.colors.push(b.blue)
    a.box.color_by_name["k"] = b.blue
    a.Box.Gift.Ribbon(b.blue)
    a.Color.from_(b.blue)
    a.Value.from_(b.blue)
    a.item.merge(b.item)
    a.Box.from_dict({"item": b.item})
    a.Box.from_dict({"color": b.blue})
    a.item.to_pb2(b.Item)
    validate(a.Color, b.blue)
    """,
    mine="""
    a.box.item = b.item
    a.box.items = [b.item]
    a.box.items = b.item
    a.box.by_name = {"k": b.item}
    a.box.by_name = b.item
    a.box.toy = b.item
    a.box.color = b.blue
    a.box.colors = [b.blue]
    a.box.color_by_name = {"k": b.blue}
    """,
)
# `b` may be of either built-in style.
WELL_KNOWN = lines(
    java="""
    a.box.setAt(b.new("Timestamp"))
    a.Timestamps.toString(b.new("Timestamp"))
    a.Timestamps.isValid(b.new("Timestamp"))
    a.Timestamps.checkValid(b.new("Timestamp"))
    a.Timestamps.compare(a.new("Timestamp"), b.new("Timestamp"))
    a.Timestamps.add(a.new("Timestamp"), b.new("Duration"))
    a.Durations.toMillis(b.new("Duration"))
    a.Durations.isNegative(b.new("Duration"))
    a.Durations.checkPositive(b.new("Duration"))
    a.FieldMaskUtil.toString(b.new("FieldMask"))
    a.FieldMaskUtil.toJsonString(b.new("FieldMask"))
    a.FieldMaskUtil.isValid(a.Item, b.new("FieldMask"))
    a.FieldMaskUtil.union(a.new("FieldMask"), b.new("FieldMask"))
    a.FieldMaskUtil.trim(b.new("FieldMask"), a.item)
    a.Structs.of("k", b.new("Value"))
    a.Values.of(b.new("Struct"))
    a.Values.of([b.new("Value")])
    a.Values.of({"k": b.new("Value")})
    """,
    rust="""
    a.Box(at=b.new("Timestamp"))
    a.Box(age=b.new("Duration"))
    a.Box(value=b.new("Value"))
    a.Box(value={"k": [b.new("Struct")]})
    a.Box(struct=b.new("Struct"))
    a.Box(list=b.new("ListValue"))
    a.Box(nothing=b.new("Empty"))
    a.Timestamp() < b.new("Timestamp")
    a.Timestamp.try_from(b.new("Timestamp"))
    a.Duration.try_from(b.new("Duration"))
    a.Struct.from_(b.new("Struct"))
    a.ListValue.from_(b.new("ListValue"))
    """,
)
# `b` is of the same style.
OF_ONE_STYLE = lines(
    java="""
    a.box.setItem(b.Item.newBuilder())
    a.box.mergeFrom(b.box)
    a.box.mergeFrom(b.dynamic.build())
    a.box.setField(a.field("item"), b.DynamicMessage.newBuilder(b.item).build())
    a.box.setField(a.field("color"), b.blue.getValueDescriptor())
    a.box.addRepeatedField(a.field("by_name"), b.entry)
    a.dynamic.mergeFrom(b.dynamic.build())
    a.dynamic.setField(b.field("item"), a.item)
    a.DynamicMessage.newBuilder(b.Box.getDescriptor())
    a.DynamicMessage.parseFrom(b.Box.getDescriptor(), b"")
    for x in b, a: x.DynamicMessage.parseFrom(b.Box.getDescriptor(), b"")
    a.Color.valueOf(b.blue.getValueDescriptor())
    a.box.getField(b.field("item"))
    a.box.build().getField(b.field("item"))
    a.box.build().hasField(b.field("item"))
    a.box.clearField(b.field("item"))
    a.box.getFieldBuilder(b.field("item"))
    a.box.hasOneof(b.Box.getDescriptor().getOneofs()[0])
    a.field("item").compareTo(b.field("item"))
    a.box.getExtension(b.Schema.extra)
    a.box.build().getExtension(b.Schema.extra)
    a.box.build().hasExtension(b.Schema.extra)
    a.box.setExtension(b.Schema.extra, a.item)
    a.registry.add(b.Schema.extra)
    a.registry.add(b.Schema.extra.getDescriptor(), a.item)
    a.registry.findExtensionByNumber(b.Box.getDescriptor(), 100)
    a.Schema.registerAllExtensions(b.registry)
    a.Box.parseFrom(b"", b.registry)
    a.Box.parseDelimitedFrom(io.BytesIO(bytes(1)), b.registry)
    a.box.mergeFrom(b"", b.registry)
    a.TextFormat.merge("", b.registry, a.box)
    a.TypeRegistry.newBuilder().add(b.Box.getDescriptor())
    a.JsonFormat.printer().usingTypeRegistry(b.types)
    a.JsonFormat.parser().usingTypeRegistry(b.types)
    a.JsonFormat.printer().includingDefaultValueFields({b.field("color")})
    a.TextFormat.printer().usingTypeRegistry(b.types)
    a.TextFormat.Parser.newBuilder().setTypeRegistry(b.types)
    a.TextFormat.printer().printFieldToString(b.field("item"), a.item)
    a.TextFormat.printer().printFieldToString(a.field("color"), b.blue)
    a.TextFormat.printer().printToString(b.unknown)
    a.FieldMaskUtil.fromStringList(b.Item.getDescriptor(), ["name"])
    a.Descriptors.FileDescriptor.buildFrom(b.file.toProto(), [])
    a.Descriptors.FileDescriptor.buildFrom(a.file.toProto(), [b.file])
    a.new_entry(b.entry.getDescriptorForType(), a.WireFormat.FieldType)
    a.new_entry(a.entry.getDescriptorForType(), b.WireFormat.FieldType)
    a.box.setUnknownFields(b.unknown)
    a.UnknownFieldSet.newBuilder().mergeFrom(b.unknown)
    a.UnknownFieldSet.newBuilder().addField(1, b.unknown.getField(1))
    a.DiscardUnknownFieldsParser.wrap(b.Item.parser())
    a.Item.parseFrom(b.CodedInputStream.newInstance(b""))
    a.CodedInputStream.newInstance(bytes(1)).readMessage(b.Item.parser(), b.registry)
    a.ShopGrpc.getWrapMethod().streamRequest(b.item)
    a.ShopGrpc.newBlockingStub(b.InProcessChannelBuilder.forName("shop").build())
    a.InProcessServerBuilder.forName("shop").addService(b.ShopGrpc.ShopImplBase())
    a.Metadata().get(b.Metadata.Key.of("k", b.Metadata.ASCII_STRING_MARSHALLER))
    """,
    rust="""
    a.Box(gift=b.Box.Gift.Toy(b.item))
    a.Box(items=b.Box(items=[b.item]).items)
    a.Box(colors=b.Box(colors=[b.blue]).colors)
    a.Box(by_name=b.Box(by_name={"k": b.item}).by_name)
    a.box.items.append(b.Box(items=[b.item]).items)
    a.box[b.EXTRA]
    a.box[b.EXTRA] = a.item
    b.EXTRA in a.box
    a.Timestamp() > b.Timestamp()
    a.Value.from_(b.NullValue.NullValue)
    a.Value.Kind.NullValue(b.NullValue)
    a.Value.from_(b.Value.Kind.BoolValue(True))
    """,
)
