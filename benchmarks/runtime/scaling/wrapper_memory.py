"""Each kind of write in an own style: the one that `protostyle new-style` starts."""

from benchmarks.runtime.scaling.cases import Group, churn

_START = """m = Store(); m.child, m.kids, m.parts = Store(), [Store()], {0: Store()}"""
_KEEPING = f"{_START}; child, element, part = m.child, m.kids[0], m.parts[0]"

_DIRECT = [
    churn("m.text = text", "m.text == text"),
    churn("m.blob = None; m.blob = text.encode()", "m.blob == text.encode()"),
    churn("m.child = big(text)", "m.child == big(text)"),
    churn("m.child.text = text", "m.child == big(text)"),
    churn("m.pick = big(text); m.word = text", "m.word == text"),
    churn("m.texts = [text]", "m.texts == (text,)"),
    churn("m.kids = [big(text)]", "m.kids == (big(text),)"),
    churn("m.notes = {i: text}", "m.notes == {i: text}"),
    churn("m.parts = {i: big(text)}", "m.parts == {i: big(text)}"),
]
_KEPT = [
    churn("child.text = text", "m.child == big(text)"),
    churn("element.text = text", "m.kids == (big(text),)"),
    churn("part.text = text", "m.parts == {0: big(text)}"),
    churn("m.text = text; child.w = i", "(m.text, m.child.w) == (text, i)"),
]

GROUPS = [
    Group("memory-wrapper-writes", "plain", _START, _DIRECT, n=5000),
    Group("memory-wrapper-kept", "plain", _KEEPING, _KEPT, n=5000),
]
