# The table of problems: commands that have a contest kit.
problems = [
  'jigsaw',
  'ninja',
  'domino',
]

library_sources += files('report.c', 'solutions.c')
foreach problem : problems
  subdir(problem)
endforeach
