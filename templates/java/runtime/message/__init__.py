"""Messages and builders, which are made in layers:

    or_builder      reading, for both
    message         parsing, writing and comparing
    child_builders  copy-on-write, and the ties between builders
    snapshot_reader a builder's sub-messages, lists and maps, which never change
    merge_writer    the writes that may reach any field
    field_writer    the writes behind generated accessors
    entry_writer    a map as the list that reflection sees
    builder         building, merging and reflection

They reach the upb message through `fields`, whose values pass through `conversions`.
"""
