"""Reading Minesweeper boards: the circuit, and a screenshot on a large desktop."""

import io
import lzma
from collections.abc import Iterator
from functools import partial

from PIL import Image

from benchmarks.harness import SHARED_DATA, Row, best_seconds, duration
from gridsolve import mines


def measure() -> Iterator[Row]:
    circuit = lzma.decompress((SHARED_DATA / "seeds" / "gameboard.txt.xz").read_bytes())
    table = bytes(reversed(range(256)))
    for name, data in (("Mine the Gap", circuit), ("ten copies", b"\n".join([circuit] * 10))):
        ours = best_seconds(partial(mines.load, data))
        floor = best_seconds(partial(data.translate, table))
        peer = f"bytes.translate {duration(floor)}"
        yield Row(
            f"Read {name} from memory", duration(ours), peer, f"{ours / floor:.1f}x", "", None
        )
    shot = Image.open(SHARED_DATA / "mines" / "screenshot-expert.png")
    for size, zoom in ((shot.size, 1), ((3840, 2160), 2)):
        desktop = Image.new("RGB", size, (200, 200, 200))
        desktop.paste(shot.resize((shot.width * zoom, shot.height * zoom)))
        file = io.BytesIO()
        desktop.save(file, "PNG")
        ours = best_seconds(partial(mines.load, file.getvalue()), runs=3)
        yield Row(f"Read a {size[0]} x {size[1]} screenshot", duration(ours), "", "", "", None)
