"""Random edits have the same effect on a struct as on plain lists and dicts.

The model copies on assignment and shares on reading, so Python's own references say
what an old handle must show. A handle is a pair: the real thing, and its model.
"""

import copy
import itertools
import operator
import random

import pytest

from generated.rust._shared.upb import memory
from generated.rust.prost import DecodeError
from generated.rust.showcase import Parcel
from generated.rust.showcase.parcel import Destination, Item

TEXTS = ["", "a", "b", "é"]
SINGLE = {
    "label": str,
    "grams": int,
    "insured_cents": int,
    "priority": int,
    "replaces": Parcel,
}
OPTIONS = ["grams", "insured_cents", "replaces"]
LISTS = {"tags": str, "offered": int, "contents": Parcel}
MAPS = {"fees": int, "pockets": Parcel}
MEMBERS = {"locker": int, "depot": str, "along_with": Parcel}
VARIANTS = {
    "locker": Destination.Locker,
    "depot": Destination.Depot,
    "along_with": Destination.AlongWith,
}


def blank():
    return {
        **{"label": "", "priority": 0, **dict.fromkeys([*OPTIONS, *MEMBERS])},
        **{name: [] for name in LISTS},
        **{name: {} for name in MAPS},
    }


def read(parcel, name):
    return getattr(parcel, name)() if name in MEMBERS else getattr(parcel, name)


def plain(real):
    """What a real value shows, in the form of the model."""
    if isinstance(real, Parcel):
        return {name: plain(read(real, name)) for name in blank()}
    if real is None or isinstance(real, str | int):
        return real
    if hasattr(real, "keys"):
        return {key: plain(value) for key, value in real.items()}
    return list(map(plain, real))


def switch(model, member, value):
    model.update(dict.fromkeys(MEMBERS), **{member: value})


def merge(model, source):
    for name, value in source.items():
        if name in LISTS:
            model[name] += value
        elif name in MAPS:
            model[name].update(value)
        elif isinstance(value, dict) and model[name] is not None:
            merge(model[name], value)
        elif name in MEMBERS and value is not None:
            switch(model, name, value)
        elif name == "insured_cents" and value == 0:
            model[name] = model[name] or 0  # The wrapper is an empty message.
        elif value or (name == "grams" and value == 0):
            model[name] = value


def outcome(target, method, arguments):
    try:
        return plain(getattr(target, method)(*arguments))
    except (IndexError, KeyError, ValueError) as error:
        return type(error)


