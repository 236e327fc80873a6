"""Borland's geometry: numbers in, pixels or spans out."""
