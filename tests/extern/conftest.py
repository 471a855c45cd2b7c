import shutil

import pytest

from tests.extern.workspace import MONEY, ORDER, Workspace


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """`shop` on `common`, not to be changed."""
    workspace = Workspace(tmp_path_factory.mktemp("workspace"))
    workspace.generate("common", {"common/money.proto": MONEY})
    workspace.generate("shop", {"shop/order.proto": ORDER}, on=["common"])
    return workspace


@pytest.fixture
def workspace(built, tmp_path):
    """A copy of `built`."""
    return Workspace(shutil.copytree(built.folder, tmp_path / "copy"))
