#!/usr/bin/env python3
"""The `piles` command, under the name that Django's tools expect."""

from piles_backend.cli import main

if __name__ == "__main__":
    main()
