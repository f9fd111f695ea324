"""Writes the packages' types from the protocol's schema."""
