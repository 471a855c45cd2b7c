import pytest


def names(descriptors):
    return [each.getName() for each in descriptors]


@pytest.fixture
def old(library):
    return library.Old.getDescriptor()


def test_each_element_has_one_descriptor(library, protobuf, old):
    file = library.OldProto.getDescriptor()
    assert isinstance(old, protobuf.Descriptors.Descriptor)
    assert old.getFile() is file and file.findMessageTypeByName("Old") is old
    assert old.findFieldByName("child").getMessageType() is old
    assert old.getNestedType(0).getContainingType() is old
    assert old.getContainingType() is None
    assert names(file.getPublicDependencies()) == ["new.proto"]
    assert file.getDependencies().get(1) is library.New.getDescriptor().getFile()


def test_fields_are_as_declared(library, old):
    assert names(library.Need.getDescriptor().getFields())[:2] == ["b", "a"]
    assert old.findFieldByNumber(15).getFullName() == "library.Old.Clear"
    assert old.findFieldByName("Clear").getNumber() == 15
    assert old.findFieldByName("missing") is None and old.findFieldByNumber(20) is None
    assert old.findFieldByName("text").getJsonName() == "TEXT"
    assert library.New.getDescriptor().getField(2).getJsonName() == "count2x"
    with pytest.raises(IndexError):
        old.getField(-1)


def test_field_types(protobuf, old):
    FieldDescriptor = protobuf.Descriptors.FieldDescriptor
    group = old.findFieldByName("mygroup")
    assert group.getType() is FieldDescriptor.Type.GROUP
    assert group.getJavaType() is FieldDescriptor.JavaType.MESSAGE
    assert old.findFieldByName("big").getJavaType().name() == "LONG"
    assert group.getType().toProto().name() == "TYPE_GROUP"
    assert FieldDescriptor.Type.valueOf(group.toProto().getType()) is group.getType()
    fields = old.getFields()
    assert names(f for f in fields if f.isMapField()) == ["by_number", "by_name"]
    assert names(f for f in fields if f.isPackable()) == ["floats", "doubles"]
    assert names(f for f in fields if f.isPacked()) == ["doubles"]
    with pytest.raises(TypeError, match="not of enum type"):
        group.getEnumType()


def test_defaults(old):
    def default(name):
        return old.findFieldByName(name).getDefaultValue()

    assert default("text") == "hé"
    assert default("data").toByteArray() == b"\xff\0a"
    assert default("shade").getName() == "BLACK"
    assert default("big") == 0 and default("floats").isEmpty()
    with pytest.raises(TypeError, match="embedded message"):
        default("child")


def test_a_proto3_optional_is_no_real_oneof(library):
    new = library.New.getDescriptor()
    assert names(new.getOneofs()) == ["choice", "_name"]
    assert names(new.getRealOneofs()) == ["choice"]
    name = new.findFieldByName("name")
    assert name.hasPresence() and name.getRealContainingOneof() is None
    assert list(name.getContainingOneof().getFields()) == [name]


def test_enums(library):
    shade = library.Shade.getDescriptor()
    assert names(shade.getValues()) == ["DARK", "BLACK", "LIGHT"]
    assert shade.findValueByNumber(3).getFullName() == "library.Shade.DARK"
    assert shade.findValueByNumber(9) is None
    unknown = shade.findValueByNumberCreatingIfUnknown(9)
    assert (unknown.getName(), unknown.getIndex()) == ("UNKNOWN_ENUM_VALUE_Shade_9", -1)
    assert shade.findValueByNumberCreatingIfUnknown(9) is unknown


def test_ranges_include_their_last_number(library, old):
    assert [old.isReservedNumber(n) for n in (42, 43)] == [True, False]
    assert [old.isExtensionNumber(n) for n in (29, 30)] == [True, False]
    shade = library.Shade.getDescriptor()
    assert [shade.isReservedNumber(n) for n in (12, 13)] == [True, False]


def test_extensions_and_services(old):
    tag = old.getFile().findExtensionByName("tag")
    assert tag.getContainingType() is old and tag.getExtensionScope() is None
    assert old.getExtension(0).getExtensionScope() is old
    buy = old.getFile().findServiceByName("Shop").findMethodByName("Buy")
    assert buy.getFullName() == "library.Shop.Buy" and buy.getInputType() is old
    assert buy.isServerStreaming() and not buy.isClientStreaming()


def test_options_include_custom_ones(library, protobuf, old):
    options = old.findFieldByName("text").getOptions()
    assert isinstance(options, protobuf.DescriptorProtos.FieldOptions)
    assert options.getExtension(library.OldProto.unit) == "cm"
    assert old.getFile().getOptions().getJavaMultipleFiles()
    assert old.toProto().getField(0).getOptions() == options


def test_features_are_inherited_and_hidden_from_options(generate):
    output = generate(
        """
        edition = "2023";
        package ed;
        import "google/protobuf/java_features.proto";
        option java_multiple_files = true;
        option features.utf8_validation = NONE;
        enum Kind { KIND_ZERO = 0; }
        message Ed {
          string loose = 1;
          string strict = 2 [features.utf8_validation = VERIFY];
          string java = 3 [features.(pb.java).utf8_validation = VERIFY];
          Kind legacy = 4 [features.(pb.java).legacy_closed_enum = true];
          Kind open = 5 [features.field_presence = LEGACY_REQUIRED];
        }
        """,
        "java",
    )
    fields = output.module("java.ed").Ed.getDescriptor().getFields()
    assert names(f for f in fields if f.needsUtf8Check()) == ["strict", "java"]
    assert names(f for f in fields if f.legacyEnumFieldTreatedAsClosed()) == ["legacy"]
    assert names(f for f in fields if f.isRequired()) == ["open"]
    assert not fields.get(1).getOptions().hasFeatures()
    assert fields.get(1).toProto().getOptions().hasFeatures()
