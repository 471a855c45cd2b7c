"""What upb does that shows only over time."""

import pytest

from tests.support import check_memory_stays_flat

SETUP = """
from generated.rust.showcase import Parcel

text = "x" * 1000
source = Parcel(label=text)
data = source.encode_to_vec()
parcel = Parcel()
"""


@pytest.mark.parametrize(
    "statement",
    [
        "parcel.clear(); parcel.merge(data)",
        "parcel.clear(); parcel.contents.push(source); parcel.tags = [text]",
        "parcel.clone_from(source)",
        "parcel.label = text; parcel.clone_from(parcel)",
        "Parcel(replaces=source, contents=[source], pockets={'a': source})",
    ],
)
def test_memory_stays_flat(statement):
    check_memory_stays_flat(SETUP, statement)
