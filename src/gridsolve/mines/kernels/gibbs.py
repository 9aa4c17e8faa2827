# cython: infer_types=True
"""A Markov chain over the solutions of a system that is too wide to count.

Each step takes a patch of linked variables, holds all the others, counts the patch exactly and
draws it afresh. What it records is the patch's exact odds, not the draw, which has less noise.
Patches are chosen without looking at the values, so every step keeps the distribution.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.gridsolve.mines.kernels.arena import mark, release, take
from cython.cimports.gridsolve.mines.kernels.counter import copy_weights, count_by_box, make_circuit
from cython.cimports.gridsolve.mines.kernels.effort import spend
from cython.cimports.gridsolve.mines.kernels.groups import Desk
from cython.cimports.gridsolve.mines.kernels.passes import pass_up
from cython.cimports.gridsolve.mines.kernels.shuffling import random_below, random_fraction
from cython.cimports.gridsolve.mines.kernels.tally import (
    COUNTED,
    PLAIN,
    Circuit,
    Evaluation,
    Group,
    Tally,
    Workspace,
)
from cython.cimports.libc.math import INFINITY, exp
from cython.cimports.libc.stdint import uint64_t

from gridsolve.grid.kernels import require_compiled

require_compiled(cython.compiled, __name__)

PATCH_BUDGET = cython.declare(cython.int, 500_000)


@cython.final
@cython.cclass
class Chain:
    """`values` is a solution of `system`, and variable v adds `mines[v]` mines when it is 1.

    `sums[v]` gathers the chances of 1 and of 0 for v. `counts[k]` gathers the steps at which the
    variables held k more mines than the least sum of `mines`; `held` is that k now.
    """

    starts: cython.const[cython.int][::1]
    members: cython.const[cython.int][::1]
    factors: cython.const[cython.int][::1]
    clues: cython.const[cython.int][::1]
    mines: cython.const[cython.int][::1]
    row_starts: cython.const[cython.int][::1]  # the rows of each variable
    rows: cython.const[cython.int][::1]
    width: cython.int
    values: cython.uchar[::1]
    order: cython.int[::1]  # a sweep starts a patch at each of these that it has not yet covered
    cursor: cython.int
    covered: cython.int[::1]  # the last sweep to cover each variable
    slots: cython.int[::1]  # each variable's place in the patch, or -1
    is_taken: cython.uchar[::1]  # rows
    random: uint64_t
    chosen: cython.p_int  # the patch's variables
    logs: cython.const[cython.double][::1]
    allowed: cython.const[cython.uchar][::1]
    sums = cython.declare(cython.double[:, ::1], visibility="readonly")
    counts = cython.declare(cython.double[::1], visibility="readonly")
    held = cython.declare(cython.int, visibility="readonly")
    visits = cython.declare(cython.longlong, visibility="readonly")
    sweeps = cython.declare(cython.int, visibility="readonly")

    def __init__(
        self, system: Any, links: Any, mines: Any, values: Any, width: int, seed: int
    ) -> None:
        count, self.starts, self.members, self.factors, sums, self.clues = system
        self.row_starts, self.rows = links
        self.mines, self.values, self.width, self.random = mines, values.copy(), width, seed
        self.order, self.cursor = np.arange(count, dtype=np.int32), count
        self.covered, self.slots = np.zeros(count, np.int32), np.full(count, -1, np.int32)
        self.is_taken = np.zeros(len(sums), np.uint8)
        self.sums, self.counts = np.zeros((count, 2)), np.zeros(abs(mines).sum() + 1)
        self.held = mines @ values - np.minimum(mines, 0).sum()

    def run(self, desk: Desk, steps: cython.longlong, size: cython.int, weights: Any) -> None:
        """Work for about `steps`, on patches of about `size` variables, which is at most 500.

        `weights` has, for each k, its weight's logarithm and whether it is allowed. The chain may
        pass through what is not, which helps it to mix, but records nothing there.
        """
        self.logs, self.allowed = weights
        work = cython.address(desk.work)
        last = work.spent + steps
        with cython.nogil:
            while work.spent < last:
                since = mark(cython.address(work.scratch))
                self.step(work, size // 2 + 1 + random_below(cython.address(self.random), size))
                release(cython.address(work.scratch), since)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def step(self, work: cython.pointer[Workspace], size: cython.int) -> cython.int:
        scratch = cython.address(work.scratch)
        patch, circuit, tally = (
            cython.declare(Group),
            cython.declare(Circuit),
            cython.declare(Tally),
        )
        self.cut_patch(work, size, cython.address(patch))
        self.visits += patch.boxes
        is_recorded: cython.bint = self.allowed[self.held]
        self.counts[self.held] += is_recorded
        rest = self.held
        for box in range(patch.boxes):
            rest -= patch.mines[box] * self.values[self.chosen[box]]
        status = make_circuit(
            work, scratch, cython.address(patch), PATCH_BUDGET, cython.address(circuit)
        )
        if status != COUNTED:
            for box in range(patch.boxes):
                self.sums[self.chosen[box], 1 - self.values[self.chosen[box]]] += is_recorded
            return 0
        run = Evaluation(cython.address(circuit), scratch, PLAIN, True, 1, cython.NULL, cython.NULL)
        pass_up(work, cython.address(run))
        tally.boxes = patch.boxes
        copy_weights(scratch, run.inside + circuit.count - 1, cython.address(tally))
        self.weigh(cython.address(tally), rest, False)
        mines = tally.fewest + self.draw_count(cython.address(tally))
        self.draw_patch(cython.address(run), mines)
        self.held = rest + mines
        if is_recorded:
            count_by_box(work, scratch, cython.address(run), cython.address(tally))
            self.record(cython.address(tally), self.weigh(cython.address(tally), rest, True))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def next_start(self) -> cython.int:
        count = cython.cast(cython.int, self.order.shape[0])
        while True:
            if self.cursor == count:
                self.cursor, self.sweeps = 0, self.sweeps + 1
            other = self.cursor + random_below(cython.address(self.random), count - self.cursor)
            variable = self.order[other]
            self.order[other], self.order[self.cursor] = self.order[self.cursor], variable
            self.cursor += 1
            if self.covered[variable] < self.sweeps:
                return variable

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def cut_patch(
        self, work: cython.pointer[Workspace], size: cython.int, patch: cython.pointer[Group]
    ) -> cython.int:
        """Grow a patch breadth first, and restate each row that touches it for the held values."""
        scratch = cython.address(work.scratch)
        chosen = self.chosen = cython.cast(cython.p_int, take(scratch, 12 * size))
        patch.sizes, patch.mines = chosen + size, chosen + 2 * size
        chosen[0] = self.next_start()
        self.slots[chosen[0]], patch.boxes, patch.constraints = 0, 1, 0
        uses: cython.int = 0
        box: cython.int = 0
        while box < patch.boxes:
            variable = chosen[box]
            patch.sizes[box], patch.mines[box] = 1, self.mines[variable]
            self.covered[variable] = self.sweeps
            for link in range(self.row_starts[variable], self.row_starts[variable + 1]):
                uses += 1
                for term in range(self.starts[self.rows[link]], self.starts[self.rows[link] + 1]):
                    if self.slots[self.members[term]] < 0 and patch.boxes < size:
                        self.slots[self.members[term]] = patch.boxes
                        chosen[patch.boxes] = self.members[term]
                        patch.boxes += 1
            box += 1
        patch.members = cython.cast(cython.p_int, take(scratch, 4 * (6 * uses + 1)))
        patch.factors, patch.targets = patch.members + uses, patch.members + 2 * uses
        patch.places, patch.starts = patch.members + 3 * uses, patch.members + 5 * uses
        patch.starts[0] = 0
        for box in range(patch.boxes):
            for link in range(self.row_starts[chosen[box]], self.row_starts[chosen[box] + 1]):
                if not self.is_taken[self.rows[link]]:
                    self.add_row(self.rows[link], patch)
        for box in range(patch.boxes):
            self.slots[chosen[box]] = -1
            for link in range(self.row_starts[chosen[box]], self.row_starts[chosen[box] + 1]):
                self.is_taken[self.rows[link]] = False
        return spend(work, 2 * uses)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_row(self, row: cython.int, patch: cython.pointer[Group]) -> cython.void:
        index = patch.constraints
        use, patch.targets[index] = patch.starts[index], 0
        for term in range(self.starts[row], self.starts[row + 1]):
            if self.slots[self.members[term]] >= 0:
                patch.members[use] = self.slots[self.members[term]]
                patch.factors[use] = self.factors[term]
                patch.targets[index] += self.factors[term] * self.values[self.members[term]]
                use += 1
        patch.places[2 * index] = self.clues[row] % self.width
        patch.places[2 * index + 1] = self.clues[row] // self.width
        patch.starts[index + 1], patch.constraints, self.is_taken[row] = use, index + 1, True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def weigh(
        self, tally: cython.pointer[Tally], rest: cython.int, is_strict: cython.bint
    ) -> cython.double:
        """Set the outside weights, and return the weight of all the patch's solutions."""
        top, whole = -INFINITY, 0.0
        for i in range(tally.length):
            held = rest + tally.fewest + i
            counts: cython.bint = tally.weights[i] > 0 and (self.allowed[held] or not is_strict)
            tally.outside[i] = self.logs[held] if counts else -INFINITY
            top = max(top, tally.outside[i])
        for i in range(tally.length):
            tally.outside[i] = exp(tally.outside[i] - top)
            whole += tally.outside[i] * tally.weights[i]
        return whole

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def draw_count(self, tally: cython.pointer[Tally]) -> cython.int:
        drawn: cython.int = 0
        whole = 0.0
        for i in range(tally.length):
            if self.replaces(tally.weights[i] * tally.outside[i], cython.address(whole)):
                drawn = i
        return drawn

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def replaces(self, weight: cython.double, whole: cython.p_double) -> cython.bint:
        """Drawing from a stream: whether the newest choice takes the place of the one so far."""
        whole[0] += weight
        return weight > 0 and random_fraction(cython.address(self.random)) * whole[0] <= weight

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def draw_patch(self, run: cython.pointer[Evaluation], mines: cython.int) -> cython.int:
        """From the root down, draw an edge into each chosen entry and a split of its mines."""
        circuit = run.circuit
        entries = cython.cast(cython.p_int, take(run.arena, 8 * circuit.count))
        shares = entries + circuit.count
        entries[circuit.count - 1], shares[circuit.count - 1] = 0, mines
        for index in range(circuit.count - 1, circuit.leaves - 1, -1):
            table, whole = circuit.tables + index, 0.0
            left, right = run.inside + table.left, run.inside + table.right
            for number in range(table.edge_count):
                edge = table.edges + 3 * number
                if edge[2] != entries[index]:
                    continue
                a, b = left.spans[edge[0]], right.spans[edge[1]]
                both = shares[index] - a.fewest - b.fewest
                for i in range(max(0, both - b.length + 1), min(a.length, both + 1)):
                    weight = left.values[a.at + i] * right.values[b.at + both - i]
                    if self.replaces(weight, cython.address(whole)):
                        entries[table.left], shares[table.left] = edge[0], a.fewest + i
                        entries[table.right], shares[table.right] = edge[1], b.fewest + both - i
        for box in range(circuit.group.boxes):
            self.values[self.chosen[box]] = circuit.tables[box].first + entries[box]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def record(self, tally: cython.pointer[Tally], whole: cython.double) -> cython.void:
        for box in range(tally.boxes):
            for i in range(tally.length):
                share = tally.outside[i] / whole
                self.sums[self.chosen[box], 0] += tally.mines[box * tally.length + i] * share
                self.sums[self.chosen[box], 1] += tally.safes[box * tally.length + i] * share
