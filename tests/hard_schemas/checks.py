"""Every type, value and field of a schema is in the output, once and unharmed."""

import contextlib
import pickle

from tests.hard_schemas import reference as dynamic


def check_everything(style, reference, files=None):
    """Check what `files` declare, or else all. Returns the number of fields."""

    def chosen(elements):
        return [each for each in elements if files is None or each.file.name in files]

    count = 0
    for enum in chosen(reference.enums):
        with _naming(enum):
            cls = style.enums[enum.full_name]
            style.check_enum(cls, enum.values)
            assert pickle.loads(pickle.dumps(cls)) is cls
    for message in chosen(reference.messages):
        with _naming(message):
            cls = style.messages[message.full_name]
            assert pickle.loads(pickle.dumps(cls)) is cls
            getters = style.getters(cls)
            assert getters.keys() == {each.number for each in message.fields}, getters
        for field in message.fields:
            _check_field(style, field, getters[field.number])
        count += len(getters)
    for extension in chosen(reference.extensions):
        _check_field(style, extension, None)
        count += 1
    return count


def _check_field(style, field, getter):
    with _naming(field):
        owner = field.containing_type
        cls = style.messages[owner.full_name]
        sample = dynamic.sample(dynamic.value_field(field))
        expected = dynamic.store(dynamic.new(owner), field, sample)
        data = expected.SerializePartialToString()
        value = style.value(dynamic.value_field(field), sample)

        written = style.write(cls, getter, field, value)
        if any(each.is_required for each in owner.fields):
            # prost writes required fields even when they were never set.
            parsed = type(expected).FromString(style.encode(written))
            assert dict(parsed.ListFields())[field] == expected.ListFields()[0][1]
        else:
            assert style.encode(written) == data

        messages = [written, style.decode(cls, data)]
        # Java prints an extension in JSON, but cannot read it back.
        if expected.IsInitialized() and not field.is_extension:
            messages.append(style.through_json(written))
        for message in messages:
            read = style.read(message, getter, field)
            if dynamic.is_map(field):
                assert dict(read) == {dynamic.sample_key(field): value}
            elif field.is_repeated:
                assert list(read) == [value]
            else:
                assert read == value


@contextlib.contextmanager
def _naming(element):
    try:
        yield
    except Exception as error:
        where = f"{element.full_name} in {element.file.name}"
        raise AssertionError(f"{where}: {error!r}") from error
