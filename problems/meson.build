problem_sources = files('problems.c')

foreach problem : ['jigsaw', 'ninja', 'domino']
  subdir(problem)
endforeach
