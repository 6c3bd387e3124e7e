"""Finds where each structure lies in an SQLite file, by SQLite's "Database File Format" page."""

from pathlib import Path

from harness import sql

# The place of a byte in each field of the file's header. For the page size and the version of the
# last SQLite to write, it is the first.
HEADER = {
    "magic string": 14,
    "page size": 16,
    "write version": 18,
    "read version": 19,
    "reserved bytes": 20,
    "payload fraction": 21,
    "change counter": 27,
    "page count": 31,
    "first free page": 35,
    "free page count": 39,
    "schema cookie": 43,
    "schema format": 47,
    "largest root page": 55,
    "text encoding": 59,
    "user_version": 63,
    "application_id": 71,
    "last writer": 96,
}
HEADER_BYTES = 100
INTERIOR_INDEX, INTERIOR_TABLE, LEAF_INDEX, LEAF_TABLE = 2, 5, 10, 13


class Page:
    """A page of a b-tree. Every place that it gives counts from the start of the file."""

    def __init__(self, file, number):
        self.file = file
        self.start = (number - 1) * self.number_at(HEADER["page size"], 2)
        self.header = self.start or HEADER_BYTES
        self.kind = file[self.header]
        assert self.kind in (INTERIOR_INDEX, INTERIOR_TABLE, LEAF_INDEX, LEAF_TABLE)
        self.is_leaf = self.kind in (LEAF_INDEX, LEAF_TABLE)
        self.pointers = self.header + (8 if self.is_leaf else 12)
        self.cell_count = self.number_at(self.header + 3, 2)
        self.first_cell = self.start + self.number_at(self.pointers, 2)

    @classmethod
    def root(cls, database, tree):
        roots = dict(sql(database, "SELECT name, rootpage FROM sqlite_schema"), sqlite_schema=1)
        return cls(Path(database).read_bytes(), roots[tree])

    def first_leaf(self):
        if self.is_leaf:
            return self
        return Page(self.file, self.number_at(self.first_cell, 4)).first_leaf()

    def number_at(self, place, length):
        return int.from_bytes(self.file[place : place + length], "big")

    def varint_at(self, place):
        """Its value and the place after it. None of ours has the ninth byte, which differs."""
        value = 0
        while self.file[place] & 0x80:
            value = (value | self.file[place] & 0x7F) << 7
            place += 1
        return value | self.file[place], place + 1

    def places(self):
        """The last byte of each part of the page and of its first cell, by name."""
        places = {
            "page type": self.header,
            "cell count": self.header + 4,
            "cell pointer": self.pointers + 1,
            "unused space": self.pointers + 2 * self.cell_count,
        }
        place = self.first_cell
        if not self.is_leaf:
            place += 4
            places |= {"left child": place - 1, "right child": self.header + 11}
        if self.kind != INTERIOR_TABLE:
            _, place = self.varint_at(place)
            places["record size"] = place - 1
        if self.kind in (INTERIOR_TABLE, LEAF_TABLE):
            _, place = self.varint_at(place)
            places["rowid"] = place - 1
        if self.kind != INTERIOR_TABLE:
            places |= self.record_places(place)
        return places

    def record_places(self, record):
        """A NULL, a 0 and a 1 take no bytes beyond their types, so such a column has no place."""
        header_size, place = self.varint_at(record)
        places, end, column = {}, record + header_size, 0
        while place < record + header_size:
            serial_type, place = self.varint_at(place)
            places[f"type {column}"] = place - 1
            if length := value_length(serial_type):
                end += length
                places[f"column {column}"] = end - 1
            column += 1
        return places


def value_length(serial_type):
    if serial_type < 12:
        return [0, 1, 2, 3, 4, 6, 8, 8, 0, 0][serial_type]
    return (serial_type - 12) // 2
