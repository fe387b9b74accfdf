library_sources += files(
  'api.c',
  'axes.c',
  'band.c',
  'census.c',
  'chance.c',
  'choose.c',
  'choose_cell.c',
  'command.c',
  'cost.c',
  'explain.c',
  'fit.c',
  'narrow.c',
  'network.c',
  'outline.c',
  'partial_layout.c',
  'propose.c',
  'read/dense.c',
  'read/dimacs.c',
  'read/form.c',
  'read/graphml.c',
  'read/header.c',
  'read/lattice_file.c',
  'read/matrix_market.c',
  'read/metis.c',
  'read/read.c',
  'read/rows.c',
  'read/table.c',
  'recover.c',
  'refine.c',
  'stencil.c',
  'unroll.c',
  'vote.c',
  'write.c',
  'write_svg.c',
)

jansson = dependency('jansson', version: '>= 2.11', required: get_option('json'))
library_dependencies += jansson
if jansson.found()
  library_sources += files(
    'read/json.c',
    'read/json_arrays.c',
    'read/json_links.c',
    'read/json_load.c',
    'read/json_value.c',
  )
else
  library_sources += files('read/json_absent.c')
endif
