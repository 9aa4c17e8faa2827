"""Boards, solutions, odds and hints as pictures and as text for a terminal."""
