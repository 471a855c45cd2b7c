import os

import pytest

from tests.support import BIN


@pytest.fixture(scope="module", autouse=True)
def plugin_on_path():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(BIN), prepend=os.pathsep)
        yield
