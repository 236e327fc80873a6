"""Glyphs: characters in, strokes and masks out."""
