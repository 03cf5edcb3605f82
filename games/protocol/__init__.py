"""What goes over the wire: each viewer's view, messages about events, frames and sentences."""
