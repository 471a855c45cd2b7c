"""Feeds mutations to both styles, in a process of its own so that a crash is seen.

Usage: python -m tests.fuzz.worker OUTPUT CORPUS FORM SEED COUNT
Prints, as JSON, how often each style parsed and refused. Any other outcome ends it.
"""

import faulthandler
import json
import random
import sys
from collections import Counter
from pathlib import Path

from tests.fuzz import samples
from tests.fuzz.mutation import mutate
from tests.fuzz.styles import Java, Rust
from tests.support import Output

_SECONDS_OF_A_HANG = 60
_MUTATIONS_PER_WATCH = 100


def outcome(style, sample, form, data, chance):
    try:
        message = style.parse(sample, form, data, chance.randrange(4))
    except style.refusals[form] as error:
        assert str(error)
        return "refused"
    style.parse(sample, "binary", style.encode(message), way=2)
    chance.choice(style.uses)(message)
    return "parsed"


def fuzz(output, corpus, form, seed, count):
    styles = [each for each in (Java(output), Rust(output)) if form in each.refusals]
    chance, outcomes = random.Random(f"{form} {seed}"), Counter()
    originals = samples.load(output, corpus)
    # Each sample gets about the same time.
    weights = [1 / (20 + len(each.forms[form])) for each in originals]
    for number, sample in enumerate(chance.choices(originals, weights, k=count)):
        if number % _MUTATIONS_PER_WATCH == 0:
            faulthandler.dump_traceback_later(_SECONDS_OF_A_HANG, exit=True)
        data = mutate(sample.forms[form], chance, is_text=form != "binary")
        for style in styles:
            try:
                result = outcome(style, sample, form, data, chance)
            except Exception as error:
                where = f"mutation {number}, of {sample.rust_class.full_name()}"
                raise AssertionError(f"{where}: {data[:2000]!r}") from error
            outcomes[f"{type(style).__name__} {result}"] += 1
    return outcomes


if __name__ == "__main__":
    folder, corpus, form, seed, count = sys.argv[1:]
    faulthandler.enable()
    sys.path.insert(0, str(Path(folder).parent))
    print(json.dumps(fuzz(Output(Path(folder)), Path(corpus), form, seed, int(count))))
