# cython: infer_types=True
"""Remembers the tallies of groups, since most outlast a move and many shapes recur in every game.

A group is known by a 128-bit hash of its description. A tally is a pure function of that
description, so what happens to be remembered never changes a move.
"""

import cython
from cython.cimports.gridsolve.mines.counting.kernels.arena import (
    close_arena,
    mark,
    open_arena,
    release,
    take,
)
from cython.cimports.gridsolve.mines.counting.kernels.counter import (
    close_workspace,
    count_group,
    open_workspace,
)
from cython.cimports.gridsolve.mines.counting.kernels.tally import COUNTED, Group, Tally
from cython.cimports.gridsolve.mines.playing.kernels.census import Census, Record
from cython.cimports.gridsolve.mines.playing.kernels.stock import Stock
from cython.cimports.libc.string import memset

from gridsolve.grid.kernels import require_compiled

require_compiled(cython.compiled, __name__)

INDEX_BITS = cython.declare(cython.int, 17)
MOST_BYTES = cython.declare(cython.size_t, 64 << 20)
MOST_STEPS = cython.declare(cython.longlong, 2_000_000)  # to count one group
FIRST_FACTOR = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
SECOND_FACTOR = cython.declare(cython.ulonglong, 0xD6E8FEB86659FD93)


@cython.cfunc
@cython.exceptval(-1, check=False)
def open_census(census: cython.pointer[Census], stock: Stock) -> cython.int:
    open_workspace(cython.address(census.work))
    open_arena(cython.address(census.arena))
    census.empty = mark(cython.address(census.arena))
    records = stock.take(1 << INDEX_BITS, cython.sizeof(Record))
    census.records = cython.cast(cython.pointer[Record], records)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def close_census(census: cython.pointer[Census]) -> cython.void:
    close_workspace(cython.address(census.work))
    close_arena(cython.address(census.arena))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def make_room(census: cython.pointer[Census]) -> cython.void:
    """Forget everything if too much is held. Tallies given out earlier must not be used again."""
    if census.held > MOST_BYTES:
        release(cython.address(census.arena), census.empty)
        memset(census.records, 0, cython.sizeof(Record) << INDEX_BITS)
        census.held = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def look_up(
    census: cython.pointer[Census], group: cython.pointer[Group], tally: cython.pointer[Tally]
) -> cython.int:
    """As `count_group`. The tally's arrays are shared with every group of the same shape."""
    wanted = _hashed(group)
    record: cython.pointer[Record] = census.records + (wanted.first_hash >> (64 - INDEX_BITS))
    if record.first_hash != wanted.first_hash or record.second_hash != wanted.second_hash:
        arena = cython.address(census.arena)
        wanted.tally = cython.cast(cython.pointer[Tally], take(arena, cython.sizeof(Tally)))
        work = cython.address(census.work)
        wanted.status = count_group(work, arena, group, MOST_STEPS, True, wanted.tally)
        record[0] = wanted
        census.held += cython.sizeof(Tally)
        if wanted.status == COUNTED:
            census.held += 16 * (group.boxes + 1) * wanted.tally.length
    if record.status == COUNTED:
        tally[0] = record.tally[0]
    return record.status


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hashed(group: cython.pointer[Group]) -> Record:
    first: cython.ulonglong = group.boxes
    second: cython.ulonglong = group.constraints
    terms = group.starts[group.constraints]
    for i in range(terms):
        word: cython.ulonglong = group.members[i] << 4 | group.sizes[group.members[i]]
        if i < group.constraints:  # Every constraint has a term, so none is missed.
            word |= cython.cast(cython.ulonglong, group.starts[i + 1] << 4 | group.targets[i]) << 16
        first = (first ^ first >> 29 ^ word) * FIRST_FACTOR
        second = (second ^ second >> 32 ^ word) * SECOND_FACTOR
    return Record(first, second, cython.NULL, COUNTED)
