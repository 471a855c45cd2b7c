"""How this style names things. Without this file, names are the schema's."""

from protostyle.authoring import EnumValue, Field, Oneof, PlainStyle, snake


class MyStyle(PlainStyle):
    """Messages with properties."""

    reserved = ("from_bytes", "to_bytes")

    def member_name(self, element: Field | Oneof | EnumValue) -> str:
        return element.name if isinstance(element, EnumValue) else snake(element.name)
