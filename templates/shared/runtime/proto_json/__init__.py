"""Protobuf's JSON mapping, between upb messages and JSON values.

`google.protobuf.json_format` does not serve: it shows the names under which fields are
stored, misses extensions that are not imported yet, and takes input that the mapping
forbids. Each style lays out the text itself, and turns `JsonError` into its exception.
"""
