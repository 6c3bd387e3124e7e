-- The distance and the first move of one board.
SELECT distance, parent_move FROM states WHERE goal = '123804765' AND board = '283104765';

-- A board by its rank.
SELECT board FROM states WHERE goal = '123804765' AND rank = 117485;

-- The hardest boards.
SELECT board FROM states WHERE goal = '123456780' AND distance = 31;

-- A whole optimal path: follow the parent moves, exchanging the blank with its neighbour.
WITH RECURSIVE walk (board, moves) AS (
  SELECT '283104765', ''
  UNION ALL
  SELECT replace(replace(replace(walk.board, '0', '_'),
                         substr(walk.board, instr(walk.board, '0') + step.column2, 1), '0'),
                 '_', substr(walk.board, instr(walk.board, '0') + step.column2, 1)),
         moves || parent_move
  FROM walk
  JOIN states ON states.goal = '123804765' AND states.board = walk.board
  JOIN (VALUES ('U', -3), ('D', 3), ('L', -1), ('R', 1)) AS step ON step.column1 = parent_move
)
SELECT moves FROM walk WHERE board = '123804765';
