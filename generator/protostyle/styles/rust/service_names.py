"""What tonic calls the modules, the classes and the methods of each service."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from protostyle.python.names import NameTable, folder_name, identifier
from protostyle.schema.model import Method, Schema, Service
from protostyle.styles.base import Notify
from protostyle.styles.rust import casing
from protostyle.styles.rust.type_names import TypeNames, package_of, report_clash


@dataclass(frozen=True)
class ServiceName:
    client_package: str
    server_package: str
    client: str
    base: str
    server: str


def name_services(
    schema: Schema, types: TypeNames, notify: Notify
) -> dict[Service, ServiceName]:
    """Names for all services of a run. Their modules give way to those of types."""
    by_package: dict[str, list[Service]] = defaultdict(list)
    for file in schema.files.values():
        by_package[package_of(file)] += file.services
    taken = types.modules_by_package()
    names: dict[Service, ServiceName] = {}
    for package, services in by_package.items():
        table = NameTable(taken.get(package, ()))
        clients = _name_modules(services, "client", table, notify)
        servers = _name_modules(services, "server", table, notify)
        prefix = f"{package}." if package else ""
        for each in services:
            trait = _trait(each)
            names[each] = ServiceName(
                client_package=prefix + clients[each],
                server_package=prefix + servers[each],
                client=f"{trait}Client",
                base=identifier(trait),
                server=f"{trait}Server",
            )
    return names


def name_methods(
    service: Service, reserved: Iterable[str], notify: Notify
) -> dict[Method, str]:
    """Names for the methods of a service, in a class that has `reserved`."""
    wishes = {each: casing.escaped(casing.snake(each.name)) for each in service.methods}
    names = NameTable(reserved).claim_all(
        wishes, lambda each: (casing.pascal(each.name) != each.name, each.name)
    )
    for each, name in names.items():
        report_clash(notify, each, wishes[each], name)
    return names


def _trait(service: Service) -> str:
    return casing.escaped(casing.pascal(service.name))


def _name_modules(
    services: Iterable[Service], side: str, table: NameTable, notify: Notify
) -> dict[Service, str]:
    # tonic starts a word at each capital of the trait's name.
    wishes = {
        each: f"{re.sub('(?<=.)(?=[A-Z])', '_', _trait(each)).lower()}_{side}"
        for each in services
    }
    names = table.claim_all(
        {each: folder_name(wish) for each, wish in wishes.items()},
        lambda each: (_trait(each) != each.name, each.full_name),
    )
    for each, name in names.items():
        if name != wishes[each]:
            notify(
                each,
                f"the {side} module of {each.full_name} is named {name}, since "
                f"{wishes[each]} is taken or unfit for a folder",
            )
    return names
