problem_sources += files(
  'draw.c',
  'explain.c',
  'file_shape.c',
  'generate.c',
  'jigsaw.c',
  'judge.c',
  'piece_row.c',
  'pieces.c',
  'puzzle.c',
  'read.c',
  'repeats.c',
  'repeats_border.c',
  'repeats_read.c',
  'repeats_search.c',
  'repeats_table.c',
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
