library_sources += files(
  'city.c',
  'command.c',
  'draw.c',
  'explain.c',
  'generate.c',
  'judge.c',
  'read.c',
  'solve.c',
)

package_files += files(
  'judge.c',
  'reference.c',
  'samples/1.ans',
  'samples/1.in',
  'samples/2.ans',
  'samples/2.in',
  'statement.md',
)
