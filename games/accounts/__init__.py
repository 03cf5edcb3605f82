"""Guests, accounts and their history."""
