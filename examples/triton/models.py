"""The models that both servers hold. Each maps one list of floats to another."""

from collections.abc import Callable, Iterable

MODELS: dict[str, Callable[[Iterable[float]], list[float]]] = {
    "relu": lambda values: [max(0.0, value) for value in values],
    "square": lambda values: [value * value for value in values],
}