class Editor(random.Random):
    def start(self):
        self.handles = {name: [] for name in [Parcel, *LISTS, *MAPS]}
        self.roots = [(Parcel(), blank()), (Parcel(), blank())]

    def keep(self, kind, real, model):
        """Hold on to a handle, and let go of another so that upb frees it."""
        if model is not None and kind in self.handles:
            kept = self.handles[kind]
            kept.append((real, model))
            if len(kept) > (4 if kind is Parcel else 2):
                kept.pop(self.randrange(len(kept)))

    def parcel(self):
        return self.choice(self.roots + self.handles[Parcel])

    def collection(self, name):
        if self.handles[name] and self.random() < 0.5:
            return self.choice(self.handles[name])
        real, model = self.parcel()
        return getattr(real, name), model[name]

    def value(self, kind):
        """Something to store, often the target or its kin, and a copy of its model."""
        if kind is not Parcel:
            return (self.choice(TEXTS if kind is str else [0, 1, 2, 99]),) * 2
        real, model = self.parcel()
        is_small = len(repr(model)) < 800
        return (real, copy.deepcopy(model)) if is_small else (Parcel(), blank())

    def values(self, name):
        real, model = self.collection(name)
        if self.random() < 0.5 and len(repr(model)) < 800:
            return real, copy.deepcopy(model)
        pairs = [self.value((LISTS | MAPS)[name]) for _ in range(self.randrange(4))]
        sides = [[pair[side] for pair in pairs] for side in (0, 1)]
        if name in LISTS:
            return iter(sides[0]), sides[1]
        keys = self.sample(TEXTS, len(pairs))
        return [dict(zip(keys, side, strict=True)) for side in sides]

    def take_a_handle(self):
        real, model = self.parcel()
        name = self.choice(["replaces", "along_with", *LISTS, *MAPS])
        real, model = read(real, name), model[name]
        self.keep(name if name in LISTS | MAPS else Parcel, real, model)
        if name in ("contents", "pockets") and model:
            key = self.choice(range(len(model)) if name in LISTS else sorted(model))
            self.keep(Parcel, real[key], model[key])

    def assign(self):
        real, model = self.parcel()
        name = self.choice(list(SINGLE))
        clears = name in OPTIONS and self.random() < 0.2
        value, model[name] = (None, None) if clears else self.value(SINGLE[name])
        setattr(real, name, value)

    def assign_a_collection(self):
        real, model = self.parcel()
        name = self.choice([*LISTS, *MAPS])
        if self.random() < 0.3:
            source, source_model = self.collection(name)
            setattr(real, name, source)
            if source_model is not model[name]:
                model[name] = copy.deepcopy(source_model)
        else:
            source, model[name] = self.values(name)
            setattr(real, name, source.items() if name in MAPS else iter(source))

    def switch_the_oneof(self):
        real, model = self.parcel()
        member = self.choice(list(MEMBERS))
        value, copied = self.value(MEMBERS[member])
        way = self.randrange(5)
        if way == 0:
            real.destination = copied = None
        elif way < 3:
            real.destination = VARIANTS[member](value)
        else:
            getattr(real, f"set_{member}")(value)
        switch(model, member, copied)

    def swap_fields(self):
        (a, a_model), (b, b_model) = self.parcel(), self.parcel()
        name = self.choice(["replaces", "destination", *LISTS, *MAPS])
        if a_model is b_model and name in LISTS | MAPS:
            return
        values = getattr(a, name), getattr(b, name)
        names = MEMBERS if name == "destination" else [name]
        held = [{each: model[each] for each in names} for model in (a_model, b_model)]
        setattr(a, name, values[1])
        a_model.update(copy.deepcopy(held[1]))
        setattr(b, name, values[0])
        b_model.update(copy.deepcopy(held[0]))

    def edit_a_list(self):
        name = self.choice(list(LISTS))
        real, model = self.collection(name)
        index = (self.randint(-3, 3),) * 2
        ends = self.choices([None, None, *range(-3, 4)], k=2)
        part = (slice(*ends, self.choice([None, None, 2, -1, -2])),) * 2
        one, many = self.value(LISTS[name]), self.values(name)
        method, *arguments = self.choice(
            [
                *[("append", one), ("extend", many), ("insert", index, one)] * 2,
                *[("__setitem__", index, one), ("__setitem__", part, many)],
                *[("__delitem__", index), ("__delitem__", part), ("pop", index)],
                *[
                    ("__getitem__", part),
                    ("remove_value", one),
                    ("reverse",),
                    ("clear",),
                ],
            ]
        )
        self.call(real, model, method, arguments)

    def reorder_a_list(self):
        real, model = self.collection(self.choice(list(LISTS)))
        if model and self.random() < 0.5:
            i, j = self.choices(range(len(model)), k=2)
            real[i], real[j] = real[j], real[i]
            model[i], model[j] = copy.deepcopy(model[j]), copy.deepcopy(model[i])
        else:
            real.sort(key=lambda each: getattr(each, "label", each))
            model.sort(key=lambda each: each["label"] if type(each) is dict else each)

    def edit_a_list_as_in_rust(self):
        real, model = self.collection(self.choice(list(LISTS)))
        i, j = sorted(self.choices(range(len(model) or 1), k=2))
        way = self.randrange(7) if model else 0
        if way == 0:
            flags = [self.random() < 0.7 for _ in model]
            left = iter(flags)
            real.retain(lambda _: next(left))
            model[:] = itertools.compress(model, flags)
        elif way == 1:
            real.swap(j, i)
            model[i], model[j] = model[j], model[i]
        elif way == 2:
            model[i], model[-1] = model[-1], model[i]
            assert plain(real.swap_remove(i)) == model.pop()
        elif way == 3:
            assert plain(real.drain(range(i, j))) == model[i:j]
            del model[i:j]
        elif way == 4:
            real.truncate(j)
            del model[j:]
        elif way == 5:
            real.dedup()
            model[:] = [next(run) for _, run in itertools.groupby(model)]
        else:
            real.sort_by_key(lambda each: getattr(each, "label", each))
            model.sort(key=lambda each: each["label"] if type(each) is dict else each)

    def edit_a_map_as_in_rust(self):
        name = self.choice(list(MAPS))
        real, model = self.collection(name)
        key, (value, copied) = self.choice(TEXTS), self.value(MAPS[name])
        entry, way = real.entry(key), self.randrange(4)
        if way == 0:
            real.retain(lambda each, _: each != key)
            model.pop(key, None)
        elif way == 1:
            self.keep(MAPS[name], entry.or_insert(value), model.setdefault(key, copied))
        elif way == 2:
            default = 0 if name == "fees" else blank()
            self.keep(MAPS[name], entry.or_default(), model.setdefault(key, default))
        elif name == "fees":
            entry.and_modify(lambda fee: fee + 1).or_insert_with(lambda: 1)
            model[key] = model.get(key, 0) + 1
        else:
            entry.and_modify(lambda pocket: pocket.set_label(key))
            model.get(key, {})["label"] = key

    def edit_a_map(self):
        name = self.choice(list(MAPS))
        real, model = self.collection(name)
        key, one = self.value(str), self.value(MAPS[name])
        method, *arguments = self.choice(
            [
                *[("__setitem__", key, one), ("update", self.values(name))] * 2,
                *[("setdefault", key, one), ("get", key), ("__getitem__", key)],
                *[("pop", key), ("__delitem__", key), ("clear",)],
            ]
        )
        self.call(real, model, method, arguments)

    def call(self, real, model, method, pairs):
        arguments = [pair[1] for pair in pairs]
        if method == "insert" and not 0 <= arguments[0] <= len(model):
            expected = IndexError  # Rust panics.
        else:
            expected = outcome(model, method.removesuffix("_value"), arguments)
        assert outcome(real, method, [pair[0] for pair in pairs]) == expected, method

    def replace_or_merge(self):
        real, model = self.parcel()
        source, copied = self.value(Parcel)
        way = self.randrange(6)
        if way == 0:
            real.clear()
            model.update(blank())
        elif way == 1:
            real.clone_from(source)
            model.update(copied)
        elif way == 2:
            self.roots[self.randrange(2)] = source.clone(), copied
        elif way == 3:
            with pytest.raises(DecodeError):
                real.merge(source.encode_to_vec() + b"\xff")
            merge(model, copied)
        else:
            real.merge(source.encode_to_vec())
            merge(model, copied)

    def fail(self):
        real, _ = self.parcel()
        name = self.choice([*SINGLE, *MEMBERS, *LISTS, *MAPS])
        wrong = self.choice([Item(), 1.5, object()])
        edits = [(getattr(real, f"set_{name}"), wrong)]
        if name in LISTS:
            view, mixed = self.collection(name)[0], [self.value(LISTS[name])[0], wrong]
            edits += [(setattr, real, name, mixed), (view.extend, mixed)]
            edits += [(view.push, wrong), (view.insert, 0, wrong)]
            edits += [(operator.setitem, view, slice(1), mixed)]
        elif name in MAPS:
            view, good = self.collection(name)[0], self.value(MAPS[name])[0]
            mixed = self.choice([{"a": good, "b": wrong}, {"a": good, 1: good}])
            edits += [(setattr, real, name, mixed), (view.update, mixed)]
            edits += [(view.insert, "a", wrong), (view.insert, 1, good)]
        function, *arguments = self.choice(edits)
        with pytest.raises(TypeError):
            function(*arguments)


