problem_sources = files('problems.c')
package_files = []

problems = ['jigsaw', 'ninja', 'domino']

foreach problem : problems
  subdir(problem)
endforeach
