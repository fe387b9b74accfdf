problem_sources += files(
  'city.c',
  'draw.c',
  'explain.c',
  'ninja.c',
  'read.c',
  'solve.c',
)
