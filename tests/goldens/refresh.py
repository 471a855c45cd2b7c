"""Rewrites the small goldens. Only `make goldens` runs this; no test does."""

from pathlib import Path

from protostyle.inputs import sources
from protostyle.pipeline import generate_files
from protostyle.styles.registry import find_styles

from tests.goldens import contract

STYLES = ["java", "rust"]
TOPICS = sorted(path.parent for path in Path(__file__).parent.glob("*/*.proto"))


def module_path(topic, style):
    """Where a topic's code module lies in an output folder."""
    return f"{style}/_protos/{topic.name}_proto.py"


def fresh_files():
    """What all topics generate today."""
    descriptors = sources.load([str(topic) for topic in TOPICS], [])
    return generate_files(descriptors, find_styles(STYLES)).files


if __name__ == "__main__":
    files = fresh_files()
    for topic in TOPICS:
        for style in STYLES:
            text = files[module_path(topic, style)]
            (topic / f"{style}.py").write_bytes(text.encode())
    # The listing of a number is written once, so that only a new number changes it.
    if not contract.LISTING.exists():
        contract.LISTING.parent.mkdir(exist_ok=True)
        contract.LISTING.write_bytes(contract.listing().encode())
