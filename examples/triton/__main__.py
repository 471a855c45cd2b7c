"""Starts each style's server on a free loopback port, and runs its client."""

import asyncio

from examples.triton import java_client, java_server, rust_client, rust_server


def in_java_style() -> None:
    server = java_server.start("127.0.0.1", 0)
    try:
        java_client.run("127.0.0.1", server.getPort())
    finally:
        server.shutdownNow().awaitTermination()


async def in_rust_style() -> None:
    async with await rust_server.start("127.0.0.1:0") as server:
        await rust_client.run(f"http://{server.local_addr()}")


if __name__ == "__main__":
    print("Java style")
    in_java_style()
    print("\nRust style")
    asyncio.run(in_rust_style())
