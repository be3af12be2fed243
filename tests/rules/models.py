"""Sokoban and Tetris in plain Python, which share nothing with the engine."""

from collections import deque

WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def cells(rows, symbols):
    return frozenset(
        (x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in symbols
    )


class Sokoban:
    def __init__(self, rows):
        self.walls, self.marks = cells(rows, "#"), cells(rows, ".*+")
        self.start = (min(cells(rows, "@+")), cells(rows, "$*"))

    def after(self, state, key):
        ((x, y), crates), (across, down) = state, WAYS[key]
        ahead, beyond = (x + across, y + down), (x + 2 * across, y + 2 * down)
        if ahead in self.walls or (ahead in crates and (beyond in self.walls or beyond in crates)):
            return state
        return ahead, (crates - {ahead} | {beyond} if ahead in crates else crates)

    def solution(self):
        """The fewest keys that stow every crate, or None."""
        live = set(self.marks)  # tiles from which a lone crate can reach a mark
        for _ in self.walls:
            pulls = (((x + a, y + d), (x + 2 * a, y + 2 * d)) for x, y in live for a, d in WAYS.values())
            live |= {near for near, far in pulls if not {near, far} & self.walls}
        keys, waiting = {self.start: ()}, deque([self.start])
        while waiting:
            state = waiting.popleft()
            if state[1] == self.marks:
                return keys[state]
            for key in WAYS:
                if (then := self.after(state, key)) not in keys and then[1] <= live:
                    keys[then] = (*keys[state], key)
                    waiting.append(then)
        return None


class Tetris:
    """A well of columns 1 to 10 and rows up to 20. The piece turns clockwise within its square."""

    def __init__(self, blocks=()):
        self.blocks, self.lines = set(blocks), 0

    def enter(self, piece):
        self.piece = set(piece)
        xs, ys = {x for x, _ in piece}, {y for _, y in piece}
        middle_y = min(ys) + {(4, 1): 0.5, (2, 2): 0.5, (3, 2): 1}[len(xs), len(ys)]
        self.middle = ((min(xs) + max(xs)) / 2, middle_y)

    def fits(self, piece):
        return all(1 <= x <= 10 and y <= 20 and (x, y) not in self.blocks for x, y in piece)

    def shift(self, across, down, piece=None):
        moved = {(x + across, y + down) for x, y in piece or self.piece}
        if self.fits(moved):
            self.piece, self.middle = moved, (self.middle[0] + across, self.middle[1] + down)
        return self.piece is moved

    def turn(self):
        mx, my = self.middle
        turned = {(round(mx - (y - my)), round(my + (x - mx))) for x, y in self.piece}
        return any(self.shift(kick, 0, turned) for kick in (0, 1, -1, 2, -2))

    def drop(self):
        """Returns how many rows it fell, and how many it cleared."""
        fell = 0
        while self.shift(0, 1):
            fell += 1
        self.blocks |= self.piece
        full = [y for y in range(21) if all((x, y) in self.blocks for x in range(1, 11))]
        self.blocks = {(x, y + sum(row > y for row in full)) for x, y in self.blocks if y not in full}
        self.lines += len(full)
        return fell, len(full)
