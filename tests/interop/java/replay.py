"""Makes in Python the calls that `drivers/Sequence.java` recorded."""

from tests.interop.java.values import comparable, differences


def first_mismatch(bindings, values, sequence):
    """What first differs from Java and the calls that led there, or None."""
    built = {}
    for count, (handle, method, forms, expected) in enumerate(sequence["steps"], 1):
        call, arguments = getattr(values.objects[handle], method), values.make(forms)
        try:
            result = call(*arguments)
        except Exception as error:
            outcome = {"throws": [type(error).__name__]}
        else:
            outcome = values.form(result, method)
            if isinstance(outcome, dict) and "message" in outcome:
                built[len(values.objects) - 1] = result.toByteArray()
        if comparable(outcome) != comparable(expected):
            return _report(f"{method}: Python has {outcome}", sequence["steps"][:count])

    ends = zip(values.objects, sequence["ends"], strict=True)
    for handle, (each, java) in enumerate(ends):
        message = each if handle in built else each.buildPartial()
        if handle in built and message.toByteArray() != built[handle]:
            return _report(f"message #{handle} has changed", sequence["steps"])
        if found := differences(bindings, message, java):
            return _report(f"in the end, #{handle} {found[0]}", sequence["steps"])
    return None


def _report(problem, steps):
    calls = (
        f"  #{handle}.{method}({str(forms)[1:-1]}) -> {outcome}"
        for handle, method, forms, outcome in steps
    )
    return "\n".join([problem, "after these calls, with Java's outcomes:", *calls])
