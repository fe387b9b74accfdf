problem_sources += files(
  'board.c',
  'cover.c',
  'domino.c',
  'draw.c',
  'read.c',
  'solve.c',
  'squares.c',
)
