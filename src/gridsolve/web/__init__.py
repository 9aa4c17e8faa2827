"""The local page: routes and static files.

question  the JSON object that the page posts; an answer is the one that it gets back
shelf     what the server holds between questions: games, boards, mazes and atlases
atlas     a grid too large to send whole, as one 16-bit sample a cell
patch     a square of an atlas at one level of detail

Only `/` and the share links are public. The routes under `/api` belong to the page.
"""
