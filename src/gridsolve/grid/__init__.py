"""What all puzzles share: bytes into text, arrays and pictures; drawing; limits; errors.

source   the bytes of a file or of standard input, unpacked, with a name for messages
cell     a place `(x, y)` or `(x, y, z)` on a grid
crop     a rectangle of cells
kernel   a compiled module that holds one hot loop
"""
