# The table of problems. Each is a folder that defines a Problem of its name in capitals.
problems = [
  'jigsaw',
  'ninja',
  'domino',
]

problem_sources = files('answer.c', 'solutions.c')
package_files = []
descriptors = []
foreach problem : problems
  subdir(problem)
  descriptors += problem.to_upper()
endforeach

problem_sources += configure_file(
  input: 'table.c.in',
  output: 'table.c',
  configuration: {'DESCRIPTORS': ', '.join(descriptors), 'ADDRESSES': '&' + ', &'.join(descriptors)},
)
