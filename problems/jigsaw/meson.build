problem_sources += files(
  'draw.c',
  'explain.c',
  'jigsaw.c',
  'puzzle.c',
  'read.c',
  'solve.c',
)
