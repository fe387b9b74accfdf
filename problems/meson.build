problem_sources = files('answer.c', 'problems.c')
package_files = []

problems = ['jigsaw', 'ninja', 'domino']

foreach problem : problems
  subdir(problem)
endforeach
