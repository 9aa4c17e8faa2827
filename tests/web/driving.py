"""Using the page as a person does."""

import base64

import numpy as np

from gridsolve import mines

RULER = 18
TRANSFER = """([kind, name, encoded]) => {
    const transfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    if (name) transfer.items.add(new File([bytes], name));
    else transfer.setData("text/plain", new TextDecoder().decode(bytes));
    const options = { bubbles: true, cancelable: true };
    document.body.dispatchEvent(kind === "drop"
        ? new DragEvent("drop", { ...options, dataTransfer: transfer })
        : new ClipboardEvent("paste", { ...options, clipboardData: transfer }));
}"""


def paste(page, text):
    page.evaluate(TRANSFER, ["paste", "", base64.b64encode(text.encode()).decode()])


def drop(page, name, data):
    page.evaluate(TRANSFER, ["drop", name, base64.b64encode(data).decode()])


def copied(page, button):
    page.click(button)
    page.locator("#copied").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def shown(page, part):
    """What the Minesweeper canvas is drawing: its position, marks or odds."""
    return page.evaluate("async (part) => (await import('/static/analysis.js')).view[part]", part)


def shown_board(page):
    position = shown(page, "position")
    cells = np.array(position["cells"]).reshape(-1, position["width"])
    return mines.Board(cells, total=position["total"])


def spot(page, x, y):
    size = shown(page, "size")
    return {"x": RULER + (x + 0.5) * size, "y": RULER + (y + 0.5) * size}


def click_cell(page, x, y, **options):
    page.click("#board", position=spot(page, x, y), **options)


def settled(page, action, path="/api/"):
    """Do `action`, wait for its answer to be drawn, and give the answer."""
    with page.expect_response(lambda response: path in response.url) as caught:
        action()
    answer = caught.value.json()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)))")
    return answer


def colours_on(page, canvas):
    """The distinct colours of a canvas, each as 0xBBGGRR."""
    script = """(canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return [...new Set(new Uint32Array(data.buffer))].map((pixel) => pixel & 0xffffff);
    }"""
    return set(page.locator(canvas).evaluate(script))