EDITS = [
    *[Editor.take_a_handle, Editor.take_a_handle, Editor.edit_a_list] * 2,
    *[Editor.assign, Editor.assign_a_collection, Editor.switch_the_oneof],
    *[Editor.swap_fields, Editor.reorder_a_list, Editor.edit_a_map],
    *[Editor.edit_a_list_as_in_rust, Editor.edit_a_map_as_in_rust],
    *[Editor.replace_or_merge, Editor.fail],
]


def play(seed, moves_always):
    editor = Editor(seed)
    editor.start()
    for step in range(60):
        edit = editor.choice(EDITS)
        edit(editor)
        if moves_always:
            for real, _ in editor.roots:
                memory.release(real, 0)
        where = f"seed {seed}, step {step}, {edit.__name__}"
        for handles in (editor.roots, *editor.handles.values()):
            # Reading makes upb build views, which could hide a fault: skip some.
            for real, model in handles:
                if step == 59 or editor.random() < 0.2:
                    assert plain(real) == model, where
    for real, model in editor.roots:
        assert plain(Parcel.decode(real.encode_to_vec())) == model, seed


@pytest.mark.parametrize("moves_always", [False, True])
@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_random_edits_match_the_model(first_seed, moves_always, monkeypatch):
    if moves_always:
        monkeypatch.setattr(memory, "allowance", lambda live, nodes: 0)
    for seed in range(first_seed, first_seed + 50):
        play(seed, moves_always)
