"""What a board's array holds for each cell. 0 to 8 are open cells with that clue."""

HIDDEN = 9
MINE = 10  # known to be a mine
FLAG = 11  # a player believes that it is a mine
SAFE = 12  # known to be no mine, but it shows no number

PLAIN_CHARACTERS = "012345678?*Fs"
