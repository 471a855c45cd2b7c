"""Servers, services and a server's calls."""
