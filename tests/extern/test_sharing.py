"""A base's types are the same classes in the outputs that build on it."""

import shutil
import sys

import protostyle
import pytest

from tests.extern.workspace import MONEY, ORDER, Workspace, one_message
from tests.support import BIN, ROOT, read_tree, run, write_files

JAVA = """
from common.gen.java.com.acme.common import Currency, Money
from common.gen.java.com.google.protobuf import Any, InvalidProtocolBufferException
from common.gen.java.com.google.protobuf import TextFormat
from common.gen.java.com.google.protobuf.util import JsonFormat, Timestamps
from shop.gen.java.com.acme.shop import Order, OrderOuterClass

five = Money.newBuilder().setCents(5).setExtension(OrderOuterClass.discount, 3).build()
builder = Order.newBuilder().setTotal(five).setAt(Timestamps.fromSeconds(7))
order = builder.putFees("a", five).addAccepts(Currency.USD).build()
again = Order.parseFrom(order.toByteArray())
assert type(again.getTotal()) is Money and again.getAccepts(0) is Currency.USD
assert again.getFeesOrThrow("a").getExtension(OrderOuterClass.discount) == 3
assert five.toByteArray() == b"\\x08\\x05\\xa0\\x06\\x03"

noted = Money.newBuilder().setNote(Any.pack(order)).build()
parsed = Money.newBuilder()
JsonFormat.parser().merge(JsonFormat.printer().print(noted), parsed)
assert parsed.getNote().unpack(Order) == order
assert TextFormat.parse("cents: 5 [shop.discount]: 3", Money) == five
try:
    Order.parseFrom(b"\\x0a")
except InvalidProtocolBufferException:
    print("java")
"""
RUST = """
from common.gen.rust.common import Currency, Money
from common.gen.rust.prost import DecodeError
from common.gen.rust.wkt import Any, Timestamp
from shop.gen.rust.shop import DISCOUNT, Order

money = Money(cents=5)
money[DISCOUNT] = 3
sale = Order(total=money, at=Timestamp(seconds=7), accepts=[Currency.Usd])
copy = Order.decode(sale.encode_to_vec())
assert copy.total is not None and type(copy.total) is Money
assert copy.total[DISCOUNT] == 3 and copy.accepts[0] is Currency.Usd

note = Money.from_json(Money(note=Any.from_msg(sale)).to_json()).note
assert note is not None and note.to_msg(Order) == sale
try:
    Order.decode(b"\\x0a")
except DecodeError:
    print("rust")
"""
IMPORT_MONEY = 'import "common/money.proto";'
WITH_DISCOUNT = 'b"\\x08\\x05\\xa0\\x06\\x03"'


@pytest.mark.parametrize(("style", "program"), [("java", JAVA), ("rust", RUST)])
def test_messages_work_across_outputs(built, style, program):
    assert built.run(program) == f"{style}\n"


def test_both_type_checkers_see_across_outputs(workspace):
    wrong = {"java": "builder.setTotal(order)", "rust": "Order(total=sale)"}
    programs = {"java": JAVA, "rust": RUST}
    write_files(workspace.folder, {f"{s}.py": programs[s] + wrong[s] for s in programs})
    files = ["java.py", "rust.py", "shop"]
    for command in (
        [BIN / "mypy", "--config-file=", "--strict", *files],
        [BIN / "pyright", "--pythonpath", sys.executable, *files],
    ):
        report = run(*command, cwd=workspace.folder).stdout
        errors = [line for line in report.splitlines() if " error: " in line]
        assert len(errors) == 2, report
        for style, line in zip(programs, sorted(errors), strict=True):
            assert f"{style}.py:{programs[style].count(chr(10)) + 1}:" in line
    black = run(BIN / "black", "--diff", "--check", "shop", cwd=workspace.folder)
    assert black.returncode == 0, black.stdout


def test_a_fresh_process_loads_a_pickle(built):
    for program, values in (
        (JAVA, "order, order.getFeesMap(), Order.getDescriptor()"),
        (RUST, "sale, sale.accepts"),
    ):
        dump = (
            f"\nimport pickle; print(repr(({values}))); print(pickle.dumps(({values})))"
        )
        _, *text, data = built.run(program + dump).splitlines()
        load = f"import pickle; print(repr(pickle.loads({data})))"
        assert built.run(load).splitlines() == text


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Money", "from common.gen.rust.common import Money"),
        ("Order", "from shop.gen.rust.shop import Order"),
    ],
)
def test_show_imports_a_type_from_the_output_that_has_it(built, name, line):
    options = ["--extern=common.gen=common/gen", "--out=shop/gen", "--style=rust"]
    command = [BIN / "protostyle", "show", name, "protos/shop", *options]
    assert line in run(*command, cwd=built.folder).stdout.splitlines()


@pytest.mark.parametrize("style", ["java", "rust"])
def test_one_message_takes_few_files(workspace, style):
    schema = one_message(
        "com.acme.shop.v1", "optional common.Money m = 1;", IMPORT_MONEY
    )
    workspace.generate("small", {"small.proto": schema}, on=["common"])
    assert len(read_tree(workspace.out("small") / style)) <= 15


