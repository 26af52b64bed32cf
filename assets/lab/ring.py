"""A hash ring. Write Ring.owner, then mark it with:  ringlab check -- python3 ring.py"""

import sys


class Ring:
    def __init__(self):
        # (position, name) for every point, in order of position and then of name.
        self.points = []

    def add(self, name, positions):
        self.points = sorted(self.points + [(position, name) for position in positions])

    def remove(self, name):
        self.points = [point for point in self.points if point[1] != name]

    def owner(self, key):
        """The name of the node that owns the position `key`, or None if no node does."""
        raise NotImplementedError("the look-up is yours to write")


def main():
    ring = Ring()
    for line in sys.stdin:
        order, *words = line.split()
        if order == "add":
            ring.add(words[0], [int(word) for word in words[1:]])
        elif order == "remove":
            ring.remove(words[0])
        elif order == "get":
            print(ring.owner(int(words[0])) or "-")


if __name__ == "__main__":
    main()
