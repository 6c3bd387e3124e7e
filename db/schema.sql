-- The tilebase database, format versions 1 and 2. db/README.md explains it.
-- The programs compile this file in and compare each stored statement with it, letter for letter,
-- so the text of a statement is part of the format. Comments between statements are not.

-- One row for each goal that has a table. `goal` is a printed board.
CREATE TABLE tables (
  id INTEGER PRIMARY KEY,
  size TEXT NOT NULL,
  goal TEXT NOT NULL UNIQUE
);

-- Every table, of every size, as checksummed pieces. This is what tilebase itself reads.
-- In format 2, piece -1 describes its table.
CREATE TABLE chunks (
  goal TEXT NOT NULL,
  number INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  data BLOB NOT NULL,
  UNIQUE (goal, number)
);

-- The 3x3 tables again, a row for each solvable board, for SQL clients.
-- key = tables.id * 1000000 + boards.rank
CREATE TABLE answers (
  key INTEGER PRIMARY KEY,
  distance INTEGER NOT NULL,
  parent_move TEXT
);

-- The text of all 362,880 3x3 boards, kept once for all goals.
CREATE TABLE boards (
  rank INTEGER PRIMARY KEY,
  board TEXT NOT NULL
);

CREATE UNIQUE INDEX boards_by_text ON boards (board);

-- What clients query. CROSS JOIN fixes the order of the joins, so that each is a look-up by key.
CREATE VIEW states AS
SELECT tables.goal AS goal, boards.rank AS rank, boards.board AS board,
       answers.distance AS distance, answers.parent_move AS parent_move
FROM tables CROSS JOIN boards CROSS JOIN answers
WHERE tables.size = '3x3' AND answers.key = tables.id * 1000000 + boards.rank;
