"""client.rs, in the Rust style."""

import asyncio
import sys

from generated.rust.prost import DecodeError
from generated.rust.showcase import ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Status
from generated.rust.tonic.transport import Channel, Endpoint
from generated.rust.tonic_health.pb import HealthCheckRequest
from generated.rust.tonic_health.pb.health_client import HealthClient


async def unwrap_err(call):
    try:
        await call
    except Status as status:
        return status
    raise AssertionError("the call succeeded")


def is_readable(status):
    try:
        status.check_error_details()
    except DecodeError:
        return False
    return True


def bools(*values):
    return " ".join(str(each).lower() for each in values)


async def main():
    one, two = (Endpoint.from_shared(f"http://127.0.0.1:{n}") for n in sys.argv[1:])
    depot = DepotClient.new(Channel.balance_list([one]))
    for number in range(5):
        status = await unwrap_err(depot.get_shelf(ShelfQuery(number=number)))
        trailer = status.metadata().contains_key("shelf")
        print(f"{status.code():?} {status.message()} {bools(trailer)}")
        print(list(status.details()))
        print(f"readable: {bools(is_readable(status))}")
        print(f"{status.get_error_details():?}")
        for detail in status.get_error_details_vec():
            print(f"{detail:#?}")
        if first := status.get_details_retry_info():
            print(f"{first:?} {bools(first.is_empty())}")
        details = status.get_error_details()
        print(bools(details.has_help_links(), details.has_bad_request_violations()))

    health = HealthClient.new(two.connect_lazy())
    request = HealthCheckRequest(service="showcase.Depot")
    print(f"{(await health.check(HealthCheckRequest.default())).get_ref():?}")
    watch = (await health.watch(request.clone())).into_inner()
    for number in range(5, 8):
        message = await watch.message()
        print("watch:", "None" if message is None else f"Some({message:?})")
        await depot.get_shelf(ShelfQuery(number=number))
    status = await unwrap_err(health.check(request))
    print(f"check: {status.code():?} {status.message()}")


asyncio.run(main())
