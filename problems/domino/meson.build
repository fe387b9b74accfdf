problem_sources += files(
  'figure.c',
  'cover.c',
  'domino.c',
  'draw.c',
  'read.c',
  'solve.c',
  'squares.c',
)
