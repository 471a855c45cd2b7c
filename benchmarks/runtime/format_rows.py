"""The rows for JSON, the text format and dicts, which _pb2 does in plain Python."""

from collections.abc import Iterator

from benchmarks.model import each_style
from benchmarks.runtime.rows import Row, parsed


def _rows(data: str, cls: str, title: str) -> Iterator[Row]:
    message = parsed("m", cls, f"known_{data}")
    yield Row(
        f"json-print-{data}",
        f"print {title} as compact JSON",
        each_style(0.6),
        {
            "pb2": "out = json_format.MessageToJson(m, indent=None)",
            "java": "out = JsonFormat.printer().omittingInsignificantWhitespace()"
            ".print(m)",
            "rust": "out = m.to_json()",
            "buf": "out = m.to_json()",
            "better": "out = m.to_json()",
        },
        message,
        cls,
        first_call=True,
        form="json",
    )
    from_json = f"out = {cls}.from_json({data}_json)"
    yield Row(
        f"json-parse-{data}",
        f"parse {title} from JSON",
        each_style(0.4),
        {
            "pb2": f"out = json_format.Parse({data}_json, {cls}())",
            "java": f"b = {cls}.newBuilder(); JsonFormat.parser().merge({data}_json, b)"
            "; out = b.build()",
            **dict.fromkeys(("rust", "buf", "better"), from_json),
        },
        message=cls,
    )
    yield Row(
        f"text-print-{data}",
        f"print {title} as text",
        {"java": 0.5},
        {
            "pb2": "out = text_format.MessageToString(m)",
            "java": "out = m.toString()",
            "buf": "out = txtpb.message_to_text(m)",
        },
        message,
        cls,
        first_call=True,
        form="text",
    )
    to_dict = {
        "pb2": "out = json_format.MessageToDict(m)",
        "java": "out = m.toDict()",
        "rust": "out = m.to_dict()",
    }
    yield Row(
        f"dict-to-{data}",
        f"turn {title} into a dict",
        each_style(0.5),
        to_dict,
        message,
        cls,
        first_call=True,
        form="dict",
    )
    yield Row(
        f"dict-from-{data}",
        f"make {title} from a dict",
        each_style(0.5),
        {who: f"out = {call.format(cls, 'd')}" for who, call in FROM_DICT.items()},
        {who: f"{message[who]}{call}; d = out" for who, call in to_dict.items()},
        cls,
    )


FROM_DICT = {
    "pb2": "json_format.ParseDict({1}, {0}())",
    "java": "{0}.fromDict({1})",
    "rust": "{0}.from_dict({1})",
}
"""Each takes the name of a class and that of a dict."""

FORMAT_ROWS = [
    *_rows("model", "Model", "saved_model"),
    *_rows("tree", "Tree", "the tree"),
]
