"""Boards read from screenshots."""
