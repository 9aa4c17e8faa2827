"""Mazes and routes as pictures, animations and text."""
