"""The streams of blocking stubs. Dropping one cancels its call."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Generic, TypeVar

from ..lang.exceptions import NoSuchElementException
from .client_call import ClientCall
from .concurrency import TimeUnit, wait_limit
from .pipe import Pipe
from .status import StatusException, StatusRuntimeException
from .threads import POOL

Request = TypeVar("Request")
Response = TypeVar("Response")

_ABANDONED = "The stream was abandoned"


class ResponseIterator(Iterator[Response]):
    """The responses of a stream. A failure raises `StatusRuntimeException`."""

    def __init__(self, call: ClientCall) -> None:
        self._call = call
        self._next: Response | None = None
        call.start()

    def hasNext(self) -> bool:
        """Waits for a response or the end, and returns whether it is a response."""
        if self._next is None:
            self._next = self._call.read()
        return self._next is not None

    def next(self) -> Response:
        """Returns the next response; raises `NoSuchElementException` at the end."""
        for response in self:
            return response
        raise NoSuchElementException

    def __next__(self) -> Response:
        self.hasNext()
        response, self._next = self._next, None
        if response is None:
            raise StopIteration
        return response

    def __del__(self) -> None:
        self._call.cancel(_ABANDONED)


class BlockingClientCall(Generic[Request, Response]):
    """A stream of a `BlockingV2Stub`. A failure raises `StatusException`.

    One thread may read while another writes. A timeout raises `TimeoutException`.
    """

    def __init__(self, call: ClientCall) -> None:
        self._call = call
        self._responses = Pipe()
        self._failures: list[StatusRuntimeException] = []
        self._next: Response | None = None
        call.start()
        POOL.submit(_receive, call, self._responses, self._failures)

    def read(
        self, timeout: float | None = None, unit: TimeUnit | None = None, /
    ) -> Response | None:
        """Waits for the next response; returns None at the end."""
        response, self._next = self._next, None
        if response is None:
            response = self._responses.take(wait_limit(timeout, unit))
        if response is None and self._failures:
            raise checked(self._failures[0])
        return response

    def hasNext(self) -> bool:
        """Waits for a response or the end, and returns whether it is a response."""
        self._next = self.read()
        return self._next is not None

    def write(
        self,
        request: Request,
        timeout: float | None = None,
        unit: TimeUnit | None = None,
        /,
    ) -> bool:
        """Sends a request; returns False if the server has already succeeded."""
        if self._call.write(request, wait_limit(timeout, unit)):
            return True
        if failure := self._call.failure():
            raise checked(failure)
        return False

    def halfClose(self) -> None:
        """Tells the server that no more requests will come."""
        self._call.half_close()

    def cancel(self, message: str | None, cause: BaseException | None, /) -> None:
        """Ends the call with CANCELLED."""
        self._call.cancel(message, cause)

    def __iter__(self) -> Iterator[Response]:
        while (response := self.read()) is not None:
            yield response

    def __del__(self) -> None:
        self._call.cancel(_ABANDONED)
        self._responses.close(discard=True)


def _receive(
    call: ClientCall, responses: Pipe, failures: list[StatusRuntimeException]
) -> None:
    call.when_done(responses.widen)
    try:
        for response in call.responses():
            responses.put(response)
    except StatusRuntimeException as error:
        failures.append(error)
    finally:
        responses.close()


def checked(error: StatusRuntimeException) -> StatusException:
    return error.getStatus().asException(error.getTrailers())
