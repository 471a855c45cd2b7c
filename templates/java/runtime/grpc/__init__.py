"""grpc-java's API on grpcio. Generated services import `stub_api`.

Client:  channel_builder, service_config, channels, connectivity, link; stubs and
         client_calls, with blocking, futures, async_call, stub_calls; client_call,
         client_forwarding, client_interceptors, call_options, call_credentials;
         network_call, client_events, vigil, executors, rpc
Server:  servers, services, server_call, interceptors, forwarding, attributes
Both:    status, metadata, context, credentials, descriptors, marshallers, observers,
         options, pipe, back_pressure, threads
"""
