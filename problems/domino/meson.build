library_sources += files(
  'command.c',
  'cover.c',
  'draw.c',
  'figure.c',
  'generate.c',
  'judge.c',
  'read.c',
  'solve.c',
  'squares.c',
  'write.c',
)

package_files += files(
  'judge.c',
  'reference.c',
  'samples/1.ans',
  'samples/1.in',
  'statement.md',
)
