"""The dashboard: its figures, and the charts that draw them."""
