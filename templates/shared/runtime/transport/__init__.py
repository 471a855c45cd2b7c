"""What the gRPC of both styles asks of grpcio. Nothing here imports it at once."""
