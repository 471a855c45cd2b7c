"""grpc-java's API on grpcio. Generated services import `stub_api`.

Client:  channel_builder, service_config, channels, link, stubs, client_call, blocking,
         futures, async_call
Server:  servers, services, server_call, interceptors, forwarding, attributes
Both:    status, metadata, context, credentials, descriptors, observers, options, pipe,
         back_pressure, threads
"""
