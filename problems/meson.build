problem_sources = files('problems.c')

problems = ['jigsaw', 'ninja', 'domino']

foreach problem : problems
  subdir(problem)
endforeach
