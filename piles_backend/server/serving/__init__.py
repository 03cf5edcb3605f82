"""What `piles serve` puts around the ASGI application."""
