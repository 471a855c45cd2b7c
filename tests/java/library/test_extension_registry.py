import pytest


def test_finds_what_was_registered(library, protobuf):
    registry = protobuf.ExtensionRegistry.newInstance()
    view = registry.getUnmodifiable()
    library.OldProto.registerAllExtensions(registry)

    notes = view.findImmutableExtensionByName("library.Old.notes")
    assert notes.descriptor is library.Old.notes.getDescriptor()
    assert notes.defaultInstance is None
    extra = view.findImmutableExtensionByNumber(library.Need.getDescriptor(), 100)
    assert extra.defaultInstance == library.Need.getDefaultInstance()
    assert view.findImmutableExtensionByNumber(library.Old.getDescriptor(), 100) is None
    assert len(view.getAllImmutableExtensionsByExtendedType("library.Old")) == 2


def test_the_empty_registry_stays_empty(library, protobuf):
    with pytest.raises(TypeError, match="read-only"):
        protobuf.ExtensionRegistryLite.getEmptyRegistry().add(library.OldProto.tag)


def test_refuses_an_unfit_descriptor(library, protobuf):
    registry = protobuf.ExtensionRegistry.newInstance()
    with pytest.raises(ValueError, match="non-extension"):
        registry.add(library.Old.getDescriptor().findFieldByName("text"))
    with pytest.raises(ValueError, match="must be provided a default instance"):
        registry.add(library.OldProto.extra.getDescriptor())