@pytest.mark.parametrize("first", ["money", "shop"])
def test_an_extension_is_known_once_its_output_is_imported(built, first):
    imports = {
        "money": "from common.gen.java.com.acme.common import Money",
        "shop": "import shop.gen.java",
    }
    lines = sorted(imports.values(), key=imports[first].__ne__)
    program = "\n".join([*lines, f"print(Money.parseFrom({WITH_DISCOUNT}), end='')"])
    assert built.run(program) == "cents: 5\n[shop.discount]: 3\n"


def test_an_extension_that_a_parse_missed_is_not_read_as_unset(built):
    for style, program in {
        "java": f"""from common.gen.java.com.acme.common import Money
early = Money.parseFrom({WITH_DISCOUNT})
from shop.gen.java.com.acme.shop import OrderOuterClass
early.getExtension(OrderOuterClass.discount)""",
        "rust": f"""from common.gen.rust.common import Money
early = Money.decode({WITH_DISCOUNT})
from shop.gen.rust.shop import DISCOUNT
assert Money.decode(b"\\xa5\\x06abcd")[DISCOUNT] is None  # Of another wire type.
early[DISCOUNT]""",
    }.items():
        assert f"parsed before shop.gen.{style} was imported" in built.failure(program)


def test_chains_and_two_outputs_on_one_base(workspace):
    tax = one_message("tax", "optional common.Money due = 1;", IMPORT_MONEY)
    workspace.generate("tax", {"tax.proto": tax}, on=["common"])
    fields = "optional shop.Order order = 1; optional tax.M tax = 2;"
    bill = one_message("bill", fields, 'import "shop/order.proto"; import "tax.proto";')
    workspace.generate("bill", {"bill.proto": bill}, on=["tax", "shop"])
    program = """from bill.gen.rust.bill import M
from shop.gen.rust.shop import Order
from tax.gen.rust import tax
from common.gen.rust.common import Money
order = Order(total=Money(cents=2))
print(M(order=order, tax=tax.M(due=order.total)).encode_to_vec().hex())"""
    assert workspace.run(program) == "0a040a02080212040a020802\n"
    before = read_tree(workspace.out("bill"))
    workspace.generate("bill", {}, on=["shop", "common", "tax"])
    assert read_tree(workspace.out("bill")) == before


def test_a_name_that_the_base_had_to_change_is_found(tmp_path):
    workspace, start = Workspace(tmp_path), 'syntax = "proto3"; package p;'
    rivals = {"a.proto": f"{start} message HTTPPort {{}}"}
    rivals["b.proto"] = f"{start} message HttpPort {{}}"
    workspace.generate("base", rivals, "--style=rust")
    user = one_message("q", "optional p.HTTPPort port = 1;", 'import "a.proto";')
    workspace.generate("user", {"q.proto": user}, "--style=rust", on=["base"])
    program = """from user.gen.rust.q import M
print(M.decode(b"\\x0a\\x00").port.full_name())"""
    assert workspace.run(program) == "p.HTTPPort\n"


def test_a_base_may_gain_a_field(workspace):
    grown = MONEY.replace("extensions", "optional bool paid = 4; extensions")
    workspace.generate("common", {"common/money.proto": grown})
    program = """from shop.gen.rust.shop import Order
print(Order.decode(b"\\x0a\\x02\\x20\\x01").total.paid)"""
    assert workspace.run(program) == "True\n"


def test_an_own_style_builds_on_its_base(tmp_path):
    workspace, go = Workspace(tmp_path), f"--style={ROOT / 'examples/styles/go'}"
    workspace.generate("common", {"common/money.proto": MONEY}, go)
    workspace.generate("shop", {"shop/order.proto": ORDER}, go, on=["common"])
    program = """from common.gen.go.common import Money
from shop.gen.go.shop import Order
print(Order(Total=Money(Cents=4)).GetTotal().GetCents())"""
    assert workspace.run(program) == "4\n"


def test_every_door_gives_the_same_bytes(workspace, monkeypatch):
    expected = read_tree(workspace.out("shop"))
    monkeypatch.chdir(workspace.folder)
    roots = ["-Iprotos/shop", "-Iprotos/common"]

    shutil.rmtree("shop/gen")
    protostyle.generate(
        "protos/shop",
        include="protos/common",
        out="shop/gen",
        extern={"common.gen": workspace.out("common")},
    )
    assert read_tree(workspace.out("shop")) == expected

    shutil.rmtree("shop/gen")
    workspace.out("shop").mkdir()
    plugin = f"--plugin=protoc-gen-protostyle={BIN / 'protoc-gen-protostyle'}"
    options = [
        "--protostyle_opt=extern=common.gen=common/gen",
        "--protostyle_out=shop/gen",
    ]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", plugin, *roots, *options]
    assert run(*protoc, "shop/order.proto").stderr == ""
    assert read_tree(workspace.out("shop")) == expected

    shutil.rmtree("shop/gen")
    settings = """[tool.protostyle]
inputs = ["../protos/shop"]
out = "gen"
extern = ["common.gen=../common/gen"]"""
    write_files(workspace.folder, {"shop/pyproject.toml": settings, "shop/a/b": ""})
    monkeypatch.chdir("shop/a")
    protostyle.generate()
    protostyle.generate(check=True)
    assert read_tree(workspace.out("shop")) == expected


def test_the_generator_runs_no_code_of_the_base(workspace):
    for path in workspace.out("common").rglob("__init__.py"):
        path.write_text(path.read_text() + "raise SystemExit(9)\n")
    workspace.generate("shop", {}, "--check", on=["common"])
